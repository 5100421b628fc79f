/** While Python is idle, computes the drawings that are a step or two along each slider. */

import { all } from "./dom.js";
import { cacheKey, changed } from "./settings.js";

/** @import { Backend } from "../backend/backend.js" */
/** @import { Results } from "./results.js" */
/** @import { Widget } from "./widget.js" */

// The slider that was moved last is the likeliest to move next, so it is followed further.
const LAST_MOVED_STEPS = [1, -1, 2, -2];
const OTHER_STEPS = [1, -1];
const FRAME_MS = 16;

/**
 * The value that a slider would have after some steps.
 * @param {HTMLInputElement} slider
 * @param {number} steps
 */
function valueAfter(slider, steps) {
  const copy = /** @type {HTMLInputElement} */ (slider.cloneNode());
  copy.stepUp(steps);
  return copy.value;
}

/**
 * The cache keys of the settings next to a widget's present ones, the likeliest first.
 * @param {Widget} widget
 */
function neighbours({ root, schema, state, lastChanged }) {
  const sliders = all(root, "input[data-prefetch]").filter((slider) => !slider.closest("[hidden]"));
  const lastMoved = sliders.filter((slider) => slider.name === lastChanged);
  const others = sliders.filter((slider) => slider.name !== lastChanged);
  /**
   * @param {HTMLInputElement} slider
   * @param {number} steps
   */
  const keyAfter = (slider, steps) =>
    cacheKey(schema, changed(schema, state, { [slider.name]: valueAfter(slider, steps) }));
  return [
    ...lastMoved.flatMap((slider) => LAST_MOVED_STEPS.map((steps) => keyAfter(slider, steps))),
    ...others.flatMap((slider) => OTHER_STEPS.map((steps) => keyAfter(slider, steps))),
  ];
}

/** Fills the cache for one widget at a time, with one request at a time. */
export class Prefetch {
  /** @type {Widget | undefined} */
  #widget;
  /** @type {State[]} */
  #queue = [];
  /** The running request, and its settings as JSON */
  #running = { id: 0, key: "" };
  #timer = 0;
  #backend;
  #results;

  /**
   * @param {Backend} backend
   * @param {Results} results
   */
  constructor(backend, results) {
    this.#backend = backend;
    this.#results = results;
  }

  /**
   * Prefetches for this widget in place of any other, once its present drawing has been painted.
   * @param {Widget} widget
   */
  plan(widget) {
    this.#widget = widget;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#begin(widget), FRAME_MS);
  }

  /**
   * Stops prefetching, if it is for this widget.
   * @param {Widget} widget
   */
  cancel(widget) {
    if (widget !== this.#widget) return;
    clearTimeout(this.#timer);
    this.#queue = [];
    this.#requestNext();
  }

  /** @param {Widget} widget */
  #begin(widget) {
    this.#queue = neighbours(widget);
    const runningIsWanted = this.#queue.some((key) => JSON.stringify(key) === this.#running.key);
    if (!runningIsWanted) this.#requestNext();
  }

  /** Cancels any running request, and asks for the first in the queue that is not cached. */
  #requestNext() {
    const figure = this.#widget?.figure ?? "";
    this.#backend.cancel(this.#running.id);
    this.#running = { id: 0, key: "" };
    this.#queue = this.#queue.filter((state) => !this.#results.get(figure, state));
    const state = this.#queue.shift();
    if (!state) return;
    this.#running.key = JSON.stringify(state);
    this.#running.id = this.#backend.ask({ channel: "idle", figure, state }, null, (reply) => {
      if (reply.type === "result" && reply.drawing.keep) {
        this.#results.put(figure, state, reply.drawing);
      }
      if (["result", "refusal", "failure"].includes(reply.type)) this.#requestNext();
    });
  }
}
