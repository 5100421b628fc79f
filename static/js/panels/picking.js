/** Two more ways to move a control: dragging over a chart's marks, and gliding to its far end. */

import { all, one, onPress } from "../figure/dom.js";
import { followDrag } from "./dragging.js";

/** @import { Widget } from "../figure/widget.js" */

const GLIDE_MS = 45; // Between a glide's steps
const ALL_STEPS = 1000; // More than any slider has. With reduced motion, a glide is one jump.

/** @param {Widget} widget */
export function wirePicking(widget) {
  for (const area of all(widget.root, "[data-picks]")) wireDragToPick(widget, area);
  wireGlide(widget);
}

/**
 * Dragging over an area sets the setting that it names to the value of the mark under the pointer.
 * @param {Widget} widget
 * @param {HTMLElement} area
 */
function wireDragToPick(widget, area) {
  const name = area.dataset.picks ?? "";

  /** @param {PointerEvent} event */
  function pick({ clientX, clientY }) {
    const page = /** @type {Document | ShadowRoot} */ (widget.root.getRootNode());
    const mark = page.elementFromPoint(clientX, clientY);
    if (!area.contains(mark)) return;
    const value = mark?.getAttribute("data-pick");
    if (value && value !== widget.value(name)) widget.change({ [name]: value });
  }

  area.onpointerdown = (down) => followDrag(area, down, pick);
}

/**
 * A glide button moves its slider step by step to the top, or from there to the bottom.
 * @param {Widget} widget
 */
function wireGlide(widget) {
  const { root } = widget;
  let timer = 0;
  const stopGliding = () => clearInterval(timer);
  root.addEventListener("input", stopGliding);
  widget.addEventListener("restart", stopGliding);

  onPress(root, "glide", (button) => {
    const name = button.dataset.name ?? "";
    const slider = one(root, `input[name=${name}]`);
    if (!slider) return;
    const end = slider.value === slider.max ? slider.min : slider.max;
    const stride = matchMedia("(prefers-reduced-motion)").matches ? ALL_STEPS : 1;
    stopGliding();
    timer = setInterval(() => {
      if (widget.waiting) return;
      slider.stepUp(end === slider.max ? stride : -stride);
      if (slider.value === end) stopGliding();
      widget.change({ [name]: slider.value });
    }, GLIDE_MS);
  });
}
