/** Pointing at a mark, or stepping through them, rings its row in every plot and reads it out. */

import { all, one, onPress, reachOf, target } from "../figure/dom.js";
import { fillSlots } from "../figure/slots.js";

const RING = "m-7 0a7 7 0 1 0 14 0a7 7 0 1 0-14 0";

/** The rows of one plot, as `places` in pointing.py gives them. @param {HTMLElement} group */
function spotsIn(group) {
  const places = (group.firstElementChild?.getAttribute("d") ?? "").split("M").slice(1);
  return (group.dataset.rows ?? "").split(" ").map((row, i) => {
    const [x, y] = places[i].split(/[ ,]/).map(Number);
    return { row, x, y };
  });
}

/** @param {import("../figure/widget.js").Widget} widget */
export function wireRows(widget) {
  const { root } = widget;
  const box = one(root, "[data-part=row]");
  const reading = one(root, "[data-slot=row]");
  if (!box || !reading) return;
  let lit = "";
  const groups = () => (box.hidden ? [] : all(root, "[data-rows]"));

  function ring() {
    for (const [i, group] of groups().entries()) {
      const spot = lit && spotsIn(group).find(({ row }) => row === lit);
      group.lastElementChild?.setAttribute("d", spot ? `M${spot.x} ${spot.y}${RING}` : "");
      const plot = group.closest(".graph");
      plot?.setAttribute("tabindex", "0");
      plot?.setAttribute("data-key", `plot-${i}`);
    }
  }

  /** @param {string} row */
  const light = (row) => {
    lit = row;
    ring();
    reading.classList.toggle("outdated", Boolean(row));
    if (!row) return fillSlots(root, { row: "" });
    widget.actions.peek("row", { index: row }, () => {
      if (lit === row) reading.classList.remove("outdated");
      return lit === row;
    });
  };

  /** From left to right. @param {HTMLElement | null} group @param {number} by */
  function step(group, by) {
    const spots = group ? spotsIn(group) : [];
    const at = spots.sort((a, b) => a.x - b.x).findIndex(({ row }) => row === lit);
    const next = spots[Math.max(0, Math.min(spots.length - 1, at + by))];
    if (next) light(next.row);
  }

  /** @param {Event} event */
  function groupAt(event) {
    const plot = target(event, ".graph");
    return groups().find((group) => plot?.contains(group)) ?? null;
  }

  /** @param {PointerEvent} event */
  function point(event) {
    const group = groupAt(event);
    const matrix = group?.closest("svg")?.getScreenCTM();
    if (!group || !matrix) return;
    const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(matrix.inverse());
    let [best, reach] = [lit, reachOf(event) / matrix.a];
    for (const { row, x, y } of spotsIn(group)) {
      const gap = Math.hypot(x - at.x, y - at.y);
      if (gap < reach) [best, reach] = [row, gap];
    }
    if (best !== lit) light(best);
  }

  root.addEventListener("pointermove", point);
  root.addEventListener("pointerdown", point);
  root.addEventListener("focusin", (event) => {
    if (!lit && target(event, ":focus-visible")) step(groupAt(event), 1);
  });
  root.addEventListener("keydown", (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[event.key];
    if (!by || !groupAt(event)) return;
    event.preventDefault();
    step(groupAt(event), by);
  });
  root.addEventListener("click", (event) => {
    const row = target(event, "[data-row]")?.dataset.row;
    if (!row) return;
    light(row);
    box.scrollIntoView({ block: "nearest" });
  });
  onPress(root, "previous", () => step(groups()[0], -1));
  onPress(root, "next", () => step(groups()[0], 1));

  // Another fit may shuffle the rows, so a row is kept only while the view alone changes.
  let fit = "";
  let upload = widget.upload;
  widget.addEventListener("change", () => {
    const fitting = Object.keys(widget.schema).filter((n) => widget.schema[n].role === "fit");
    const now = fitting.map((name) => widget.value(name)).join("\n");
    if (lit && (now !== fit || upload !== widget.upload)) light("");
    [fit, upload] = [now, widget.upload];
    ring();
  });
  widget.addEventListener("shown", () => lit && light(lit));
}
