/** Moves through the plots of codes, by pointer or slider, and asks what each decoder draws there. */

import { all, one, target } from "../figure/dom.js";

/** @param {import("../figure/widget.js").Widget} widget */
export function wireDecoding(widget) {
  const { root } = widget;
  const panel = one(root, ".panel[data-part=decode]");
  if (!panel) return;
  const [across, up] = all(panel, "input[data-place]");

  const show = () => {
    if (panel.hidden) return;
    for (const cross of all(root, ".cross")) {
      cross.setAttribute("cx", `${100 * across.valueAsNumber}%`);
      cross.setAttribute("cy", `${100 - 100 * up.valueAsNumber}%`);
    }
    widget.actions.peek("decode", { across: across.value, up: up.value });
  };

  /** @param {PointerEvent} event */
  const point = (event) => {
    const over = target(event, ".square-form")?.firstElementChild;
    const box = (over ?? target(event, "[data-slot=atlas] img"))?.getBoundingClientRect();
    if (!box || panel.hidden) return;
    across.valueAsNumber = (event.clientX - box.left) / box.width;
    up.valueAsNumber = (box.bottom - event.clientY) / box.height;
    show();
  };

  root.addEventListener("pointermove", point);
  root.addEventListener("pointerdown", point);
  panel.addEventListener("input", show);
  widget.addEventListener("shown", show);
}
