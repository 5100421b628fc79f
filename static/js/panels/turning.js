/** Turns a chart of three dimensions. Python has placed every mark: see widget/draw/space.py. */

import { all, target } from "../figure/dom.js";

const PAIR = /-?[\d.]+,-?[\d.]+/g;
const DEGREES_PER_PIXEL = 0.5;

/** @type {WeakMap<Element, {xyz: number[], between: string[], view: string}>} */
const marks = new WeakMap();

/** @param {Element} mark @param {DOMMatrix} m @param {DOMRect} box @param {string} view */
function project(mark, m, { width, height }, view) {
  const known = marks.get(mark) ?? {
    xyz: (mark.getAttribute("data-xyz") ?? "").trim().split(" ").map(Number),
    between: (mark.getAttribute("d") ?? "").split(PAIR),
    view: "",
  };
  if (known.view === view) return;
  marks.set(mark, { ...known, view });
  let d = known.between[0];
  for (let i = 0; 3 * i < known.xyz.length; i++) {
    const seen = m.transformPoint({
      x: known.xyz[3 * i],
      y: known.xyz[3 * i + 1],
      z: known.xyz[3 * i + 2],
    });
    const [x, y] = [width / 2 + seen.x, height / 2 - seen.z];
    if (mark.tagName === "text") {
      mark.setAttribute("x", `${(100 * x) / width}%`);
      return mark.setAttribute("y", `${(100 * y) / height}%`);
    }
    d += `${x.toFixed(1)},${y.toFixed(1)}${known.between[i + 1]}`;
  }
  mark.setAttribute("d", d);
}

/** @param {import("../figure/widget.js").Widget} widget */
export function wireTurning(widget) {
  const { root, schema } = widget;
  if (!schema.turn) return;
  const angle = (/** @type {string} */ name) =>
    Number(Number.isNaN(Number(widget.value(name))) ? schema[name].default : widget.value(name));

  widget.addEventListener("change", () => {
    const canvas = /** @type {SVGSVGElement | null} */ (root.querySelector(".space-form > svg"));
    if (!canvas) return;
    const m = new DOMMatrix().rotate(angle("tilt"), 0, 0).rotate(0, 0, angle("turn"));
    for (const mark of all(root, "[data-xyz]")) project(mark, m, canvas.viewBox.baseVal, `${m}`);
  });

  root.addEventListener("pointerdown", (down) => {
    const holder = target(down, ".space-form")?.parentElement;
    if (!holder || down.button) return;
    const [turn, tilt] = [angle("turn"), angle("tilt")];
    holder.setPointerCapture(down.pointerId); // The chart itself is replaced during playback.
    holder.onpointermove = ({ clientX, clientY }) => {
      const [right, lower] = [clientX - down.clientX, clientY - down.clientY];
      const turned = Math.round(turn + right * DEGREES_PER_PIXEL);
      widget.change({
        turn: String(((turned % 360) + 360) % 360),
        tilt: String(Math.max(-90, Math.min(90, Math.round(tilt + lower * DEGREES_PER_PIXEL)))),
      });
    };
    holder.onlostpointercapture = () => {
      holder.onpointermove = null;
    };
  });
}
