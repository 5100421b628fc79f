/** Lets the reader edit the training points, by pointer, keyboard, fields and buttons. */

import { all, clamp, nearest, one, onPress, reachOf, target } from "../figure/dom.js";
import { editEntry, PointEditor } from "./edits.js";

/** @import { Widget } from "../figure/widget.js" */

/**
 * @typedef {object} Press A pointer that is down on the plot
 * @property {PointerEvent} down
 * @property {string | undefined} point The number of the point that it holds, if any
 * @property {string} editsBefore
 * @property {boolean} moved
 */

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };
const ARROW_STEP = 0.05; // In the data's units
const DRAG_PIXELS = 1; // A point that is held follows the smallest move.
const SWIPE_PIXELS = 6; // A press elsewhere is still a tap if it moves less than this.

/** @param {Widget} widget */
export function wireEditing(widget) {
  const { root } = widget;
  const plot = one(root, ".layers");
  const panel = one(root, ".panel[data-part=edit]");
  if (!plot || !panel) return;
  const editor = new PointEditor(widget, plot, panel);
  wirePointer(widget, editor, plot);
  wireKeys(root, editor, panel);
  wireCoordinateFields(widget, editor);
  onPress(root, "add", () => editor.add(editor.freeSpot()));
  onPress(root, "remove", () => editor.removeSelected());
  onPress(root, "undo", () => editor.undo());
  onPress(root, "restore", () => editor.restoreAll());
}

/**
 * Dragging a point moves it, and a tap on empty space adds one.
 * @param {Widget} widget
 * @param {PointEditor} editor
 * @param {HTMLElement} plot
 */
function wirePointer(widget, editor, plot) {
  /** @type {Press | null} */
  let press = null;

  plot.addEventListener("pointerdown", (down) => {
    const handles = editor.handles();
    if (handles.length === 0 || down.button !== 0) return;
    const handle = nearest(handles, down);
    const point = handle?.getAttribute("data-handle") ?? undefined;
    press = { down, point, editsBefore: widget.value("edits"), moved: false };
    if (!point) return;
    plot.setPointerCapture(down.pointerId);
    focusHandle(plot, handle);
    widget.change({ point });
  });
  plot.addEventListener(
    "touchstart",
    (event) => {
      // A press on a point is ours. Any other may be the start of a scroll.
      if (press?.point) event.preventDefault();
    },
    { passive: false },
  );
  plot.addEventListener("mousedown", (event) => {
    if (press) event.preventDefault(); // Or the browser would take the focus from the handle.
  });
  plot.addEventListener("pointermove", (event) => {
    if (!press) return;
    const { down, point, editsBefore } = press;
    if (!press.moved) {
      const distance = Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY);
      if (distance < (point ? DRAG_PIXELS : SWIPE_PIXELS)) return;
      if (point) editor.saveForUndo();
      press.moved = true;
    }
    if (point) {
      widget.change({ edits: `${editsBefore};${editEntry(point, dataPosition(plot, event))}` });
    }
  });
  plot.addEventListener("pointerup", (event) => {
    const isTap = press && !press.point && !press.moved;
    if (isTap && isWithinAxes(plot, event) && !isOnEditedPoint(editor, plot, event)) {
      focusHandle(plot, one(plot, "[data-key=handle]"));
      editor.add(dataPosition(plot, event));
    }
    press = null;
  });
  plot.addEventListener("pointercancel", () => {
    press = null;
  });
}

/**
 * The arrow keys move the focused point, Delete removes it, and Ctrl+Z undoes.
 * @param {HTMLElement} root
 * @param {PointEditor} editor
 * @param {HTMLElement} panel
 */
function wireKeys(root, editor, panel) {
  root.addEventListener("keydown", (event) => {
    const isUndo = event.key === "z" && (event.ctrlKey || event.metaKey);
    const inTextField = target(event, "input[type=number], textarea");
    const onHandle = target(event, "[data-handle]");
    const position = editor.selectedPosition();
    if (isUndo && !panel.hidden && !inTextField) {
      editor.undo();
      event.preventDefault();
    } else if (onHandle && position && event.key in ARROWS) {
      editor.moveSelected(ARROWS[event.key].map((sign, i) => position[i] + sign * ARROW_STEP));
      event.preventDefault();
    } else if (onHandle && ["Delete", "Backspace"].includes(event.key)) {
      editor.removeSelected();
      event.preventDefault();
    }
  });
}

/**
 * The fields that hold the selected point's coordinates.
 * @param {Widget} widget
 * @param {PointEditor} editor
 */
function wireCoordinateFields(widget, editor) {
  for (const [axis, field] of all(widget.root, "input[name^=point_]").entries()) {
    field.onchange = () => {
      const position = editor.selectedPosition();
      if (position && field.value) editor.moveSelected(position.with(axis, Number(field.value)));
      else queueMicrotask(() => widget.notify()); // That puts the old value back.
    };
  }
}

/**
 * The area within the plot's axes, on the screen.
 * @param {HTMLElement} plot
 */
function axesBox(plot) {
  return (one(plot, ".ground") ?? plot).getBoundingClientRect();
}

/**
 * @param {HTMLElement} plot
 * @param {PointerEvent} pointer
 */
function isWithinAxes(plot, { clientX, clientY }) {
  const { left, right, top, bottom } = axesBox(plot);
  return left < clientX && clientX < right && top < clientY && clientY < bottom;
}

/**
 * Where a pointer is in the data's coordinates, held within the axes.
 * @param {HTMLElement} plot
 * @param {PointerEvent} pointer
 */
function dataPosition(plot, { clientX, clientY }) {
  const { left, right, top, bottom } = axesBox(plot);
  const onScreen = new DOMPoint(clamp(clientX, left, right), clamp(clientY, top, bottom));
  const { x, y } = onScreen.matrixTransform(dataToScreen(plot)?.inverse());
  return [x, y];
}

/**
 * The matrix that takes the data's coordinates to the screen's.
 * @param {HTMLElement} plot
 */
function dataToScreen(plot) {
  const space = /** @type {SVGGElement} */ (plot.querySelector("[data-space]"));
  return space.getScreenCTM() ?? undefined;
}

/**
 * Whether a pointer is on a point that may have no handle yet, as in a double click's second half.
 * @param {PointEditor} editor
 * @param {HTMLElement} plot
 * @param {PointerEvent} pointer
 */
function isOnEditedPoint(editor, plot, pointer) {
  return editor.editedPositions().some((position) => {
    const { x, y } = new DOMPoint(...position).matrixTransform(dataToScreen(plot));
    return Math.hypot(x - pointer.clientX, y - pointer.clientY) < reachOf(pointer);
  });
}

/**
 * Focuses a point, so that the keyboard goes on from where the pointer left off.
 * @param {HTMLElement} plot
 * @param {Element | null} handle
 */
function focusHandle(plot, handle) {
  if (!(handle instanceof SVGElement)) return;
  one(plot, "[data-key=handle]")?.removeAttribute("data-key");
  handle.dataset.key = "handle";
  handle.tabIndex = 0;
  handle.focus({ preventScroll: true });
}
