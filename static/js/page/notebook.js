/** The widget in a notebook's output. `make notebook` bundles this into static/notebook.js. */

import { KernelBackend } from "../backend/kernel.js";
import { Host } from "../figure/host.js";
import { Widget } from "../figure/widget.js";

/**
 * Settings as text that does not depend on their order.
 * @param {State} state
 */
function serialise(state) {
  return JSON.stringify(Object.entries(state).sort());
}

/**
 * Adds the first picture to an output, in a shadow root, and returns the widget's root.
 * @param {HTMLElement} output
 * @param {string} html
 * @param {string} css
 */
function addMarkup(output, html, css) {
  const holder = output.appendChild(document.createElement("div"));
  const shadow = holder.attachShadow({ mode: "open" });
  shadow.innerHTML = `<style>${css}</style>${html}`;
  holder.dataset.lmSuppressShortcuts = "true"; // Or JupyterLab takes the arrow keys.
  return /** @type {HTMLElement} */ (shadow.querySelector("[data-widget]"));
}

/**
 * Shows one view of the widget, in step with the model. Returns a function that disconnects it.
 * @param {{model: NotebookModel, el: HTMLElement}} view
 */
function render({ model, el }) {
  const { html, css, ...manifest } = model.get("_page");
  const backend = new KernelBackend(model);
  const widget = new Widget(addMarkup(el, html, css), new Host(backend, manifest));
  // What this view saved may come back from the kernel, after the reader has moved on.
  let lastSaved = "";

  function readModel() {
    const state = model.get("settings");
    if (serialise(state) !== lastSaved) widget.setState(state);
  }

  function writeModel() {
    lastSaved = serialise(widget.state);
    model.set("_file", widget.upload ? widget.channel : "");
    model.set("settings", widget.state);
    model.save_changes();
  }

  widget.addEventListener("shown", writeModel);
  model.on("msg:custom", backend.onTurnEnded);
  model.on("change:settings", readModel);
  backend.start();
  readModel();
  return () => {
    model.off("msg:custom", backend.onTurnEnded);
    model.off("change:settings", readModel);
    widget.disconnect();
  };
}

export default { render };
