/** Requests to Python for anything but a drawing, such as a download or the row under a pointer. */

import { isFinal } from "../backend/backend.js";
import { cacheKey, only } from "./settings.js";
import { fillSlots } from "./slots.js";

/** @import { OnReply } from "../backend/backend.js" */
/** @import { Widget } from "./widget.js" */

/** One widget's actions. A change of settings cancels a drawing, but never an action. */
export class Actions {
  /** @type {Set<number>} The ids of those that the reader is waiting for */
  pending = new Set();
  /** @type {Map<string, (() => void) | null>} For each running `inspect`, the call to follow it */
  #inspections = new Map();
  #widget;

  /** @param {Widget} widget */
  constructor(widget) {
    this.#widget = widget;
  }

  /**
   * Runs an action on the settings as they are now, and shows its progress and any problem.
   * @param {string} action
   * @param {State} values
   * @returns {Promise<Answer | null>} Null if it failed
   */
  run(action, values = {}) {
    const { root, status, asked } = this.#widget;
    return new Promise((resolve) => {
      const id = this.#ask(action, values, asked, (reply) => {
        if (reply.type === "preview") return;
        if (reply.type === "need" || reply.type === "progress") {
          status.showProgress(reply);
          return;
        }
        this.pending.delete(id);
        if (reply.type === "answer") fillSlots(root, reply.slots ?? {});
        else if (reply.type !== "result") status.report(status.explain(reply));
        resolve(reply.type === "answer" ? reply : null);
        status.update();
      });
      this.pending.add(id);
      status.update();
    });
  }

  /**
   * Asks quietly about the drawing on show, as when a pointer moves over it.
   * One call of each action runs at a time. Of the calls that must wait, only the last is made.
   * @param {string} action
   * @param {State} values
   * @param {() => boolean} isStillWanted Called when the answer comes, to decide if it is shown.
   */
  inspect(action, values, isStillWanted = () => true) {
    const widget = this.#widget;
    if (this.#inspections.has(action)) {
      this.#inspections.set(action, () => this.inspect(action, values, isStillWanted));
      return;
    }
    if (widget.waiting) return;
    const { shown } = widget;
    this.#inspections.set(action, null);
    this.#ask(action, values, shown, (reply) => {
      if (!isFinal(reply)) return;
      const isCurrent = widget.shown === shown && !widget.preview && isStillWanted();
      if (reply.type === "answer" && isCurrent) fillSlots(widget.root, reply.slots ?? {});
      const next = this.#inspections.get(action);
      this.#inspections.delete(action);
      next?.();
    });
  }

  /** Has each pending action end early. */
  stop() {
    for (const id of this.pending) this.#widget.host.backend.stop(id);
  }

  /** Forgets every action, once the widget's channel is closed and none will be answered. */
  clear() {
    this.pending.clear();
    this.#inspections.clear();
  }

  /**
   * @param {string} action
   * @param {State} values
   * @param {Asked} subject
   * @param {OnReply} onReply
   */
  #ask(action, values, subject, onReply) {
    const { host, channel, figure, schema } = this.#widget;
    host.backend.start();
    // The cache key leaves out a 3-D chart's angles, but an export shows the chart as it is turned.
    const angles = only(subject.state, (name) => schema[name]?.role === "pose");
    const state = { ...cacheKey(schema, subject.state), ...angles };
    return host.backend.ask({ channel, figure, state, action, values }, subject.upload, onReply);
  }
}
