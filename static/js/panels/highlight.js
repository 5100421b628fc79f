/** Lights a point in the plot and in the strip together, by hover or by focus. */

import { all, nearest, one, setText, target } from "../figure/dom.js";

/** @import { Widget } from "../figure/widget.js" */

/** @param {Widget} widget */
export function wireHighlight({ root }) {
  const strip = one(root, "[data-slot=strip]");
  if (!strip) return;

  /** @param {Element | null | undefined} mark */
  const light = (mark) => {
    const point = mark?.closest("[data-point]")?.getAttribute("data-point");
    for (const each of all(root, "[data-point]"))
      each.classList.toggle("lit", each.dataset.point === point);
    setText(one(root, "[data-lit]"), one(strip, ".lit")?.ariaLabel ?? "");
  };

  for (const area of [strip, ...all(root, ".layers:has([data-slot=marks])")]) {
    area.onpointermove = area.onpointerdown = (event) => {
      if (strip.firstChild) light(nearest(all(area, "[data-point] circle"), event));
    };
    area.onpointerleave = ({ pointerType }) => pointerType === "mouse" && light(null);
  }
  strip.addEventListener("focusin", (event) => light(target(event, "[data-point]")));
  strip.addEventListener("focusout", () => light(null));
  strip.addEventListener("keydown", (event) => {
    const rungs = all(strip, "[data-point]");
    const at = rungs.indexOf(/** @type {HTMLElement} */ (event.target));
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: rungs.length - 1 }[event.key];
    if (to === undefined || !rungs[to]) return;
    event.preventDefault();
    rungs[at].tabIndex = -1;
    rungs[to].tabIndex = 0;
    rungs[to].focus();
  });
}
