/** Puts Python's markup into the elements marked `data-slot`. Python has escaped all text in it. */

import { all, focusedElement, one } from "./dom.js";

const SCROLLERS = ".preview, .ticks, .values";
const DRAWING_SLOTS = "[data-slot]:not([data-answered])"; // The others are filled by actions.

/** @type {WeakMap<Element, string>} What each slot was last given, so that a repeat is skipped */
const markupOf = new WeakMap();

/**
 * The markup of the drawing that a page was built with.
 * @param {HTMLElement} root
 */
export function readSlots(root) {
  /** @type {Slots} */
  const slots = {};
  for (const slot of all(root, DRAWING_SLOTS)) {
    const html = slot.innerHTML;
    markupOf.set(slot, html);
    slots[slot.dataset.slot ?? ""] = html;
  }
  return slots;
}

/**
 * Fills slots, and keeps the reader's focus and scrolling within them.
 * @param {HTMLElement} root
 * @param {Slots} slots
 * @param {boolean} whole Whether to empty the drawing's slots that are not given.
 */
export function fillSlots(root, slots, whole = false) {
  const focused = focusedElement(root);
  const focusKey = root.contains(focused) ? focused?.getAttribute("data-key") : null;
  for (const slot of all(root, whole ? DRAWING_SLOTS : "[data-slot]")) {
    const html = slots[slot.dataset.slot ?? ""];
    if (html !== undefined || whole) setMarkup(slot, html ?? "");
  }
  if (focusKey && !focused?.isConnected) restoreFocus(root, focusKey);
}

/**
 * @param {HTMLElement} slot
 * @param {string} html
 */
function setMarkup(slot, html) {
  if (html === markupOf.get(slot)) return;
  markupOf.set(slot, html);
  const offsets = all(slot, SCROLLERS).map((each) => [each.scrollLeft, each.scrollTop]);
  slot.innerHTML = html;
  for (const [i, [x, y]] of offsets.entries()) all(slot, SCROLLERS)[i]?.scrollTo(x, y);
}

/**
 * Focuses the element that took the place of a removed one, and so has the same `data-key`.
 * @param {HTMLElement} root
 * @param {string} key
 */
function restoreFocus(root, key) {
  const focus = () => one(root, `[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
  focus();
  queueMicrotask(focus); // A plot gets its key only later, from panels/rows.js.
}
