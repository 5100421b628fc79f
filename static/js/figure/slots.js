/** Puts Python's markup into the elements marked `data-slot`. Python has escaped all text in it. */

import { all, one } from "./dom.js";

const SCROLLERS = ".preview, .ticks, .values";
const DRAWN = "[data-slot]:not([data-answered])"; // The others are filled by actions.

/** @type {WeakMap<Element, string>} */
const holds = new WeakMap();

/** The drawing that a page was built with. @param {HTMLElement} root @returns {Slots} */
export function readSlots(root) {
  for (const slot of all(root, DRAWN)) holds.set(slot, slot.innerHTML);
  return Object.fromEntries(all(root, DRAWN).map((slot) => [slot.dataset.slot, holds.get(slot)]));
}

/**
 * @param {HTMLElement} root
 * @param {Slots} slots
 * @param {boolean} whole Whether to empty the drawing's slots that are not given.
 */
export function fillSlots(root, slots, whole = false) {
  const { activeElement } = /** @type {Document | ShadowRoot} */ (root.getRootNode());
  const key = root.contains(activeElement) && activeElement?.getAttribute("data-key");
  for (const slot of all(root, whole ? DRAWN : "[data-slot]")) {
    const html = slots[slot.dataset.slot ?? ""] ?? (whole ? "" : null);
    if (html === null || html === holds.get(slot)) continue;
    holds.set(slot, html);
    const scrolled = all(slot, SCROLLERS).map((each) => [each.scrollLeft, each.scrollTop]);
    slot.innerHTML = html;
    for (const [i, [x, y]] of scrolled.entries()) all(slot, SCROLLERS)[i]?.scrollTo(x, y);
  }
  if (key && !activeElement?.isConnected) {
    // A plot takes the focus only once its features have seen it.
    const refocus = () =>
      one(root, `[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
    refocus();
    queueMicrotask(refocus);
  }
}
