/** Makes a page and the iframe that holds it the same height. */

import { keepFitted } from "../figure/fitting.js";

/**
 * Asks the host page for the height that this page needs, which Canvas and fit.js give.
 * Where the host does not give it, a widget that is alone on the page fits itself to the frame.
 * @param {import("../figure/widget.js").Widget[]} widgets
 */
export function fitToFrame(widgets) {
  let requestedHeight = 0;
  let hostResizes = false;

  function requestHeight() {
    if (document.querySelector(".fitted")) return; // The page does not have its natural height.
    requestedHeight = Math.ceil(document.body.getBoundingClientRect().height);
    parent.postMessage({ subject: "lti.frameResize", height: requestedHeight }, "*");
  }

  /** @param {HTMLElement} root */
  function availableHeight(root) {
    requestHeight();
    const isAlone = document.body.matches(".embed") || root.matches(".alone");
    if (!isAlone || hostResizes) return Infinity;
    const restOfPage = requestedHeight - root.offsetHeight;
    return innerHeight - restOfPage;
  }

  const refitters = widgets.map((widget) => keepFitted(widget, () => availableHeight(widget.root)));

  function refitAll() {
    if (Math.abs(innerHeight - requestedHeight) <= 1) hostResizes = true;
    for (const refit of refitters) refit();
  }

  new ResizeObserver(requestHeight).observe(document.body);
  addEventListener("resize", refitAll);
  addEventListener("message", ({ data }) => {
    if (data?.subject === "dimred.measure") refitAll();
  });
}
