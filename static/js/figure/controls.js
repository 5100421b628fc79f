/** Keeps the native controls, the open panels and the hidden parts in step with the settings. */

import { all, onPress, setText, target } from "./dom.js";
import { hiddenParts, only } from "./settings.js";

/** @import { Widget } from "./widget.js" */

const SLIDER_KEYS = /^(Arrow|Home$|End$| $)/;
const CONTROLS = "input[name], select[name]";

/** Typed text counts when it is finished. Anything else counts at once. */
export function isSettled(/** @type {Event} */ event, /** @type {HTMLInputElement} */ input) {
  return event.type === "change" || !["number", "text"].includes(input.type);
}

/** @param {Widget} widget */
export function wireControls(widget) {
  const { root, schema } = widget;
  /** @type {EventTarget | null} */
  let typing = null;

  /** @param {Event} event */
  function read(event) {
    const input = target(event, CONTROLS);
    if (!input) return;
    typing = isSettled(event, input) ? null : input;
    if (typing || !(input.name in schema) || input.closest("[data-chooser]")) return;
    if (input.querySelector("[data-own]")) return; // See panels/files.js.
    if (input.validity.badInput) return write();
    const boxes = all(root, `input[type=checkbox][name=${input.name}]`);
    const ticked = boxes.filter((box) => box.checked).map((box) => box.value);
    const value = boxes.length ? ticked.join() : input.value;
    // Both "input" and "change" come, and the second must not undo what followed the first.
    if (event.type === "input" || value !== widget.value(input.name))
      widget.change({ [input.name]: value });
  }

  function write() {
    const told = widget.waiting ? {} : widget.shown.drawing.controls;
    for (const input of all(root, CONTROLS)) {
      const { name } = input;
      if (!(name in schema || name in told) || input.closest("[data-slot], [data-chooser]"))
        continue;
      if (told[name]?.max) input.max = String(told[name].max);
      const value = String(told[name]?.value ?? widget.value(name));
      if (input.type === "checkbox") input.checked = widget.list(name).includes(input.value);
      else if (widget.upload && input.querySelector("[data-own]")) input.value = "";
      else if (value && input !== typing && input.value !== value) input.value = value;
      for (const label of all(root, `[data-shows=${name}]`)) setText(label, value || input.value);
    }
    showParts(widget);
    Object.assign(root.dataset, { theme: widget.value("theme"), kind: widget.kind });
  }

  root.addEventListener("input", read);
  root.addEventListener("change", read);
  widget.addEventListener("change", write);

  onPress(root, "seed", () => widget.change({ seed: String(Number(widget.value("seed")) + 1) }));
  onPress(root, "reset", () => restart(widget, widget.home));
  onPress(root, "run", () => widget.actions.open.size || widget.actions.do("run"));

  // In a slide deck the arrow keys are ours, and a clicker's PageUp and PageDown are the deck's.
  root.addEventListener("keydown", (event) => {
    if (SLIDER_KEYS.test(event.key)) event.stopPropagation();
    const method = { PageUp: "prev", PageDown: "next" }[event.key];
    const embedded = parent !== window || root.getRootNode() !== document;
    if (method && embedded && target(event, "input[type=range]")) event.preventDefault();
    if (method && parent !== window) parent.postMessage(JSON.stringify({ method }), "*"); // reveal.js
  });
}

/** Starts afresh from other settings, but keeps the look that the host page chose. */
export function restart(/** @type {Widget} */ widget, /** @type {State} */ state) {
  const looks = only(widget.state, (name) => widget.schema[name]?.role === "page");
  widget.dispatchEvent(new Event("restart"));
  widget.change({}, { state: { ...state, ...looks }, upload: null });
}

/** As `Placed` in widget/site/placed.py does for the first picture. @param {Widget} widget */
function showParts(widget) {
  const [open, hidden] = [widget.list("panels"), hiddenParts(widget.schema, widget.state)];
  const within = Object.entries(widget.schema.hide?.within ?? {});
  for (const element of all(widget.root, "[data-part], [data-for]")) {
    const { part = "", for: kinds } = element.dataset;
    const holds = () => within.some(([name, its]) => its.includes(part) && !hidden.includes(name));
    const bare = hidden.includes(part) && "holder" in element.dataset && holds();
    const closed = hidden.includes(part) || (element.matches(".panel") && !open.includes(part));
    const away =
      (closed && !bare) || (kinds !== undefined && !kinds.split(" ").includes(widget.kind));
    if (element.hidden !== away) element.hidden = away;
    element.classList.toggle("bare", bare);
  }
}
