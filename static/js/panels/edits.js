/** Moves, adds and removes training points, through `edits`: see widget/comparison/edits.py. */

import { all, one } from "../figure/dom.js";

/** @import { Widget } from "../figure/widget.js" */

const MOST_UNDOS = 200;
const UNDONE_SETTINGS = ["edits", "point"];
const SHAPE_SETTINGS = ["dataset", "seed"]; // A change in these draws other points, with no edits.
const DECIMALS = 3; // As many as Python keeps
const SPOT_SPACING = 0.1; // In the data's units, between the points that the button adds
const SPOTS_IN_A_ROW = 10;

/**
 * One entry of `edits`.
 * @param {string} point The point's number
 * @param {number[]} position Empty removes the point.
 */
export function editEntry(point, position) {
  return `${point}:${position.map((value) => value.toFixed(DECIMALS)).join(",")}`;
}

/** Edits one widget's points, and can undo that. The setting `point` says which is selected. */
export class PointEditor {
  /** @type {State[]} */
  #undos = [];
  /** The shape that `#undos` belong to */
  #shape = "";
  #widget;
  #plot;
  #panel;

  /**
   * @param {Widget} widget
   * @param {HTMLElement} plot
   * @param {HTMLElement} panel
   */
  constructor(widget, plot, panel) {
    this.#widget = widget;
    this.#plot = plot;
    this.#panel = panel;
    widget.addEventListener("change", () => this.#followShape());
  }

  /** The marks that can be dragged. There are none while the panel is closed. */
  handles() {
    return this.#panel.hidden ? [] : all(this.#plot, "[data-handle]");
  }

  /** Where the selected point is, or null if it does not exist. */
  selectedPosition() {
    return this.#positionOf(this.#widget.value("point"));
  }

  /** Where the points that were moved or added are, be they drawn there yet or not. */
  editedPositions() {
    const positions = this.#entries().map(({ point }) => this.#positionOf(point));
    return positions.filter((position) => position !== null);
  }

  /** The origin, or if an edited point is there, the first spot beside it that has none. */
  freeSpot() {
    const taken = this.editedPositions();
    for (let i = 0; ; i++) {
      const x = (i % SPOTS_IN_A_ROW) * SPOT_SPACING;
      const y = Math.floor(i / SPOTS_IN_A_ROW) * SPOT_SPACING;
      if (taken.every(([a, b]) => Math.hypot(a - x, b - y) > SPOT_SPACING / 2)) return [x, y];
    }
  }

  /** @param {number[]} position */
  moveSelected(position) {
    this.#edit(this.#widget.value("point"), position);
  }

  /**
   * Adds a point, with a number that no other has had.
   * @param {number[]} position
   */
  add(position) {
    const firstAdded = Number(one(this.#widget.root, "[data-added]")?.dataset.added);
    const following = this.#entries().map(({ point }) => Number(point) + 1);
    this.#edit(String(Math.max(firstAdded, ...following)), position);
  }

  /** Removes the selected point. If that has just gone, the selection has passed to the next. */
  removeSelected() {
    const drawn = this.handles().map(({ dataset }) => dataset.handle ?? "");
    const edited = this.#entries().map(({ point }) => point);
    const remaining = [...drawn, ...edited]
      .filter((point) => point && this.#positionOf(point))
      .map(Number)
      .sort((a, b) => a - b);
    const selected = Number(this.#widget.value("point"));
    const removed = remaining.find((point) => point >= selected) ?? remaining.at(-1) ?? selected;
    this.#edit(String(removed), []);
  }

  /** Drops every edit. That too can be undone. */
  restoreAll() {
    this.saveForUndo();
    this.#widget.change({ edits: "" });
  }

  /** Records the present points as the state that the next Undo returns to. */
  saveForUndo() {
    const values = UNDONE_SETTINGS.map((name) => [name, this.#widget.value(name)]);
    this.#undos.push(Object.fromEntries(values));
    if (this.#undos.length > MOST_UNDOS) this.#undos.shift();
  }

  undo() {
    const earlier = this.#undos.pop();
    if (earlier) this.#widget.setState({ ...this.#widget.state, ...earlier });
  }

  /** Forgets what there was to undo once another shape is asked for. */
  #followShape() {
    const shape = SHAPE_SETTINGS.map((name) => this.#widget.value(name)).join();
    if (shape !== this.#shape) this.#undos = [];
    this.#shape = shape;
  }

  #entries() {
    const entries = this.#widget.value("edits").split(";");
    return entries.map((entry) => {
      const [point, position] = entry.split(":");
      return { point, position };
    });
  }

  /**
   * Where a point is. The settings come first, since the drawing may be a few presses behind.
   * @param {string} point
   */
  #positionOf(point) {
    const edited = this.#entries().findLast((entry) => entry.point === point)?.position;
    const text = edited ?? one(this.#plot, `[data-handle="${point}"]`)?.dataset.at;
    return text ? text.split(",").map(Number) : null;
  }

  /**
   * @param {string} point
   * @param {number[]} position
   */
  #edit(point, position) {
    this.saveForUndo();
    const edits = `${this.#widget.value("edits")};${editEntry(point, position)}`;
    this.#widget.change({ edits, point });
  }
}
