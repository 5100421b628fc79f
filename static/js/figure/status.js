/** Tells the reader what is happening: progress, where a result came from, and what went wrong. */

import { focusedElement, one, onPress, setText } from "./dom.js";
import { megabytes } from "./text.js";

/** @import { Widget } from "./widget.js" */

/** One widget's status line and problem box, and the state that its root carries for the styles. */
export class Status {
  /** @type {string[]} */
  #problems = [];
  /** Whether the problem is with the reader's table, and so belongs beside the chooser. */
  #aboutTable = false;
  /** @type {(() => void) | undefined} Repeats the request that failed. */
  #retry;
  /** @type {Need | Progress | undefined} What Python last said of its unfinished work */
  #progress;
  /** Whether the reader has dismissed the news that Python failed. Their next change repeats it. */
  #failureDismissed = false;
  #widget;

  /** @param {Widget} widget */
  constructor(widget) {
    this.#widget = widget;
    const { root, host } = widget;
    onPress(root, "stop", () => widget.stop());
    onPress(root, "retry", () => {
      if (host.backend.status === "failed") host.backend.retry();
      else this.#retry?.();
    });
    onPress(root, "dismiss", () => this.#dismiss());
  }

  /** Lets this object be the listener for changes in the backend's status. */
  handleEvent() {
    this.update();
  }

  /**
   * Drops all that was about the old settings.
   * @param {string[]} problems Those of the new settings
   */
  reset(problems = []) {
    this.#problems = problems;
    this.#aboutTable = false;
    this.#retry = undefined;
    this.#progress = undefined;
    this.#failureDismissed = false;
  }

  /** Takes the message away, and gives up any table that was refused. */
  #dismiss() {
    const widget = this.#widget;
    widget.root.focus({ preventScroll: true });
    if (widget.refused) widget.setState(widget.state);
    this.reset();
    this.#failureDismissed = widget.host.backend.status === "failed";
    this.update();
  }

  /**
   * Shows how far an unfinished request has come. A reply that does not say clears the line.
   * @param {Reply} reply
   */
  showProgress(reply) {
    this.#progress = reply.type === "need" || reply.type === "progress" ? reply : undefined;
    if (this.#progress && parent !== window) this.#liftIntoView();
    this.update();
  }

  /**
   * Shows a problem in place of any others.
   * @param {string} problem
   * @param {{retry?: () => void, aboutTable?: boolean}} options
   */
  report(problem, { retry, aboutTable = false } = {}) {
    this.#problems = [problem];
    this.#retry = retry;
    this.#aboutTable = aboutTable;
    this.update();
    if (aboutTable) {
      const { root } = this.#widget;
      one(root, "[data-chooser]")?.scrollIntoView({ block: "nearest" });
      one(root, ".problems")?.scrollIntoView({ block: "nearest" });
    }
  }

  /**
   * The sentence that says why a request gave no result.
   * @param {Refusal | Failure | undefined} reply
   */
  explain(reply) {
    if (!reply) return "";
    if (reply.type === "refusal") return reply.text;
    return this.#widget.host.translate(`status.${reply.reason}`, reply);
  }

  /** Brings all that is shown up to date with the widget and its backend. */
  update() {
    const { host, waiting, actions } = this.#widget;
    const { status } = host.backend;
    const busy = waiting || actions.pending.size > 0;
    const failed = status === "failed";
    if (!busy) this.#progress = undefined;
    this.#markRoot(busy, waiting);
    this.#showProblems(failed && !this.#failureDismissed);
    this.#showActivity(busy, !failed && !waiting);
    this.#setVisible("[data-do=stop]", this.#progress?.type === "progress" && status === "ready");
    this.#setVisible("[data-do=retry]", failed || Boolean(this.#retry));
  }

  /**
   * Puts the widget's state in its root's attributes.
   * @param {boolean} busy
   * @param {boolean} waiting
   */
  #markRoot(busy, waiting) {
    const { root, host, shown, refused, upload } = this.#widget;
    const { train_ms: trainMs, outcome } = shown.drawing;
    Object.assign(root.dataset, { python: host.backend.status, source: shown.source, outcome });
    if (shown.source === "live" && trainMs !== null) root.dataset.trainMs = trainMs.toFixed(1);
    else delete root.dataset.trainMs;
    root.ariaBusy = String(busy);
    root.classList.toggle("stale", waiting || refused?.upload === upload);
  }

