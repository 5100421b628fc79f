/** Two more ways to move a control: dragging over a chart's marks, and gliding to its far end. */

import { all, one, onPress } from "../figure/dom.js";

const GLIDE_MS = 45;

/** @param {import("../figure/widget.js").Widget} widget */
export function wirePicking(widget) {
  const { root } = widget;
  // `data-picks` names a setting, and each mark inside has a value for it.
  for (const area of all(root, "[data-picks]")) {
    const name = area.dataset.picks ?? "";
    /** @param {PointerEvent} event */
    const pick = ({ clientX, clientY }) => {
      const under = /** @type {Document} */ (root.getRootNode()).elementFromPoint(clientX, clientY);
      const value = area.contains(under) && under?.getAttribute("data-pick");
      if (value && value !== widget.value(name)) widget.change({ [name]: value });
    };
    area.onpointerdown = (event) => {
      area.setPointerCapture(event.pointerId);
      pick(event);
    };
    area.onpointermove = (event) => area.hasPointerCapture(event.pointerId) && pick(event);
  }

  let timer = 0;
  const halt = () => clearInterval(timer);
  root.addEventListener("input", halt);
  widget.addEventListener("restart", halt);
  onPress(root, "glide", ({ dataset: { name = "" } }) => {
    const slider = one(root, `input[name=${name}]`);
    if (!slider) return;
    const end = slider.value === slider.max ? slider.min : slider.max;
    const stride = matchMedia("(prefers-reduced-motion)").matches ? 1000 : 1;
    halt();
    timer = setInterval(() => {
      if (widget.waiting) return;
      slider.stepUp(end === slider.max ? stride : -stride);
      if (slider.value === end) halt();
      widget.change({ [name]: slider.value });
    }, GLIDE_MS);
  });
}
