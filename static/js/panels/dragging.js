/** Tells a drag or a tap on a chart from a finger that is only scrolling the page. */

const SIDEWAYS_PIXELS = 8; // A finger that scrolls wobbles by less than this.

/**
 * Reports where a pointer that has gone down on an area is, until it is released.
 *
 * A mouse counts at once. A finger or pen may be starting a scroll, so it counts only once it has
 * moved sideways, or is lifted. If the browser takes it for a scroll, it is never reported.
 * @param {HTMLElement} area Its `touch-action` should leave only vertical moves to the browser.
 * @param {PointerEvent} down
 * @param {(pointer: PointerEvent) => void} report
 */
export function followDrag(area, down, report) {
  if (down.button !== 0 || !down.isPrimary) return;
  let isDragging = down.pointerType === "mouse";
  area.setPointerCapture(down.pointerId);
  if (isDragging) report(down);

  area.onpointermove = (event) => {
    if (event.pointerId !== down.pointerId) return;
    const across = Math.abs(event.clientX - down.clientX);
    const along = Math.abs(event.clientY - down.clientY);
    if (across > SIDEWAYS_PIXELS && across > along) isDragging = true;
    if (isDragging) report(event);
  };
  area.onpointerup = (event) => {
    if (event.pointerId === down.pointerId && !isDragging) report(down);
  };
  area.onlostpointercapture = (event) => {
    if (event.pointerId !== down.pointerId) return;
    area.onpointermove = null;
    area.onpointerup = null;
  };
}
