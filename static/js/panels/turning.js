/** Turns a chart of three dimensions. Python has placed every mark: see widget/draw/space.py. */

import { all, clamp, one, target } from "../figure/dom.js";
import { followDrag } from "./dragging.js";

/** @import { Widget } from "../figure/widget.js" */

/**
 * @typedef {object} Shape What is remembered of a mark, so that its markup is parsed once
 * @property {number[]} xyz Three numbers for each of its points
 * @property {string[]} commands The text of its path before, between and after those points
 * @property {string} view The rotation at which it was last drawn
 */

const COORDINATE_PAIR = /-?[\d.]+,-?[\d.]+/g;
const DEGREES_PER_PIXEL = 0.5; // A drag across a chart turns it about half way round.

/** @type {WeakMap<Element, Shape>} */
const shapes = new WeakMap();

/** @param {Widget} widget */
export function wireTurning(widget) {
  if (!widget.schema.turn) return;
  widget.addEventListener("change", () => redraw(widget));
  widget.root.addEventListener("pointerdown", (down) => startDrag(widget, down));
}

/**
 * An angle in degrees, or the one that the chart was drawn at if the setting is not a number.
 * @param {Widget} widget
 * @param {"turn" | "tilt"} name
 */
function angleOf(widget, name) {
  const angle = Number.parseFloat(widget.value(name));
  if (!Number.isNaN(angle)) return angle;
  return Number(one(widget.root, "[data-turn]")?.dataset[name]);
}

/**
 * Has the chart follow a pointer that has gone down on it, until that is released.
 * @param {Widget} widget
 * @param {PointerEvent} down
 */
function startDrag(widget, down) {
  const holder = target(down, ".space-form")?.parentElement;
  if (!holder) return;
  const startTurn = angleOf(widget, "turn");
  const startTilt = angleOf(widget, "tilt");
  // The holder follows the pointer, since the chart itself is replaced during playback.
  followDrag(holder, down, ({ clientX, clientY }) => {
    if (clientX === down.clientX && clientY === down.clientY) return; // A press turns nothing.
    const turn = Math.round(startTurn + (clientX - down.clientX) * DEGREES_PER_PIXEL);
    const tilt = Math.round(startTilt + (clientY - down.clientY) * DEGREES_PER_PIXEL);
    widget.change({ turn: String(((turn % 360) + 360) % 360), tilt: String(clamp(tilt, -90, 90)) });
  });
}

/**
 * Draws each mark at the widget's angles, unless it is already drawn so.
 * @param {Widget} widget
 */
function redraw(widget) {
  const { root } = widget;
  const svg = /** @type {SVGSVGElement | null} */ (root.querySelector(".space-form > svg"));
  if (!svg) return;
  const rotation = new DOMMatrix()
    .rotate(angleOf(widget, "tilt"), 0, 0)
    .rotate(0, 0, angleOf(widget, "turn"));
  const view = String(rotation);
  for (const mark of all(root, "[data-xyz]")) {
    const shape = shapes.get(mark) ?? readShape(mark);
    if (shape.view === view) continue;
    shapes.set(mark, { ...shape, view });
    drawMark(mark, shape, rotation, svg.viewBox.baseVal);
  }
}

/**
 * @param {Element} mark
 * @returns {Shape}
 */
function readShape(mark) {
  return {
    xyz: (mark.getAttribute("data-xyz") ?? "").trim().split(" ").map(Number),
    commands: (mark.getAttribute("d") ?? "").split(COORDINATE_PAIR),
    view: "",
  };
}

/**
 * Moves a label or a path to where a rotation puts it.
 * @param {Element} mark
 * @param {Shape} shape
 * @param {DOMMatrix} rotation
 * @param {DOMRect} viewBox
 */
function drawMark(mark, { xyz, commands }, rotation, { width, height }) {
  /** @param {number} i */
  function project(i) {
    const turned = rotation.transformPoint({ x: xyz[3 * i], y: xyz[3 * i + 1], z: xyz[3 * i + 2] });
    return { x: width / 2 + turned.x, y: height / 2 - turned.z };
  }

  if (mark.tagName === "text") {
    const { x, y } = project(0);
    mark.setAttribute("x", `${(100 * x) / width}%`);
    mark.setAttribute("y", `${(100 * y) / height}%`);
    return;
  }
  let path = commands[0];
  for (let i = 0; 3 * i < xyz.length; i++) {
    const { x, y } = project(i);
    path += `${x.toFixed(1)},${y.toFixed(1)}${commands[i + 1]}`;
  }
  mark.setAttribute("d", path);
}
