/** Shows and hides a widget's parts, as widget/site/placed.py does for the first picture. */

import { all, one } from "./dom.js";
import { hiddenParts } from "./settings.js";

/**
 * Hides each part that the settings hide, each closed panel, and all that is for another layout.
 * A hidden part that holds a visible one stays, with the class "bare", which strips its own content.
 * @param {import("./widget.js").Widget} widget
 */
export function showParts(widget) {
  const openPanels = widget.list("panels");
  const hidden = hiddenParts(widget.schema, widget.state);
  const nesting = Object.entries(widget.schema.hide?.within ?? {});
  /** @param {string} part */
  const holdsVisiblePart = (part) =>
    nesting.some(([inner, holders]) => holders.includes(part) && !hidden.includes(inner));

  for (const element of all(widget.root, "[data-part], [data-for]")) {
    const { part = "", for: kinds } = element.dataset;
    const isHidden = hidden.includes(part);
    const isBare = isHidden && "holder" in element.dataset && holdsVisiblePart(part);
    const isClosedPanel = element.matches(".panel") && !openPanels.includes(part);
    const isForOtherLayout = kinds !== undefined && !kinds.split(" ").includes(widget.kind);
    const hide = ((isHidden || isClosedPanel) && !isBare) || isForOtherLayout;
    if (element.hidden !== hide) element.hidden = hide;
    element.classList.toggle("bare", isBare);
  }
  placePanels(widget.root);
}

/**
 * Panels go under the plots. They go beside them if they are bare, or the height will not grow.
 * @param {HTMLElement} root
 */
export function placePanels(root) {
  for (const panel of all(root, ".panel")) {
    const isBeside = panel.matches(".bare") || root.matches(".fitted");
    const place = one(root, isBeside ? ".side" : ".panels");
    if (panel.parentElement !== place) place?.append(panel);
  }
}
