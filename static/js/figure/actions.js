/** Things done once, such as downloads. Each is queued and answered, whatever happens meanwhile. */

import { cacheKey, only } from "./settings.js";
import { fillSlots } from "./slots.js";

/** @import { Widget } from "./widget.js" */

export class Actions {
  /** @type {Set<number>} The open ones, which the reader is waiting for */
  open = new Set();
  /** @type {Map<string, (() => void) | null>} Each open peek, and the one that will follow it */
  #peeks = new Map();
  #widget;

  /** @param {Widget} widget */
  constructor(widget) {
    this.#widget = widget;
  }

  /**
   * Acts on the settings as they are now.
   * @param {string} action @param {State} values @returns {Promise<Answer | null>} Null if it failed
   */
  do(action, values = {}) {
    const widget = this.#widget;
    const { asked } = widget;
    return new Promise((resolve) => {
      const id = this.#ask(action, values, asked, (reply) => {
        if (reply.type === "need" || reply.type === "progress") return widget.status.hear(reply);
        if (reply.type === "preview") return;
        this.open.delete(id);
        if (reply.type === "answer") fillSlots(widget.root, reply.slots ?? {});
        else if (reply.type !== "result") widget.status.report(widget.status.explain(reply));
        resolve(reply.type === "answer" ? reply : null);
        widget.status.update();
      });
      this.open.add(id);
      widget.status.update();
    });
  }

  /**
   * Looks into the drawing on show, as a pointer does. Of those that must wait, only the last counts.
   * @param {string} action @param {State} values @param {() => boolean} wanted When it is answered
   */
  peek(action, values, wanted = () => true) {
    const widget = this.#widget;
    if (this.#peeks.has(action))
      return void this.#peeks.set(action, () => this.peek(action, values, wanted));
    if (widget.waiting) return;
    const { shown } = widget;
    this.#peeks.set(action, null);
    this.#ask(action, values, shown, (reply) => {
      if (["need", "preview", "progress"].includes(reply.type)) return;
      const current = widget.shown === shown && !widget.preview && wanted();
      if (reply.type === "answer" && current) fillSlots(widget.root, reply.slots ?? {});
      const next = this.#peeks.get(action);
      this.#peeks.delete(action);
      next?.();
    });
  }

  stop() {
    for (const id of this.open) this.#widget.host.backend.order("stop", id);
  }

  forget() {
    this.open.clear();
    this.#peeks.clear();
  }

  /** @param {string} action @param {State} values @param {Asked} on @param {(reply: Reply) => void} hear */
  #ask(action, values, { state, upload }, hear) {
    const { host, channel, figure, schema } = this.#widget;
    host.backend.start();
    const pose = only(state, (name) => schema[name]?.role === "pose");
    const question = {
      channel,
      figure,
      state: { ...cacheKey(schema, state), ...pose },
      action,
      values,
    };
    return host.backend.ask(question, upload, hear);
  }
}
