/** The controls that say how a table is read. They mend a refused table if there is one. */

import { isSettled } from "../figure/controls.js";
import { all, one, target } from "../figure/dom.js";

/** @import { Widget } from "../figure/widget.js" */

/** A list in a setting is one line of CSV. @param {string} [text] */
const items = (text = "") => (text.match(/"(?:[^"]|"")*"|[^,]+/g) ?? []).map((item) => item.trim());

/** @param {Widget} widget */
export function wireChooser(widget) {
  const chooser = one(widget.root, "[data-chooser]");
  if (!chooser) return;
  const base = () => widget.draft ?? widget.asked;

  /** A box moves its value from one list to another. @param {HTMLInputElement} input */
  function changeBy({ name, value, checked, dataset }) {
    if (!dataset.in || !dataset.out) return { [name]: value };
    const [to, from] = checked ? [dataset.in, dataset.out] : [dataset.out, dataset.in];
    const others = (/** @type {string} */ list) =>
      items(base().state[list]).filter((item) => item !== value);
    return { [to]: [...others(to), value].join(), [from]: others(from).join() };
  }

  /** @param {Event} event */
  function read(event) {
    const input = target(event, "input[name], select[name]");
    if (!input || !isSettled(event, input)) return;
    const changes = changeBy(input);
    const isNew = Object.entries(changes).some(
      ([name, text]) => (base().state[name] ?? "") !== text,
    );
    if (isNew) widget.change(changes, base());
  }
  chooser.addEventListener("input", read);
  chooser.addEventListener("change", read);
  chooser.addEventListener("click", (event) => {
    const omit = target(event, "[data-omit]")?.dataset.omit;
    if (omit !== undefined) widget.change({ omit, also: "" }, base());
  });

  // Python draws these controls. Where it did not take a change, their markup is as it was.
  widget.addEventListener("shown", () => {
    for (const input of all(chooser, "input[data-key]")) {
      if (input.type === "checkbox") input.checked = input.defaultChecked;
      else input.value = input.defaultValue;
    }
    for (const option of widget.root.querySelectorAll("option")) {
      if (option.closest("[data-slot]")) option.selected = option.defaultSelected;
    }
    const search = one(chooser, "input[type=search]");
    if (search) search.value = base().state.find ?? "";
  });
}
