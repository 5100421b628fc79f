/** Hands on the data. Each action adds an entry to `edits`: see widget/comparison/edits.py. */

import { all, nearest, one, onPress, target } from "../figure/dom.js";

/** @type {Record<string, number[]>} */
const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };
const NUDGE = 0.05;
const MOST_UNDOS = 200;
const STILL = 6; // A press that moves fewer pixels than this is no swipe or drag.

/** @param {import("../figure/widget.js").Widget} widget */
export function wireEditing(widget) {
  const { root } = widget;
  const [plot, panel] = [one(root, ".layers"), one(root, ".panel[data-part=edit]")];
  if (!plot || !panel) return;
  /** @type {State[]} */
  const undos = [];
  /** @type {{down: PointerEvent, number?: string, before: string, moved: boolean} | null} */
  let press = null;

  const handles = () => (panel.hidden ? [] : all(plot, "[data-handle]"));
  const spell = (/** @type {number[]} */ at) => at.map((v) => v.toFixed(3)).join(",");
  const entries = () =>
    widget
      .value("edits")
      .split(";")
      .map((entry) => entry.split(":"));

  /** From the settings first, since the drawing may be a few presses behind. */
  function placeOf(/** @type {string} */ number) {
    const edited = entries().findLast(([its]) => its === number)?.[1];
    const at = edited ?? one(plot ?? root, `[data-handle="${number}"]`)?.dataset.at;
    return at ? at.split(",").map(Number) : null;
  }

  function remember() {
    const names = ["dataset", "seed", "edits", "point"];
    undos.push(Object.fromEntries(names.map((name) => [name, widget.value(name)])));
    if (undos.length > MOST_UNDOS) undos.shift();
  }

  /** @param {string} point @param {string} at Empty removes it. */
  function edit(point, at) {
    remember();
    widget.change({ edits: `${widget.value("edits")};${point}:${at}`, point });
  }

  /** @param {number[]} at */
  function add(at) {
    const taken = entries().map(([number]) => Number(number));
    edit(
      String(Math.max(Number(one(root, "[data-added]")?.dataset.added) - 1, ...taken) + 1),
      spell(at),
    );
  }

  /** If the chosen point has just gone, the choice has passed to the next. */
  function remove() {
    const numbers = [
      ...handles().map(({ dataset }) => dataset.handle ?? ""),
      ...entries().map(([n]) => n),
    ];
    const left = numbers
      .filter((number) => number && placeOf(number))
      .map(Number)
      .sort((a, b) => a - b);
    const chosen = Number(widget.value("point"));
    edit(String(left.find((number) => number >= chosen) ?? left.at(-1) ?? chosen), "");
  }

  function undo() {
    const earlier = undos.pop();
    if (earlier) widget.open({ ...widget.state, ...earlier });
  }

  const ground = () => (one(plot, ".ground") ?? plot).getBoundingClientRect();

  /** Where the pointer is, in the data's coordinates. @param {PointerEvent} event */
  const under = ({ clientX, clientY }) => {
    const { left, right, top, bottom } = ground();
    const x = Math.min(right, Math.max(left, clientX));
    const y = Math.min(bottom, Math.max(top, clientY));
    const space = /** @type {SVGGElement} */ (plot.querySelector("[data-space]"));
    const at = new DOMPoint(x, y).matrixTransform(space.getScreenCTM()?.inverse());
    return [at.x, at.y];
  };

  /** The keyboard goes on from where the pointer left off. @param {Element | null} handle */
  const focus = (handle) => {
    if (!(handle instanceof SVGElement)) return;
    one(plot, "[data-key=handle]")?.removeAttribute("data-key");
    handle.dataset.key = "handle";
    handle.tabIndex = 0;
    handle.focus({ preventScroll: true });
  };

  plot.addEventListener("pointerdown", (down) => {
    if (!handles().length || down.button) return;
    const handle = nearest(handles(), down);
    const number = handle?.getAttribute("data-handle") ?? undefined;
    press = { down, number, before: widget.value("edits"), moved: false };
    if (!number) return;
    plot.setPointerCapture(down.pointerId);
    focus(handle);
    widget.change({ point: number });
  });
  // A press on a point is ours. Any other may be the start of a scroll.
  plot.addEventListener("touchstart", (event) => press?.number && event.preventDefault(), {
    passive: false,
  });
  plot.addEventListener("mousedown", (event) => press && event.preventDefault());
  plot.addEventListener("pointermove", (event) => {
    if (!press) return;
    const { clientX, clientY } = press.down;
    const far = Math.hypot(event.clientX - clientX, event.clientY - clientY);
    if (!press.moved && far < (press.number ? 1 : STILL)) return;
    if (press.number && !press.moved) remember();
    press.moved = true;
    if (press.number)
      widget.change({ edits: `${press.before};${press.number}:${spell(under(event))}` });
  });
  plot.addEventListener("pointerup", (event) => {
    const { left, right, top, bottom } = ground();
    const { clientX: x, clientY: y } = event;
    if (press && !press.number && !press.moved && x > left && x < right && y > top && y < bottom) {
      focus(one(plot, "[data-key=handle]"));
      add(under(event));
    }
    press = null;
  });
  plot.addEventListener("pointercancel", () => {
    press = null;
  });

  root.addEventListener("keydown", (event) => {
    const [handle, at] = [target(event, "[data-handle]"), placeOf(widget.value("point"))];
    const undoing = event.key === "z" && (event.ctrlKey || event.metaKey);
    if (undoing && !panel.hidden && !target(event, "input[type=number], textarea")) undo();
    else if (handle && at && event.key in NUDGES) {
      edit(widget.value("point"), spell(NUDGES[event.key].map((way, i) => at[i] + way * NUDGE)));
    } else if (handle && ["Delete", "Backspace"].includes(event.key)) remove();
    else return;
    event.preventDefault();
  });
  for (const [i, field] of all(root, "input[name^=point_]").entries()) {
    field.onchange = () => {
      const at = placeOf(widget.value("point"));
      if (at && field.value) edit(widget.value("point"), spell(at.with(i, Number(field.value))));
      else queueMicrotask(() => widget.announce());
    };
  }
  onPress(root, "add", () => add([0, 0]));
  onPress(root, "remove", remove);
  onPress(root, "undo", undo);
  onPress(root, "restore", () => {
    remember();
    widget.change({ edits: "" });
  });
}
