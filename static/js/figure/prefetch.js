/** While Python is idle, works out the stops next to the sliders' present ones. */

import { all } from "./dom.js";
import { cacheKey, changed } from "./settings.js";

/** @import { Backend } from "../backend/backend.js" */
/** @import { Results } from "./results.js" */
/** @import { Widget } from "./widget.js" */

const IN_USE = [1, -1, 2, -2];
const OTHERS = [1, -1];
const FRAME_MS = 16;

/** @param {HTMLInputElement} slider @param {number} stops */
function neighbour(slider, stops) {
  const copy = /** @type {HTMLInputElement} */ (slider.cloneNode());
  copy.stepUp(stops);
  return copy.value;
}

export class Prefetch {
  /** @type {Widget | undefined} */
  #widget;
  /** @type {State[]} */
  #queue = [];
  #running = { id: 0, key: "" };
  #timer = 0;
  #backend;
  #results;

  /** @param {Backend} backend @param {Results} results */
  constructor(backend, results) {
    this.#backend = backend;
    this.#results = results;
  }

  /** Replaces any earlier plan, once the result that prompted it has been drawn. */
  plan(/** @type {Widget} */ widget) {
    this.#widget = widget;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#begin(widget), FRAME_MS);
  }

  /** @param {Widget} widget */
  #begin({ root, schema, state, inUse }) {
    const sliders = all(root, "input[data-prefetch]").filter((s) => !s.closest("[hidden]"));
    sliders.sort((a, b) => Number(b.name === inUse) - Number(a.name === inUse));
    this.#queue = sliders.flatMap((slider) =>
      (slider.name === inUse ? IN_USE : OTHERS).map((stops) =>
        cacheKey(schema, changed(schema, state, { [slider.name]: neighbour(slider, stops) })),
      ),
    );
    // A job that is half done and still wanted goes on.
    if (!this.#queue.some((each) => JSON.stringify(each) === this.#running.key)) this.#next();
  }

  /** @param {Widget} widget */
  cancel(widget) {
    if (widget !== this.#widget) return;
    clearTimeout(this.#timer);
    this.#queue = [];
    this.#next();
  }

  #next() {
    const figure = this.#widget?.figure ?? "";
    this.#backend.order("cancel", this.#running.id);
    this.#queue = this.#queue.filter((state) => !this.#results.get(figure, state));
    const state = this.#queue.shift();
    this.#running = { id: 0, key: JSON.stringify(state) ?? "" };
    if (!state) return;
    this.#running.id = this.#backend.ask({ channel: "idle", figure, state }, null, (reply) => {
      if (reply.type === "result" && reply.drawing.keep)
        this.#results.put(figure, state, reply.drawing);
      if (["result", "refusal", "failure"].includes(reply.type)) this.#next();
    });
  }
}
