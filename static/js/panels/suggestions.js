/** Accepts or dismisses a suggestion about a table, and takes an accepted one back. */

import { all, one, onPress, setText, target } from "../figure/dom.js";
import { changed } from "../figure/settings.js";

/** @typedef {{label: string, before: State}} Accepted `before` has what it changed, as it was. */

/** @param {import("../figure/widget.js").Widget} widget */
export function wireSuggestions(widget) {
  const { root, schema } = widget;
  const [area, receipt] = [one(root, ".suggestions"), one(root, "[data-accepted]")];
  if (!area || !receipt) return;
  /** @type {Accepted[]} */
  let accepted = [];
  /** @type {Set<string | null | undefined>} By their text */
  const dismissed = new Set();
  let table = { upload: widget.upload, dataset: widget.value("dataset") };

  const show = () => {
    receipt.hidden = accepted.length === 0;
    setText(one(receipt, "span"), accepted.at(-1)?.label ?? "");
    for (const box of all(area, "[data-suggestion]")) {
      box.hidden = dismissed.has(one(box, "p")?.textContent);
    }
  };

  /** @param {HTMLElement} button */
  const accept = (button) => {
    const changes = JSON.parse(button.dataset.accept ?? "");
    const after = changed(schema, widget.state, changes);
    const names = Object.keys(schema).filter((name) => after[name] !== widget.state[name]);
    const before = Object.fromEntries(names.map((name) => [name, widget.state[name] ?? ""]));
    accepted.push({ label: button.textContent, before });
    widget.change(changes);
    one(receipt, "button")?.focus({ preventScroll: true });
  };

  const forget = () => {
    accepted = [];
    dismissed.clear();
  };

  // The second press of a double click would land on whatever has moved under the pointer.
  area.addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), true);
  area.addEventListener("click", (event) => {
    const [button, box] = [target(event, "button"), target(event, "[data-suggestion]")];
    if (!button || !box || widget.waiting) return;
    if ("accept" in button.dataset) return accept(button);
    dismissed.add(one(box, "p")?.textContent);
    root.focus({ preventScroll: true });
    show();
  });
  onPress(root, "take-back", () => {
    const last = accepted.pop();
    if (!accepted.length) root.focus({ preventScroll: true });
    if (last) widget.open({ ...widget.state, ...last.before });
  });

  widget.addEventListener("restart", forget);
  widget.addEventListener("change", () => {
    const now = { upload: widget.shown.upload, dataset: widget.value("dataset") };
    if (now.upload !== table.upload || now.dataset !== table.dataset) forget();
    table = now;
    // One that was refused, or undone by another control, leaves nothing to take back.
    const isUndone = (/** @type {Accepted} */ { before }) =>
      Object.entries(before).every(([name, text]) => (widget.state[name] ?? "") === text);
    accepted = accepted.filter((each) => !isUndone(each));
    show();
  });
}
