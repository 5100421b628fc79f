/** Accepts or dismisses a suggestion about a table, and takes an accepted one back. */

import { all, one, onPress, setText, target } from "../figure/dom.js";
import { changed } from "../figure/settings.js";

/** @import { Widget } from "../figure/widget.js" */
/** @typedef {{label: string, before: State}} Accepted `before` has what it changed, as it was. */

/** What the reader has done with the suggestions about the present table. */
class Suggestions {
  /** @type {Accepted[]} Oldest first */
  #accepted = [];
  /** @type {Set<string | undefined>} By their text */
  #dismissed = new Set();
  #table;
  #widget;
  #area;
  #receipt;

  /**
   * @param {Widget} widget
   * @param {HTMLElement} area Holds the suggestions.
   * @param {HTMLElement} receipt Names the last one accepted, beside a button to take it back.
   */
  constructor(widget, area, receipt) {
    this.#widget = widget;
    this.#area = area;
    this.#receipt = receipt;
    this.#table = { upload: widget.upload, dataset: widget.value("dataset") };
  }

  /** @param {HTMLElement} button Its `data-accept` holds the changes to the settings. */
  accept(button) {
    const { schema, state } = this.#widget;
    const changes = JSON.parse(button.dataset.accept ?? "");
    const after = changed(schema, state, changes);
    const names = Object.keys(schema).filter((name) => after[name] !== state[name]);
    const before = Object.fromEntries(names.map((name) => [name, state[name] ?? ""]));
    this.#accepted.push({ label: button.textContent, before });
    this.#widget.change(changes);
    one(this.#receipt, "button")?.focus({ preventScroll: true });
  }

  /** @param {HTMLElement} suggestion */
  dismiss(suggestion) {
    this.#dismissed.add(textOf(suggestion));
    this.#widget.root.focus({ preventScroll: true });
    this.#render();
  }

  /** Undoes the last suggestion that was accepted. */
  takeBack() {
    const widget = this.#widget;
    const last = this.#accepted.pop();
    // The button is about to be hidden.
    if (this.#accepted.length === 0) widget.root.focus({ preventScroll: true });
    if (last) widget.setState({ ...widget.state, ...last.before });
  }

  clear() {
    this.#accepted = [];
    this.#dismissed.clear();
  }

  /** Drops what no longer applies to the widget's table and settings. */
  update() {
    const widget = this.#widget;
    const table = { upload: widget.shown.upload, dataset: widget.value("dataset") };
    if (table.upload !== this.#table.upload || table.dataset !== this.#table.dataset) this.clear();
    this.#table = table;
    // One that was refused, or undone by another control, leaves nothing to take back.
    this.#accepted = this.#accepted.filter(({ before }) =>
      Object.entries(before).some(([name, text]) => (widget.state[name] ?? "") !== text),
    );
    this.#render();
  }

  #render() {
    this.#receipt.hidden = this.#accepted.length === 0;
    setText(one(this.#receipt, "span"), this.#accepted.at(-1)?.label ?? "");
    for (const suggestion of all(this.#area, "[data-suggestion]")) {
      suggestion.hidden = this.#dismissed.has(textOf(suggestion));
    }
  }
}

/** @param {HTMLElement} suggestion */
function textOf(suggestion) {
  return one(suggestion, "p")?.textContent;
}

/**
 * Ignores the second press of a double click, which would land on whatever has moved under it.
 * @param {MouseEvent} event
 */
function ignoreDoubleClick(event) {
  if (event.detail > 1) event.stopPropagation();
}

/** @param {Widget} widget */
export function wireSuggestions(widget) {
  const { root } = widget;
  const area = one(root, ".suggestions");
  const receipt = one(root, "[data-accepted]");
  if (!area || !receipt) return;
  const suggestions = new Suggestions(widget, area, receipt);

  area.addEventListener("click", ignoreDoubleClick, { capture: true });
  area.addEventListener("click", (event) => {
    const button = target(event, "button");
    const suggestion = target(event, "[data-suggestion]");
    if (!button || !suggestion || widget.waiting) return;
    if ("accept" in button.dataset) suggestions.accept(button);
    else suggestions.dismiss(suggestion);
  });
  onPress(root, "take-back", () => suggestions.takeBack());
  widget.addEventListener("restart", () => suggestions.clear());
  widget.addEventListener("change", () => suggestions.update());
}
