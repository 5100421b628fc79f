/** Small DOM helpers. A selector that starts with "input" is typed as finding inputs. */

// How near to a mark a pointer must be, in pixels. A finger is less exact than a mouse.
const MOUSE_REACH = 14;
const TOUCH_REACH = 24;

/**
 * @template {string} S
 * @typedef {S extends `input${string}` ? HTMLInputElement : HTMLElement} Found
 */

/**
 * Every element that matches, as an array.
 * @template {string} S
 * @param {ParentNode} root
 * @param {S} selector
 */
export function all(root, selector) {
  return /** @type {Found<S>[]} */ ([...root.querySelectorAll(selector)]);
}

/**
 * The first element that matches, if any.
 * @template {string} S
 * @param {ParentNode} root
 * @param {S} selector
 */
export function one(root, selector) {
  return /** @type {Found<S> | null} */ (root.querySelector(selector));
}

/**
 * An event's target, or its nearest ancestor, that matches.
 * @template {string} S
 * @param {Event} event
 * @param {S} selector
 */
export function target(event, selector) {
  return /** @type {Found<S> | null} */ (/** @type {Element} */ (event.target).closest(selector));
}

/**
 * The element that has the focus, in the document or shadow root that holds `root`.
 * @param {HTMLElement} root
 */
export function focusedElement(root) {
  return /** @type {Document | ShadowRoot} */ (root.getRootNode()).activeElement;
}

/**
 * Calls `handler` when a button `[data-do=name]` is pressed.
 * @param {HTMLElement} root
 * @param {string} name
 * @param {(button: HTMLElement) => void} handler
 */
export function onPress(root, name, handler) {
  for (const button of all(root, `[data-do=${name}]`)) button.onclick = () => handler(button);
}

/**
 * Sets an element's text only if it differs, since a screen reader would read it aloud again.
 * @param {HTMLElement | null} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element && element.textContent !== text) element.textContent = text;
}

/**
 * How near to a mark this pointer must be, in pixels.
 * @param {PointerEvent} pointer
 * @returns {number}
 */
export function reachOf(pointer) {
  return pointer.pointerType === "mouse" ? MOUSE_REACH : TOUCH_REACH;
}

/**
 * The mark closest to a pointer, if any is within its reach.
 * @param {Element[]} marks
 * @param {PointerEvent} pointer
 */
export function nearest(marks, pointer) {
  let best = null;
  let bestDistance = reachOf(pointer);
  for (const mark of marks) {
    const { x, y, width, height } = mark.getBoundingClientRect();
    const distance = Math.hypot(x + width / 2 - pointer.clientX, y + height / 2 - pointer.clientY);
    if (distance < bestDistance) {
      best = mark;
      bestDistance = distance;
    }
  }
  return best;
}

/**
 * The number from `low` to `high` that is nearest to `value`.
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export function clamp(value, low, high) {
  return Math.max(low, Math.min(value, high));
}

/**
 * Opens every folded block that an element is inside.
 * @param {Element} element
 */
export function unfold(element) {
  const block = element.parentElement?.closest("details");
  if (!block) return;
  block.open = true;
  unfold(block);
}
