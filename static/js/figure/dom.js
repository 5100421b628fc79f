/** Typed look-ups. A selector that starts with "input" finds inputs; any other, plain elements. */

/**
 * @template {string} S
 * @typedef {S extends `input${string}` ? HTMLInputElement : HTMLElement} Found
 */

/** @template {string} S @param {ParentNode} root @param {S} selector */
export function all(root, selector) {
  return /** @type {Found<S>[]} */ ([...root.querySelectorAll(selector)]);
}

/** @template {string} S @param {ParentNode} root @param {S} selector */
export function one(root, selector) {
  return /** @type {Found<S> | null} */ (root.querySelector(selector));
}

/** The element that an event is about. @template {string} S @param {Event} event @param {S} selector */
export function target(event, selector) {
  return /** @type {Found<S> | null} */ (/** @type {Element} */ (event.target).closest(selector));
}

/** Calls `act` when the button `[data-do=name]` is pressed. */
export function onPress(
  /** @type {HTMLElement} */ root,
  /** @type {string} */ name,
  /** @type {(button: HTMLElement) => void} */ act,
) {
  for (const button of all(root, `[data-do=${name}]`)) button.onclick = () => act(button);
}

/** @param {HTMLElement | null} element @param {string} text */
export function setText(element, text) {
  if (element && element.textContent !== text) element.textContent = text; // Or it is read aloud again.
}

/** How near to a mark a pointer must be, in pixels. @param {PointerEvent} pointer @returns {number} */
export function reachOf(pointer) {
  return pointer.pointerType === "mouse" ? 14 : 24;
}

/** The mark closest to a pointer, if any is within its reach. */
export function nearest(/** @type {Element[]} */ marks, /** @type {PointerEvent} */ pointer) {
  let best = null;
  let reach = reachOf(pointer);
  for (const mark of marks) {
    const { x, y, width, height } = mark.getBoundingClientRect();
    const gap = Math.hypot(x + width / 2 - pointer.clientX, y + height / 2 - pointer.clientY);
    if (gap < reach) [best, reach] = [mark, gap];
  }
  return best;
}
