/** Pointing at a mark, or stepping through them, rings its row in every plot and reads it out. */

import { all, clamp, one, onPress, reachOf, target } from "../figure/dom.js";
import { fillSlots } from "../figure/slots.js";
import { markNeighbours } from "./near.js";
import { RowSearch } from "./row-search.js";

/** @import { Widget } from "../figure/widget.js" */

const RING = "m-7 0a7 7 0 1 0 14 0a7 7 0 1 0-14 0"; // A circle of radius 7 about a path's position
/** @type {Record<string, number | undefined>} How many marks each key moves by */
const KEY_STEPS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

/**
 * Where each row is in one plot, as `pointer_targets` in widget/explorer/row_inspector.py gives it.
 * @param {HTMLElement} group
 */
function marksIn(group) {
  const positions = (group.firstElementChild?.getAttribute("d") ?? "").split("M").slice(1);
  return (group.dataset.rows ?? "").split(" ").map((row, i) => {
    const [x, y] = positions[i].split(/[ ,]/).map(Number);
    return { row, x, y };
  });
}

/** The row that is selected in one widget. Each plot has a group, which holds its rows' places. */
export class RowSelection {
  /** The selected row's index, or "" */
  row = "";
  /** Whether it stays selected while a pointer passes other marks, as on the way to its button */
  held = false;
  #widget;
  #box;
  #readout;

  /**
   * @param {Widget} widget
   * @param {HTMLElement} box The part that holds the readout
   * @param {HTMLElement} readout
   */
  constructor(widget, box, readout) {
    this.#widget = widget;
    this.#box = box;
    this.#readout = readout;
  }

  /** Every plot's group. There are none while the readout is hidden. */
  groups() {
    return this.#box.hidden ? [] : all(this.#widget.root, "[data-rows]");
  }

  /**
   * The group of the plot in which an event happened, if any.
   * @param {Event} event
   */
  groupAt(event) {
    const plot = target(event, ".graph");
    return this.groups().find((group) => plot?.contains(group));
  }

  /** Rings the selected row in every plot, and lets each plot take the focus. */
  drawRings() {
    for (const [i, group] of this.groups().entries()) {
      const marks = this.row ? marksIn(group) : [];
      const mark = marks.find(({ row }) => row === this.row);
      markNeighbours(this.#widget.root, group, marks, this.row);
      group.lastElementChild?.setAttribute("d", mark ? `M${mark.x} ${mark.y}${RING}` : "");
      const plot = group.closest(".graph");
      plot?.setAttribute("tabindex", "0");
      plot?.setAttribute("data-key", `plot-${i}`);
    }
  }

  /**
   * Rings a row, and asks Python for its readout.
   * @param {string} row "" clears the selection.
   */
  select(row) {
    this.row = row;
    this.drawRings();
    this.#readout.classList.toggle("outdated", Boolean(row));
    if (!row) {
      this.held = false;
      fillSlots(this.#widget.root, { row: "" });
      return;
    }
    this.#widget.actions.inspect("row", { index: row }, () => {
      const stillSelected = this.row === row;
      if (stillSelected) this.#readout.classList.remove("outdated");
      return stillSelected;
    });
  }

  /**
   * Selects a row until another is chosen. If it has no mark, Python draws the plots with one.
   * @param {string} row
   */
  hold(row) {
    this.held = true;
    this.select(row);
    const [group] = this.groups();
    const lacksMark = group && !marksIn(group).some((mark) => mark.row === row);
    if (lacksMark && this.#widget.value("found") !== row) this.#widget.change({ found: row });
  }

  /** Selects nothing, and takes away any mark that was drawn for the selection alone. */
  clear() {
    this.select("");
    if (this.#widget.value("found")) this.#widget.change({ found: "" });
  }

  /**
   * Moves the selection along one plot's marks, which are taken from left to right.
   * @param {HTMLElement | undefined} group
   * @param {number} steps
   */
  move(group, steps) {
    if (!group) return;
    const marks = marksIn(group).sort((a, b) => a.x - b.x);
    const index = marks.findIndex(({ row }) => row === this.row);
    const next = marks[clamp(index + steps, 0, marks.length - 1)];
    if (next) this.hold(next.row);
  }

  /**
   * Selects the row that is nearest to a pointer, if one is within its reach.
   * A press holds that row, and a press away from every mark lets go.
   * @param {PointerEvent} event
   */
  selectNearest(event) {
    const isPress = event.type === "pointerdown";
    if (this.held && !isPress) return;
    const group = this.groupAt(event);
    const toScreen = group?.closest("svg")?.getScreenCTM();
    if (!group || !toScreen) return;
    const pointer = new DOMPoint(event.clientX, event.clientY).matrixTransform(toScreen.inverse());
    const pixelsPerUnit = toScreen.a;
    let best = "";
    let bestDistance = reachOf(event) / pixelsPerUnit;
    for (const { row, x, y } of marksIn(group)) {
      const distance = Math.hypot(x - pointer.x, y - pointer.y);
      if (distance < bestDistance) {
        best = row;
        bestDistance = distance;
      }
    }
    if (isPress) this.held = Boolean(best);
    if (best && best !== this.row) this.select(best);
  }
}

/** @param {Widget} widget */
export function wireRows(widget) {
  const { root } = widget;
  const box = one(root, "[data-part=row]");
  const readout = one(root, "[data-slot=row]");
  if (!box || !readout) return;
  const selection = new RowSelection(widget, box, readout);

  root.addEventListener("pointermove", (event) => selection.selectNearest(event));
  root.addEventListener("pointerdown", (event) => selection.selectNearest(event));
  root.addEventListener("focusin", (event) => {
    const byKeyboard = target(event, ":focus-visible");
    if (!selection.row && byKeyboard) selection.move(selection.groupAt(event), 1);
  });
  root.addEventListener("keydown", (event) => {
    const steps = KEY_STEPS[event.key];
    if (!steps) return;
    const group = selection.groupAt(event);
    if (!group) return;
    event.preventDefault();
    selection.move(group, steps);
  });
  root.addEventListener("click", (event) => {
    const row = target(event, "[data-row]")?.dataset.row;
    if (!row) return;
    selection.hold(row);
    // Only the side scrolls to the readout, and not the page, so the button stays with its ring.
    const side = box.parentElement;
    side?.scrollBy(0, box.getBoundingClientRect().top - side.getBoundingClientRect().top);
  });
  onPress(root, "previous", () => selection.move(selection.groups()[0], -1));
  onPress(root, "next", () => selection.move(selection.groups()[0], 1));
  const search = one(box, "[data-search]") ? new RowSearch(widget, box, selection) : undefined;
  followWidget(widget, selection, search);
}

/**
 * Keeps the selection while only the view changes. Another fit may shuffle the rows, so clears it.
 * @param {Widget} widget
 * @param {RowSelection} selection
 * @param {RowSearch} [search]
 */
function followWidget(widget, selection, search) {
  const { schema } = widget;
  const fitSettings = Object.keys(schema).filter((name) => schema[name].role === "fit");
  let lastFit = "";
  let lastUpload = widget.upload;
  widget.addEventListener("change", () => {
    const fit = fitSettings.map((name) => widget.value(name)).join("\n");
    if (fit !== lastFit || widget.upload !== lastUpload) {
      if (selection.row) selection.select("");
      search?.outdate();
    }
    lastFit = fit;
    lastUpload = widget.upload;
    selection.drawRings();
  });
  widget.addEventListener("shown", () => {
    if (selection.held) selection.hold(selection.row);
    else if (selection.row) selection.select(selection.row);
    search?.resume();
  });
}
