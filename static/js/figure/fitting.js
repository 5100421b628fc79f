/** Fits a widget into a height that will not grow, such as a slide's. */

import { all } from "./dom.js";

const SIZES = [1, 0.93, 0.86, 0.8, 0.74]; // Of its text. Past the last, its columns scroll.
const NARROW = 560; // In one column it is taller than any frame, and is better scrolled.

/**
 * @param {import("./widget.js").Widget} widget
 * @param {() => number} room Asked while the widget has its natural height
 * @returns {() => void} To call when the room may have changed
 */
export function keepFitted(widget, room) {
  const { root } = widget;
  const overflows = () =>
    all(root, ".stage, .side").some((c) => c.scrollHeight > c.clientHeight + 1);

  function fit() {
    root.classList.remove("fitted");
    const height = room();
    if (root.offsetHeight <= height + 1 || root.offsetWidth < NARROW || height < 300) return;
    root.classList.add("fitted");
    root.style.setProperty("--room", `${height}px`);
    for (const size of SIZES) {
      root.style.setProperty("--size", String(size));
      if (!overflows()) break;
    }
  }

  let layout = "";
  const look = () => {
    const now = [
      widget.kind,
      widget.waiting,
      ...["dataset", "panels", "hide", "show", "k", "figure"].map((name) => widget.value(name)),
    ];
    if (widget.waiting && !widget.preview?.whole) return;
    if (layout !== now.join()) fit();
    layout = now.join();
  };
  widget.addEventListener("change", look);
  look();
  return fit;
}
