/** The script of the site's own pages: it wires their widgets. */

import { all, unfold } from "../figure/dom.js";
import { Widget } from "../figure/widget.js";
import { earlyInput } from "./early.js";
import { fitToFrame } from "./frame.js";
import { followLink, fragmentOf } from "./link.js";
import { Site } from "./site.js";

/**
 * Applies the settings that are about the whole page: `theme`, and `figure`, which shows one alone.
 * @param {Widget[]} linked
 */
function followPageSettings(linked) {
  const leader = linked.find((widget) => "figure" in widget.schema) ?? linked[0];
  leader.addEventListener("change", () => {
    const alone = linked.find((widget) => widget.figure === leader.value("figure"));
    for (const widget of linked) widget.root.classList.toggle("alone", widget === alone);
    if (alone) unfold(alone.root);
    document.body.classList.toggle("one-figure", Boolean(alone));
    document.documentElement.dataset.theme = leader.value("theme");
  });
}

/**
 * Keeps a widget's present settings in the link that shows it alone.
 * @param {Widget} widget
 */
function wireAloneLink(widget) {
  const link = document.querySelector(`a[data-alone=${widget.figure}]`);
  widget.addEventListener("change", () => {
    link?.setAttribute("href", `#${fragmentOf([widget], { figure: widget.figure })}`);
  });
}

function main() {
  const replays = earlyInput();
  const inFrame = parent !== window;
  const site = new Site(document, location.href.split("#")[0]);
  site.eager = !inFrame; // In a frame, Python waits until the widget is near the screen.
  if (site.eager && document.querySelector("[data-widget]")) site.backend.start();

  const widgets = all(document, "[data-widget]").map((root) => new Widget(root, site));
  const linked = widgets.filter(({ root }) => "linked" in root.dataset);
  if (linked.length > 0) {
    followPageSettings(linked);
    for (const widget of linked) wireAloneLink(widget);
    followLink(linked);
  }
  if (inFrame) fitToFrame(widgets);
  for (const replay of replays) replay();
}

if (!("tooOld" in document.documentElement.dataset)) main();
