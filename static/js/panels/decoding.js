/** Moves through the plots of codes, by pointer or slider, and asks what each decoder draws there. */

import { all, one, target } from "../figure/dom.js";

/** @param {import("../figure/widget.js").Widget} widget */
export function wireDecoding(widget) {
  const { root } = widget;
  const panel = one(root, ".panel[data-part=decode]");
  if (!panel) return;
  // Two sliders hold the place, each from 0 to 1.
  const [across, up] = all(panel, "input[data-place]");

  const decode = () => {
    if (panel.hidden) return;
    for (const cross of all(root, ".cross")) {
      cross.setAttribute("cx", `${100 * across.valueAsNumber}%`);
      cross.setAttribute("cy", `${100 - 100 * up.valueAsNumber}%`);
    }
    widget.actions.inspect("decode", { across: across.value, up: up.value });
  };

  /** @param {MouseEvent} event */
  const followPointer = (event) => {
    const plot = target(event, ".square-form")?.firstElementChild;
    const area = plot ?? target(event, "[data-slot=atlas] img");
    if (!area || panel.hidden) return;
    const box = area.getBoundingClientRect();
    across.valueAsNumber = (event.clientX - box.left) / box.width;
    up.valueAsNumber = (box.bottom - event.clientY) / box.height;
    decode();
  };

  root.addEventListener("pointermove", (event) => {
    if (event.pointerType !== "touch") followPointer(event); // A finger that moves is scrolling.
  });
  root.addEventListener("click", followPointer);
  panel.addEventListener("input", decode);
  widget.addEventListener("shown", decode);
}
