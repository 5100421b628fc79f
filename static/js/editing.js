/** Hands on the data. Each action adds an entry to `edits`: see widget/comparison/edits.py. */

import { all, nearest, one, onPress, target } from "./dom.js";

/** @import { Widget } from "./widget.js" */

/** @type {Record<string, number[]>} */
const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };
const NUDGE = 0.05;
const MOST_UNDOS = 200;

/** @param {Widget} widget */
export function wireEditing(widget) {
  const { root } = widget;
  const plot = one(root, ".layers");
  if (!plot || !one(root, ".panel[data-part=edit]")) return;
  /** @type {State[]} */
  const undos = [];
  /** @type {{number: string, before: string, moved: boolean} | null} */
  let drag = null;

  const handles = () => all(plot, "[data-handle]");
  const chosen = () => one(plot, "[data-key=handle]");
  const spell = (/** @type {number[]} */ at) => at.map((v) => v.toFixed(3)).join(",");

  function remember() {
    const names = ["dataset", "seed", "edits"];
    undos.push(Object.fromEntries(names.map((name) => [name, widget.value(name)])));
    if (undos.length > MOST_UNDOS) undos.shift();
  }

  /** @param {string | undefined} number @param {string} at Empty removes it. @param {State} more */
  function edit(number, at, more = {}) {
    if (!number) return;
    remember();
    widget.change({ edits: `${widget.value("edits")};${number}:${at}`, ...more });
  }

  /** @param {number[]} at */
  function add(at) {
    const first = Number(one(root, "[data-first-added]")?.dataset.firstAdded);
    const taken = [...widget.value("edits").matchAll(/(\d+):/g)].map((found) => Number(found[1]));
    const point = String(handles().length + 1);
    if (first) edit(String(Math.max(first - 1, ...taken) + 1), spell(at), { point });
  }

  function undo() {
    const earlier = undos.pop();
    if (earlier) widget.open({ ...widget.state, ...earlier });
  }

  /** Where the pointer is, in the data's coordinates. @param {PointerEvent} event */
  const under = ({ clientX, clientY }) => {
    const { left, right, top, bottom } = (one(plot, ".ground") ?? plot).getBoundingClientRect();
    const [x, y] = [
      Math.min(right, Math.max(left, clientX)),
      Math.min(bottom, Math.max(top, clientY)),
    ];
    const space = /** @type {SVGGElement} */ (plot.querySelector("[data-space]"));
    const at = new DOMPoint(x, y).matrixTransform(space.getScreenCTM()?.inverse());
    return [at.x, at.y];
  };

  plot.addEventListener("pointerdown", (event) => {
    if (!handles().length || event.button) return;
    const handle = nearest(handles(), event);
    if (!handle) return add(under(event));
    drag = {
      number: handle.getAttribute("data-number") ?? "",
      before: widget.value("edits"),
      moved: false,
    };
    plot.setPointerCapture(event.pointerId);
    widget.change({ point: handle.getAttribute("data-handle") ?? "" });
  });
  plot.addEventListener("pointermove", (event) => {
    if (!drag) return;
    if (!drag.moved) remember();
    drag.moved = true;
    widget.change({ edits: `${drag.before};${drag.number}:${spell(under(event))}` });
  });
  plot.addEventListener("lostpointercapture", () => {
    drag = null;
  });

  root.addEventListener("keydown", (event) => {
    const handle = target(event, "[data-handle]");
    const undoing = event.key === "z" && (event.ctrlKey || event.metaKey);
    if (undoing && handles().length && !target(event, "input[type=number], textarea")) undo();
    else if (handle && event.key in NUDGES) {
      const at = (handle.dataset.at ?? "").split(",");
      // Kept on the handle, so that presses add up before the next drawing has come.
      handle.dataset.at = spell(NUDGES[event.key].map((way, i) => Number(at[i]) + way * NUDGE));
      edit(handle.dataset.number, handle.dataset.at);
    } else if (handle && ["Delete", "Backspace"].includes(event.key))
      edit(handle.dataset.number, "");
    else return;
    event.preventDefault();
  });
  const fields = all(root, "input[name^=point_]");
  for (const field of fields) {
    field.onchange = () =>
      edit(chosen()?.dataset.number, spell(fields.map((f) => Number(f.value))));
  }
  onPress(root, "add", () => add([0, 0]));
  onPress(root, "remove", () => edit(chosen()?.dataset.number, ""));
  onPress(root, "undo", undo);
  onPress(root, "restore", () => {
    remember();
    widget.change({ edits: "" });
  });
}
