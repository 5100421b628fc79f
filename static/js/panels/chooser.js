/** The chooser: the controls that say how a table is read. */

import { isCommitted } from "../figure/controls.js";
import { all, one, target } from "../figure/dom.js";

/** @import { Widget } from "../figure/widget.js" */

/**
 * Wires the chooser. It changes a refused table's settings if there is one, and else the present.
 * @param {Widget} widget
 */
export function wireChooser(widget) {
  const chooser = one(widget.root, "[data-chooser]");
  if (!chooser) return;
  const base = () => widget.refused ?? widget.asked;

  /** @param {Event} event */
  function onInput(event) {
    const input = target(event, "input[name], select[name]");
    if (!input || !isCommitted(event, input)) return;
    const { state } = base();
    const changes = changesFrom(input, state);
    const isNew = Object.entries(changes).some(([name, text]) => (state[name] ?? "") !== text);
    if (isNew) widget.change(changes, base());
  }

  chooser.addEventListener("input", onInput);
  chooser.addEventListener("change", onInput);
  chooser.addEventListener("click", (event) => {
    const omit = target(event, "[data-omit]")?.dataset.omit;
    if (omit !== undefined) widget.change({ omit, also: "" }, base());
  });
  widget.addEventListener("shown", () => resetControls(widget.root, chooser, base().state));
  widget.addEventListener("change", () => {
    // The fields under the chooser change the table on show, so they wait while it is about another.
    one(widget.root, "[data-of-shown]")?.toggleAttribute("hidden", refusedAnotherTable(widget));
  });
}

/**
 * Whether a table was refused, and is not the one on show.
 * @param {Widget} widget
 */
function refusedAnotherTable({ refused, upload, state }) {
  if (!refused) return false;
  return refused.upload !== upload || (!upload && refused.state.dataset !== state.dataset);
}

/**
 * The items of a list in a setting, which is one line of CSV. Quoted ones keep their quotes.
 * @param {string} [text]
 */
function csvItems(text = "") {
  return (text.match(/"(?:[^"]|"")*"|[^,]+/g) ?? []).map((item) => item.trim());
}

/**
 * The settings that an input changes. A checkbox moves its value from one list to another.
 * @param {HTMLInputElement} input
 * @param {State} state
 */
function changesFrom({ name, value, checked, dataset }, state) {
  if (!dataset.in || !dataset.out) return { [name]: value };
  const to = checked ? dataset.in : dataset.out;
  const from = checked ? dataset.out : dataset.in;
  /** @param {string} list */
  const othersIn = (list) => csvItems(state[list]).filter((item) => item !== value);
  return { [to]: [...othersIn(to), value].join(), [from]: othersIn(from).join() };
}

/**
 * Puts the controls that Python draws back to their markup's values.
 * Where Python did not take a change the markup is the same, so nothing else would undo it.
 * @param {HTMLElement} root
 * @param {HTMLElement} chooser
 * @param {State} state
 */
function resetControls(root, chooser, state) {
  for (const input of all(chooser, "input[data-key]")) {
    if (input.type === "checkbox") input.checked = input.defaultChecked;
    else input.value = input.defaultValue;
  }
  for (const option of root.querySelectorAll("option")) {
    if (option.closest("[data-slot]")) option.selected = option.defaultSelected;
  }
  const search = one(chooser, "input[type=search]");
  if (search) search.value = state.find ?? "";
}
