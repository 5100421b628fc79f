/** Keeps the native controls, the open panels and the hidden parts in step with the settings. */

import { all, onPress, setText, target } from "./dom.js";
import { moved } from "./settings.js";

/** @import { Widget } from "./widget.js" */

const SLIDER_KEYS = /^(Arrow|Home$|End$| $)/;

/** @param {Widget} widget */
export function wireControls(widget) {
  const { root, schema } = widget;

  /** @param {Event} event */
  function read(event) {
    const input = target(event, "input[name], select[name]");
    if (!input || !(input.name in schema)) return;
    if ((event.type === "input") !== ["range", "search"].includes(input.type)) return;
    if (input.closest("[data-chooser]")) return widget.amend(chosen(input));
    const boxes = all(root, `input[type=checkbox][name=${input.name}]`);
    const ticked = boxes.filter((box) => box.checked).map((box) => box.value);
    const value = boxes.length ? ticked.join(",") || (input.dataset.off ?? "") : input.value;
    widget.change(
      { [input.name]: value },
      input.querySelector("[data-own]") ? null : widget.upload,
    );
  }

  /** A box in the chooser moves its value from one list to another. @param {HTMLInputElement} input */
  function chosen({ name, value, checked, dataset }) {
    if (!dataset.in || !dataset.out) return { [name]: value };
    const [to, from] = checked ? [dataset.in, dataset.out] : [dataset.out, dataset.in];
    return moved((widget.draft ?? widget).state, value, from, to);
  }
  root.addEventListener("click", (event) => {
    const omit = target(event, "[data-omit]")?.dataset.omit;
    if (omit !== undefined) widget.amend({ omit, also: "" });
  });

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
      else if (input.type === "search" && !widget.draft) input.value = value;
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
    for (const box of all(root, "input[data-in]")) box.checked = box.defaultChecked;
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
