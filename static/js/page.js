/** Brings one of the site's own pages to life. */

import { all } from "./dom.js";
import { followLink } from "./link.js";
import { Site } from "./site.js";
import { Widget } from "./widget.js";

const moved = all(document, "input[data-moved]:not([type=file]), select[data-moved]").map(
  (control) => ({ control, value: control.value, checked: control.checked }),
);
const site = new Site(document, location.href.split("#")[0]);
site.eager = parent === window; // In a frame, Python waits until the widget is near the screen.
if (site.eager) site.python.start();
const widgets = all(document, "[data-widget]").map((root) => new Widget(root, site));
const linked = widgets.filter(({ root }) => "linked" in root.dataset);
const [first] = linked;

first.addEventListener("change", () => {
  const alone = linked.find((widget) => widget.figure === first.value("figure"));
  for (const widget of widgets) widget.root.classList.toggle("alone", widget === alone);
  document.body.classList.toggle("one-figure", Boolean(alone));
  document.documentElement.dataset.theme = first.value("theme");
});
followLink(linked);
for (const { control, ...left } of moved) {
  Object.assign(control, left);
  control.dispatchEvent(
    new Event(control.type === "range" ? "input" : "change", { bubbles: true }),
  );
}

if (!site.eager) {
  // Canvas obeys this message, and so does fit.js.
  const fit = () => {
    const height = Math.ceil(document.body.getBoundingClientRect().height);
    parent.postMessage({ subject: "lti.frameResize", height }, "*");
  };
  new ResizeObserver(fit).observe(document.body);
  addEventListener("message", ({ data }) => data?.subject === "dimred.measure" && fit());
}
