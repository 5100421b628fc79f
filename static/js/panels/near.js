/** Marks the selected row's true neighbours in each map, from lists that come with the drawing. */

import { all, one, setText } from "../figure/dom.js";

/**
 * @param {HTMLElement} root
 * @param {HTMLElement} group One plot's places of the rows
 * @param {{row: string, x: number, y: number}[]} marks Those places
 * @param {string} selected The row's index, or ""
 */
export function markNeighbours(root, group, marks, selected) {
  const lists = one(root, "[data-neighbours]");
  if (!lists) return;
  const index = Number(selected);
  const near = selected ? (lists.dataset.neighbours ?? "").split(",")[index].split(" ") : [];
  const dots = marks.filter(({ row }) => near.includes(row)).map(({ x, y }) => `M${x} ${y}h.01`);
  group.parentElement?.querySelector(".near")?.setAttribute("d", dots.join(""));
  lists.hidden = !selected;
  for (const count of all(lists, "[data-kept]")) {
    setText(count, (count.dataset.kept ?? "").split(" ")[index]);
  }
}
