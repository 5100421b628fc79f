/** Fits a widget into a height that will not grow, such as a slide's. */

import { all, focusedElement } from "./dom.js";
import { placePanels } from "./parts.js";

const TEXT_SCALES = [1, 0.93, 0.86, 0.8, 0.74];
const PLOT_SCALES = [1, 0.94, 0.88, 0.82, 0.76, 0.7, 0.64, 0.58, 0.52, 0.46, 0.4];
const LEAST_WIDTH = 560; // In one column it is taller than any frame, and is better scrolled.
const LEAST_HEIGHT = 300; // Any less leaves no room for a plot.
const ROUNDING = 1; // Browsers round heights to whole pixels.
const LAYOUT_SETTINGS = ["dataset", "panels", "hide", "show", "k", "figure"];

/**
 * Fits a widget now, and again whenever its layout changes.
 * @param {import("./widget.js").Widget} widget
 * @param {() => number} availableHeight Called while the widget has its natural height
 * @returns {() => void} To call when the available height may have changed
 */
export function keepFitted(widget, availableHeight) {
  const { root } = widget;
  const refit = () => fit(root, availableHeight);
  let fittedLayout = "";

  function refitIfLayoutChanged() {
    if (widget.waiting && !widget.preview?.whole) return;
    const values = LAYOUT_SETTINGS.map((name) => widget.value(name));
    const layout = [widget.kind, widget.waiting, ...values].join();
    if (layout !== fittedLayout) refit();
    fittedLayout = layout;
  }

  widget.addEventListener("change", refitIfLayoutChanged);
  refitIfLayoutChanged();
  return refit;
}

/**
 * Limits a widget's height if it is too tall, and shrinks its text and plots until they fit.
 * @param {HTMLElement} root
 * @param {() => number} availableHeight
 */
function fit(root, availableHeight) {
  const focused = focusedElement(root);
  root.classList.remove("fitted");
  placePanels(root);
  const height = availableHeight();
  const isTooTall = root.offsetHeight > height + ROUNDING;
  if (isTooTall && root.offsetWidth >= LEAST_WIDTH && height >= LEAST_HEIGHT) {
    root.classList.add("fitted");
    placePanels(root);
    root.style.setProperty("--room", `${height}px`);
    root.style.setProperty("--plots", "1");
    shrink(root, "--size", TEXT_SCALES, ".side");
    shrink(root, "--plots", PLOT_SCALES, ".body, .stage");
  }
  // Moving a panel takes the focus from it.
  if (focused instanceof HTMLElement && root.contains(focused)) focused.focus();
}

/**
 * Tries each scale in turn, until none of some boxes overflows. Past the last, they scroll.
 * @param {HTMLElement} root
 * @param {string} property
 * @param {number[]} scales
 * @param {string} boxes A selector
 */
function shrink(root, property, scales, boxes) {
  for (const scale of scales) {
    root.style.setProperty(property, String(scale));
    if (!all(root, boxes).some(overflows)) return;
  }
}

/** @param {HTMLElement} column */
function overflows(column) {
  return column.scrollHeight > column.clientHeight + ROUNDING;
}
