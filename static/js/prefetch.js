/** While Python is idle, works out the stops next to the sliders' present ones. */

import { all } from "./dom.js";
import { keyOf } from "./settings.js";

/** @import { Site } from "./site.js" */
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
  /** @type {Question | undefined} */
  #running;
  #id = 0;
  #timer = 0;
  #site;

  /** @param {Site} site */
  constructor(site) {
    this.#site = site;
    site.python.listeners.set("idle", ({ id, figure, state }, { result, error, failure }) => {
      if (result?.keep) site.results.put(figure, state, result);
      if (id !== this.#running?.id || !(result || error || failure)) return;
      this.#running = undefined;
      this.#next();
    });
  }

  /** Replaces any earlier plan, once the result that prompted it has been drawn. */
  plan(/** @type {Widget} */ widget) {
    this.#widget = widget;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#begin(widget), FRAME_MS);
  }

  /** @param {Widget} widget */
  #begin(widget) {
    const sliders = all(widget.root, "input[data-prefetch]").filter((s) => !s.closest("[hidden]"));
    sliders.sort((a, b) => Number(b.name === widget.inUse) - Number(a.name === widget.inUse));
    this.#queue = sliders.flatMap((slider) =>
      (slider.name === widget.inUse ? IN_USE : OTHERS).map((stops) =>
        widget.essence({ ...widget.state, [slider.name]: neighbour(slider, stops) }),
      ),
    );
    // A job that is half done and still wanted goes on.
    const running = this.#running && keyOf(this.#running.state);
    if (!this.#queue.some((state) => keyOf(state) === running)) this.#next();
  }

  /** @param {Widget} widget */
  cancel(widget) {
    if (widget !== this.#widget) return;
    clearTimeout(this.#timer);
    this.#queue = [];
    this.#next();
  }

  #next() {
    const { python, results } = this.#site;
    const figure = this.#widget?.figure ?? "";
    this.#queue = this.#queue.filter((state) => !results.get(figure, state));
    const state = this.#queue.shift();
    this.#running = state && { channel: "idle", id: ++this.#id, figure, state };
    if (this.#running) python.ask(this.#running);
    else python.order("cancel", "idle");
  }
}
