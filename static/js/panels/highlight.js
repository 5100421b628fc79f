/** Highlights a point in the plot and in the strip of codes together, by hover or by focus. */

import { all, nearest, one, setText, target } from "../figure/dom.js";

/** @param {import("../figure/widget.js").Widget} widget */
export function wireHighlight({ root }) {
  const strip = one(root, "[data-slot=strip]");
  if (!strip) return;

  /** @param {Element | null} mark Null clears the highlight. */
  const highlight = (mark) => {
    const point = mark?.closest("[data-point]")?.getAttribute("data-point");
    for (const each of all(root, "[data-point]")) {
      each.classList.toggle("lit", each.dataset.point === point);
    }
    setText(one(root, "[data-lit]"), one(strip, ".lit")?.ariaLabel ?? "");
  };

  for (const area of [strip, ...all(root, ".layers:has([data-slot=marks])")]) {
    /** @param {PointerEvent} event */
    const followPointer = (event) => {
      if (strip.firstChild) highlight(nearest(all(area, "[data-point] circle"), event));
    };
    area.onpointerdown = followPointer;
    area.onpointermove = followPointer;
    area.onpointerleave = ({ pointerType }) => {
      if (pointerType === "mouse") highlight(null); // A finger leaves whenever it is lifted.
    };
  }
  strip.addEventListener("focusin", (event) => highlight(target(event, "[data-point]")));
  strip.addEventListener("focusout", () => highlight(null));
  strip.addEventListener("keydown", (event) => moveFocus(strip, event));
}

/**
 * Moves the focus along the strip with the arrow keys, Home and End.
 * @param {HTMLElement} strip
 * @param {KeyboardEvent} event
 */
function moveFocus(strip, event) {
  const marks = all(strip, "[data-point]");
  const from = marks.indexOf(/** @type {HTMLElement} */ (event.target));
  const byKey = { ArrowLeft: from - 1, ArrowRight: from + 1, Home: 0, End: marks.length - 1 };
  const to = /** @type {Record<string, number | undefined>} */ (byKey)[event.key];
  if (to === undefined || !marks[to]) return;
  event.preventDefault();
  marks[from].tabIndex = -1;
  marks[to].tabIndex = 0;
  marks[to].focus();
}
