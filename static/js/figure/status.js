/** Tells the reader what is happening: progress, where a result came from, and what went wrong. */

import { one, onPress, setText } from "./dom.js";

/** @import { Widget } from "./widget.js" */

const megabytes = (/** @type {number} */ bytes) => (bytes / 1e6).toFixed(1);

export class Status {
  /** @type {string[]} */
  #problems = [];
  /** @type {(() => void) | undefined} */
  #retry;
  /** @type {Need | Progress | undefined} */
  #news;
  #aboutTable = false;
  #widget;

  /** @param {Widget} widget */
  constructor(widget) {
    this.#widget = widget;
    const { root, host } = widget;
    onPress(root, "stop", () => widget.stop());
    onPress(root, "retry", () =>
      host.backend.status === "failed" ? host.backend.retry() : this.#retry?.(),
    );
  }

  /** The backend's status has changed. */
  handleEvent() {
    this.update();
  }

  /** What was said of the old settings no longer holds. @param {string[]} problems */
  forget(problems = []) {
    this.#problems = problems;
    this.#retry = this.#news = undefined;
    this.#aboutTable = false;
  }

  /** @param {Reply} news */
  hear(news) {
    this.#news = news.type === "need" || news.type === "progress" ? news : undefined;
    if (this.#news && parent !== window) this.#lift();
    this.update();
  }

  /** @param {string} problem @param {() => void} [retry] @param {boolean} aboutTable */
  report(problem, retry, aboutTable = false) {
    this.#problems = [problem];
    this.#retry = retry;
    this.#aboutTable = aboutTable;
    this.update();
    for (const part of aboutTable ? ["[data-chooser]", ".problems"] : []) {
      one(this.#widget.root, part)?.scrollIntoView({ block: "nearest" });
    }
  }

  /** @param {Refusal | Failure | undefined} reply */
  explain(reply) {
    if (reply?.type !== "failure") return reply?.text ?? "";
    return this.#widget.host.say(`status.${reply.reason}`, reply);
  }

  /** A frame as tall as its content never scrolls, so the line is raised to the part in view. */
  #lift() {
    const { root } = this.#widget;
    const observer = new IntersectionObserver(([{ intersectionRect, isIntersecting }]) => {
      const below = isIntersecting ? innerHeight - intersectionRect.bottom : 0;
      root.style.setProperty("--lift", `${below}px`);
      observer.disconnect();
    });
    observer.observe(root);
  }

  update() {
    const { root, host, waiting, actions, shown, draft, upload } = this.#widget;
    const { status, failure } = host.backend;
    const busy = waiting || actions.open.size > 0;
    if (!busy) this.#news = undefined;
    const { train_ms: ms, outcome } = shown.drawing;
    Object.assign(root.dataset, { python: status, source: shown.source, outcome });
    if (shown.source === "live" && ms !== null) root.dataset.trainMs = ms.toFixed(1);
    else delete root.dataset.trainMs;
    root.ariaBusy = String(busy);
    root.classList.toggle("stale", waiting || draft?.upload === upload);

    const failed = status === "failed";
    const beside = !failed && this.#aboutTable && one(root, ".panel:not([hidden]) [data-beside]");
    const [box, home] = [one(root, ".problems"), beside || root];
    if (box && box.parentElement !== home) home.prepend(box);
    const fatal = failed ? [host.say("status.failed", { reason: this.explain(failure) })] : [];
    setText(one(root, "[data-problems]"), [...fatal, ...this.#problems].join("\n"));

    const { text, share } = this.#activity(busy);
    const origin = host.say(root.dataset.trainMs ? "status.trained" : `status.${shown.source}`, {
      ms: Math.round(ms ?? 0),
    });
    setText(one(root, "[data-activity]"), text);
    setText(one(root, "[data-part=source]"), text || failed || waiting ? "" : origin);
    if (share === undefined) one(root, "progress")?.removeAttribute("value");
    else one(root, "progress")?.setAttribute("value", String(share));
    root.classList.toggle("working", busy && Boolean(text));
    this.#reveal("progress", Boolean(text));
    this.#reveal("[data-do=stop]", this.#news?.type === "progress" && status === "ready");
    this.#reveal("[data-do=retry]", failed || Boolean(this.#retry));
  }

  /** @param {boolean} busy @returns {{text: string, share?: number}} */
  #activity(busy) {
    const { host } = this.#widget;
    const { status, loaded, total } = host.backend;
    if (status === "starting" && (total || busy)) {
      const sizes = { done: megabytes(loaded), total: megabytes(total) };
      const text = host.say(loaded < total ? "status.loading" : "status.starting", sizes);
      return {
        text: busy ? `${text} ${host.say("status.waiting")}` : text,
        share: total && loaded / total,
      };
    }
    if (status !== "ready" || !this.#news) return { text: "" };
    if (this.#news.type === "need") return { text: host.say("status.fetching") };
    return { text: this.#news.text, share: this.#news.done };
  }

  /** A button that goes away hands its focus to the widget. @param {string} selector @param {boolean} shown */
  #reveal(selector, shown) {
    const { root } = this.#widget;
    const element = one(root, selector);
    if (!element || element.hidden !== shown) return;
    const { activeElement } = /** @type {Document | ShadowRoot} */ (root.getRootNode());
    if (element === activeElement) root.focus({ preventScroll: true });
    element.hidden = !shown;
  }
}
