/** Brings one of the site's own pages to life. */

import { all } from "../figure/dom.js";
import { keepFitted } from "../figure/fitting.js";
import { Widget } from "../figure/widget.js";
import { followLink, fragmentOf } from "./link.js";
import { Site } from "./site.js";

/** What boot.js saw the reader do, to be done again once the widgets are listening. */
function earlyActs() {
  const acts = all(document, "input[data-early], select[data-early], button[data-early]").flatMap(
    (control) => {
      const left = { value: control.value, checked: control.checked };
      const act = () => {
        if (control.matches("button")) return control.click();
        if (control.type !== "file") Object.assign(control, left);
        for (const type of ["input", "change"])
          control.dispatchEvent(new Event(type, { bubbles: true }));
      };
      const turns = (control.dataset.early ?? "").trim().split(" ");
      return (control.matches("button") ? turns : turns.slice(-1)).map((turn) => ({
        turn: Number(turn),
        act,
      }));
    },
  );
  return acts.sort((a, b) => a.turn - b.turn).map(({ act }) => act);
}

/** `#figure=NAME` shows one figure and nothing else. @param {Widget[]} linked */
function showAlone(linked) {
  const first = linked.find((widget) => "figure" in widget.schema) ?? linked[0];
  const look = () => {
    const alone = linked.find((widget) => widget.figure === first.value("figure"));
    for (const widget of linked) widget.root.classList.toggle("alone", widget === alone);
    document.body.classList.toggle("one-figure", Boolean(alone));
    document.documentElement.dataset.theme = first.value("theme");
  };
  first.addEventListener("change", look);
  for (const widget of linked) {
    const link = document.querySelector(`a[data-alone=${widget.figure}]`);
    const point = () =>
      link?.setAttribute("href", `#${fragmentOf([widget], { figure: widget.figure })}`);
    widget.addEventListener("change", point);
  }
}

/** Asks the host for the page's height, which Canvas and fit.js give. Otherwise the widget fits. */
function suitFrame(/** @type {Widget[]} */ widgets) {
  let [told, obeyed] = [0, false];
  const tell = () => {
    if (document.querySelector(".fitted")) return;
    told = Math.ceil(document.body.getBoundingClientRect().height);
    parent.postMessage({ subject: "lti.frameResize", height: told }, "*");
  };
  const fitters = widgets.map((widget) =>
    keepFitted(widget, () => {
      tell();
      const only = document.body.matches(".embed") || widget.root.matches(".alone");
      return only && !obeyed ? innerHeight - (told - widget.root.offsetHeight) : Infinity;
    }),
  );
  const refit = () => {
    obeyed ||= Math.abs(innerHeight - told) <= 1;
    for (const fit of fitters) fit();
  };
  new ResizeObserver(tell).observe(document.body);
  addEventListener("resize", refit);
  addEventListener("message", ({ data }) => data?.subject === "dimred.measure" && refit());
}

if (!("tooOld" in document.documentElement.dataset)) {
  const acts = earlyActs();
  const site = new Site(document, location.href.split("#")[0]);
  site.eager = parent === window; // In a frame, Python waits until the widget is near the screen.
  if (site.eager && document.querySelector("[data-widget]")) site.backend.start();
  const widgets = all(document, "[data-widget]").map((root) => new Widget(root, site));
  const linked = widgets.filter(({ root }) => "linked" in root.dataset);
  if (linked.length) {
    showAlone(linked);
    followLink(linked);
  }
  if (!site.eager) suitFrame(widgets);
  for (const act of acts) act();
}
