/** Finds a row by name or number, leaves it out and brings it back. Python does the matching. */

import { focusedElement, one, target } from "../figure/dom.js";
import { fillSlots } from "../figure/slots.js";

/** @import { Widget } from "../figure/widget.js" */
/** @import { RowSelection } from "./rows.js" */

/** One widget's search field, and the list of what it has found. */
export class RowSearch {
  /** @type {State | null} The `text` that was typed, or the `number` of a row left out or restored */
  #query = null;
  /** Whether the list is still to be brought up to date with the query and the fit */
  #outdated = false;
  #table;
  #widget;
  #selection;
  #box;
  #field;
  #list;

  /**
   * @param {Widget} widget
   * @param {HTMLElement} box The part that holds the field, the list and the readout
   * @param {RowSelection} selection
   */
  constructor(widget, box, selection) {
    this.#widget = widget;
    this.#selection = selection;
    this.#box = box;
    this.#table = this.#shownTable();
    this.#field = /** @type {HTMLInputElement} */ (one(box, "input[data-search]"));
    this.#list = /** @type {HTMLElement} */ (one(box, "[data-slot=matches]"));

    this.#field.addEventListener("input", () => this.#searchForText());
    this.#field.addEventListener("keydown", (event) => {
      if (event.key === "Enter") this.#searchForText();
    });
    box.addEventListener("click", (event) => {
      const row = target(event, "[data-match]")?.dataset.match;
      if (row) selection.hold(row);
      const button = target(event, "[data-changes]");
      // The second press of a double click could land on the button that undoes the first.
      if (button && event.detail <= 1) this.#toggleRow(button);
    });
    widget.addEventListener("restart", () => this.#forget());
  }

  /** Empties the list, whose indices belong to the last fit. `resume` fills it again. */
  outdate() {
    this.#outdated = true;
    fillSlots(this.#widget.root, { matches: "" });
  }

  /** Asks Python for the matches if the list needs them, now that a drawing is in place. */
  resume() {
    const table = this.#shownTable();
    if (table !== this.#table) this.#forget();
    this.#table = table;
    const query = this.#query;
    if (!query || !this.#outdated) return;
    this.#widget.actions.inspect("search", query, () => {
      if (query !== this.#query) return false;
      queueMicrotask(() => this.#useMatches()); // They are put in place once this returns.
      return true;
    });
  }

  /** What tells the table on show from others: the reader's file, or the data set's name. */
  #shownTable() {
    const { upload, state } = this.#widget.shown;
    return upload ?? state.dataset;
  }

  #searchForText() {
    const text = this.#field.value;
    this.#query = text.trim() ? { text } : null;
    if (this.#query) {
      this.#outdated = true;
      this.resume();
    } else {
      this.outdate();
      this.#selection.clear();
    }
  }

  #useMatches() {
    this.#outdated = false;
    const best = one(this.#list, "[data-best]")?.dataset.best;
    if (best) this.#selection.hold(best);
    else this.#selection.clear();
    if (focusedElement(this.#widget.root) === this.#box) {
      one(this.#list, "button")?.focus({ preventScroll: true });
    }
  }

  /**
   * Leaves a row out or brings it back, and then shows what became of it.
   * @param {HTMLElement} button Its `data-changes` holds the changes to the settings.
   */
  #toggleRow(button) {
    if (this.#widget.waiting || button.closest(".outdated")) return;
    this.#field.value = "";
    this.#query = { number: button.dataset.number ?? "" };
    this.#box.focus({ preventScroll: true }); // The button is about to be removed.
    this.#widget.change(JSON.parse(button.dataset.changes ?? ""));
  }

  #forget() {
    this.#field.value = "";
    this.#query = null;
    this.outdate();
  }
}
