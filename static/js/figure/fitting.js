/** Fits a widget into a height that will not grow, such as a slide's. */

import { all } from "./dom.js";

const TEXT_SCALES = [1, 0.93, 0.86, 0.8, 0.74]; // Tried in turn. Past the last, the columns scroll.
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
 * Limits a widget's height if it is too tall, and shrinks its text until its columns fit.
 * @param {HTMLElement} root
 * @param {() => number} availableHeight
 */
function fit(root, availableHeight) {
  root.classList.remove("fitted");
  const height = availableHeight();
  if (root.offsetHeight <= height + ROUNDING) return;
  if (root.offsetWidth < LEAST_WIDTH || height < LEAST_HEIGHT) return;
  root.classList.add("fitted");
  root.style.setProperty("--room", `${height}px`);
  for (const scale of TEXT_SCALES) {
    root.style.setProperty("--size", String(scale));
    if (!all(root, ".stage, .side").some(overflows)) break;
  }
}

/** @param {HTMLElement} column */
function overflows(column) {
  return column.scrollHeight > column.clientHeight + ROUNDING;
}