  /** @param {boolean} failed Whether Python itself has failed. */
  #showProblems(failed) {
    const { root, host } = this.#widget;
    let holder = root;
    if (this.#aboutTable && !failed) {
      holder = one(root, ".panel:not([hidden]) [data-beside]") ?? root;
    }
    const box = one(root, ".problems");
    if (box && box.parentElement !== holder) holder.prepend(box);

    const lines = [...this.#problems];
    if (failed) {
      const reason = this.explain(host.backend.failure);
      lines.unshift(host.translate("status.failed", { reason }));
    }
    setText(one(root, "[data-problems]"), lines.join("\n"));
    this.#setVisible("[data-do=dismiss]", lines.length > 0);
  }

  /**
   * Shows what Python is doing, or else where the drawing came from.
   * @param {boolean} busy
   * @param {boolean} upToDate Whether the drawing is the one asked for, and Python has not failed.
   */
  #showActivity(busy, upToDate) {
    const { root } = this.#widget;
    const { text, fraction } = this.#activity(busy);
    setText(one(root, "[data-activity]"), text);
    setText(one(root, "[data-part=source]"), upToDate && !text ? this.#sourceText() : "");
    const bar = one(root, "progress");
    if (fraction === undefined) bar?.removeAttribute("value");
    else bar?.setAttribute("value", String(fraction));
    root.classList.toggle("working", busy && Boolean(text));
    this.#setVisible("progress", Boolean(text));
  }

  #sourceText() {
    const { root, host, shown } = this.#widget;
    const key = root.dataset.trainMs ? "status.trained" : `status.${shown.source}`;
    return host.translate(key, { ms: Math.round(shown.drawing.train_ms ?? 0) });
  }

  /**
   * What Python is doing, if anything, and how much of it is done, if that is known.
   * @param {boolean} busy
   * @returns {{text: string, fraction?: number}}
   */
  #activity(busy) {
    const { host } = this.#widget;
    const { status, loaded, total } = host.backend;
    if (status === "starting" && (total > 0 || busy)) {
      const sizes = { done: megabytes(loaded), total: megabytes(total) };
      const text = host.translate(loaded < total ? "status.loading" : "status.starting", sizes);
      return {
        text: busy ? `${text} ${host.translate("status.waiting")}` : text,
        fraction: total > 0 ? loaded / total : 0,
      };
    }
    if (status !== "ready" || !this.#progress) return { text: "" };
    if (this.#progress.type === "need") return { text: host.translate("status.fetching") };
    return { text: this.#progress.text, fraction: this.#progress.done };
  }

  /** Raises the line to the part in view, since a frame as tall as its content never scrolls. */
  #liftIntoView() {
    const { root } = this.#widget;
    const observer = new IntersectionObserver(([{ intersectionRect, isIntersecting }]) => {
      const below = isIntersecting ? innerHeight - intersectionRect.bottom : 0;
      root.style.setProperty("--lift", `${below}px`);
      observer.disconnect();
    });
    observer.observe(root);
  }

  /**
   * Shows or hides an element. A button that goes away hands its focus to the widget.
   * @param {string} selector
   * @param {boolean} visible
   */
  #setVisible(selector, visible) {
    const { root } = this.#widget;
    const element = one(root, selector);
    const hidden = !visible;
    if (!element || element.hidden === hidden) return;
    if (element === focusedElement(root)) root.focus({ preventScroll: true });
    element.hidden = hidden;
  }
}
