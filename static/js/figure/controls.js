/** Keeps the native controls in step with the settings, in both directions. */

import { all, onPress, setText, target } from "./dom.js";
import { showParts } from "./parts.js";
import { restarted } from "./settings.js";

/** @import { Widget } from "./widget.js" */

const CONTROLS = "input[name], select[name]";
const CONTROL_KEYS = /^(Arrow|Home$|End$| $)/;
/** @type {Record<string, string | undefined>} reveal.js's command for each key of a clicker */
const DECK_COMMANDS = { PageUp: "prev", PageDown: "next" };

/**
 * Whether an input's value should be used now. Typed text counts only when it is finished.
 * @param {Event} event
 * @param {HTMLInputElement} input
 */
export function isCommitted(event, input) {
  return event.type === "change" || !["number", "text"].includes(input.type);
}

/**
 * Starts afresh from other settings, but keeps the appearance that the host page chose.
 * @param {Widget} widget
 * @param {State} state
 */
export function restart(widget, state) {
  const settings = restarted(widget.schema, widget.state, state, widget.opening);
  widget.dispatchEvent(new Event("restart"));
  widget.change({}, { state: settings, upload: null });
}

/**
 * Wires the inputs that are named after settings, and the buttons that any figure may have.
 * @param {Widget} widget
 */
export function wireControls(widget) {
  const { root, schema, actions } = widget;
  /** @type {HTMLInputElement | null} The field that holds unfinished text */
  let beingTyped = null;

  /** @param {Event} event */
  function onInput(event) {
    const input = target(event, CONTROLS);
    if (!input) return;
    beingTyped = isCommitted(event, input) ? null : input;
    if (beingTyped || !(input.name in schema)) return;
    // These two have their own wiring, in panels/chooser.js and panels/files.js.
    if (input.closest("[data-chooser]") || listsUpload(input)) return;
    if (input.validity.badInput) {
      showSettings(widget, beingTyped);
      return;
    }
    const value = readControl(root, input);
    // Both "input" and "change" come, and the second must not undo what followed the first.
    if (event.type === "input" || value !== widget.value(input.name)) {
      widget.change({ [input.name]: value });
    }
  }

  root.addEventListener("input", onInput);
  root.addEventListener("change", onInput);
  widget.addEventListener("change", () => showSettings(widget, beingTyped));

  onPress(root, "seed", () => widget.change({ seed: String(Number(widget.value("seed")) + 1) }));
  onPress(root, "reset", () => restart(widget, widget.resetState));
  onPress(root, "run", () => {
    if (actions.pending.size === 0) actions.run("run");
  });
  root.addEventListener("keydown", (event) => shareKeysWithDeck(root, event));
}

/**
 * Whether a control is a menu with an entry for the reader's own file.
 * @param {HTMLInputElement} input
 */
function listsUpload(input) {
  return input.querySelector("[data-own]") !== null;
}

/**
 * A control's value as a setting. Checkboxes of one name give a list of those that are ticked.
 * @param {HTMLElement} root
 * @param {HTMLInputElement} input
 */
function readControl(root, input) {
  const boxes = all(root, `input[type=checkbox][name=${input.name}]`);
  if (boxes.length === 0) return input.value;
  const ticked = boxes.filter((box) => box.checked);
  return ticked.map((box) => box.value).join();
}

/**
 * Writes the settings into the controls, their labels and the widget's appearance.
 * @param {Widget} widget
 * @param {HTMLInputElement | null} beingTyped It is left as it is.
 */
function showSettings(widget, beingTyped) {
  const { root, schema } = widget;
  const fromDrawing = widget.waiting ? {} : widget.shown.drawing.controls;
  for (const input of all(root, CONTROLS)) {
    const { name } = input;
    if (!(name in schema || name in fromDrawing)) continue;
    if (input.closest("[data-slot], [data-chooser]")) continue; // Python draws these.
    if (fromDrawing[name]?.max) input.max = String(fromDrawing[name].max);
    // The page turns a view without asking Python, so a drawing knows only the opening angles.
    const turnedTo = schema[name]?.role === "pose" ? widget.value(name) : "";
    const value = turnedTo || String(fromDrawing[name]?.value ?? widget.value(name));
    if (input.type === "checkbox") {
      input.checked = widget.list(name).includes(input.value);
    } else if (widget.upload && listsUpload(input)) {
      input.value = "";
    } else if (value && input !== beingTyped && input.value !== value) {
      input.value = value;
    }
    for (const label of all(root, `[data-shows=${name}]`)) setText(label, value || input.value);
  }
  showParts(widget);
  root.dataset.theme = widget.value("theme");
  root.dataset.kind = widget.kind;
}

/**
 * In a slide deck, keeps the arrow keys for the controls, and gives PageUp and PageDown to the deck.
 * @param {HTMLElement} root
 * @param {KeyboardEvent} event
 */
function shareKeysWithDeck(root, event) {
  if (CONTROL_KEYS.test(event.key)) event.stopPropagation();
  const method = DECK_COMMANDS[event.key];
  if (!method) return;
  const inFrame = parent !== window;
  const inElement = root.getRootNode() !== document;
  if ((inFrame || inElement) && target(event, "input[type=range]")) event.preventDefault();
  if (inFrame) parent.postMessage(JSON.stringify({ method }), "*");
}
