/** Keeps the native controls, the open panels and the hidden parts in step with the settings. */

import { all, onPress, setText, target } from "./dom.js";

/** @import { Widget } from "./widget.js" */

const SLIDER_KEYS = /^(Arrow|Home$|End$| $)/;

/** @param {Widget} widget */
export function wireControls(widget) {
  const { root, schema } = widget;

  /** @param {Event} event */
  function read(event) {
    const input = target(event, "input[name], select[name]");
    if (!input || !(input.name in schema)) return;
    if ((event.type === "input") !== (input.type === "range")) return;
    const boxes = all(root, `input[type=checkbox][name=${input.name}]`);
    const ticked = boxes.filter((box) => box.checked).map((box) => box.value);
    const value = boxes.length ? ticked.join(",") || (input.dataset.off ?? "") : input.value;
    widget.change(
      { [input.name]: value },
      input.querySelector("[data-own]") ? null : widget.upload,
    );
  }

  function write() {
    const told = widget.busy ? {} : (widget.drawing?.controls ?? {});
    for (const input of all(root, "input[name], select[name]")) {
      const { name } = input;
      if (input.closest("[data-slot]")) continue;
      for (const limit of /** @type {const} */ (["max", "step"])) {
        if (told[name]?.[limit]) input[limit] = String(told[name][limit]);
      }
      const value = String(told[name]?.value ?? widget.value(name));
      const own = input.querySelector("[data-own]");
      own?.toggleAttribute("hidden", !widget.upload);
      if (input.type === "checkbox") input.checked = widget.list(name).includes(input.value);
      else if (own && widget.upload) input.value = "";
      else if (value && !isBeingTyped(input)) input.value = value;
      for (const label of all(root, `[data-shows=${name}]`)) setText(label, value || input.value);
    }
    const [open, hidden] = [widget.list("panels"), widget.list("hide")];
    for (const part of all(root, "[data-part]")) {
      const name = part.dataset.part ?? "";
      part.hidden = hidden.includes(name) || (part.matches(".panel") && !open.includes(name));
    }
    root.dataset.theme = widget.value("theme");
  }

  /** @type {EventTarget | null} */
  let typing = null;
  const isBeingTyped = (/** @type {HTMLInputElement} */ input) => input === typing;
  root.addEventListener("input", (event) => {
    typing = target(event, "input[type=number]");
    read(event);
  });
  root.addEventListener("change", (event) => {
    typing = null;
    read(event);
  });
  widget.addEventListener("change", write);
  widget.addEventListener("shown", () => {
    // Python draws the table's own controls. If it refused a change, their markup is as it was.
    for (const box of all(root, "input[name=columns]")) box.checked = box.defaultChecked;
  });

  onPress(root, "seed", () => widget.change({ seed: String(Number(widget.value("seed")) + 1) }));
  onPress(root, "run", () => widget.change({ run: String(Number(widget.value("run")) + 1) }));
  onPress(root, "reset", () => widget.restart(widget.opening));

  // In a slide deck the arrow keys are ours, and a clicker's PageUp and PageDown are the deck's.
  root.addEventListener("keydown", (event) => {
    if (SLIDER_KEYS.test(event.key)) event.stopPropagation();
    const method = { PageUp: "prev", PageDown: "next" }[event.key];
    const embedded = parent !== window || root.getRootNode() !== document;
    if (method && embedded && target(event, "input[type=range]")) event.preventDefault();
    if (method && parent !== window) parent.postMessage(JSON.stringify({ method }), "*"); // reveal.js
  });
}
