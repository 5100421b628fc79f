/** The widget in a notebook's output. `make notebook` bundles this into static/notebook.js. */

import { KernelBackend } from "../backend/kernel.js";
import { Host } from "../figure/host.js";
import { Widget } from "../figure/widget.js";

/** @param {{model: NotebookModel, el: HTMLElement}} view */
function render({ model, el }) {
  const { html, css, ...manifest } = model.get("_page");
  const holder = el.appendChild(document.createElement("div"));
  const shadow = holder.attachShadow({ mode: "open" });
  shadow.innerHTML = `<style>${css}</style>${html}`;
  holder.dataset.lmSuppressShortcuts = "true"; // Or JupyterLab takes the arrow keys.
  const backend = new KernelBackend(model);
  const root = /** @type {HTMLElement} */ (shadow.querySelector("[data-widget]"));
  const widget = new Widget(root, new Host(backend, manifest));

  let sent = ""; // It may come back, after the reader has moved on.
  const spell = (/** @type {State} */ state) => JSON.stringify(Object.entries(state).sort());
  const follow = () => {
    if (spell(model.get("settings")) !== sent) widget.open(model.get("settings"));
  };
  widget.addEventListener("shown", () => {
    sent = spell(widget.state);
    model.set("_file", widget.upload ? widget.channel : "");
    model.set("settings", widget.state);
    model.save_changes();
  });
  model.on("msg:custom", backend.hear);
  model.on("change:settings", follow);
  backend.start();
  follow();
  return () => {
    model.off("msg:custom", backend.hear);
    model.off("change:settings", follow);
    widget.disconnect();
  };
}

export default { render };
