/** Tells the reader what is happening: progress, where a result came from, and what went wrong. */

import { all, one, onPress, setText } from "./dom.js";

/** @import { Widget } from "./widget.js" */

const GRACE_MS = 80;

const megabytes = (/** @type {number} */ bytes) => (bytes / 1e6).toFixed(1);

export class Status {
  /** @type {string[]} */
  #problems = [];
  /** @type {(() => void) | undefined} */
  #retry;
  /** @type {number | undefined} */
  #progress;
  #aboutTable = false;
  #reading = false;
  #timer = 0;
  #widget;

  /** @param {Widget} widget */
  constructor(widget) {
    this.#widget = widget;
    const { python } = widget.site;
    onPress(widget.root, "stop", () => python.order("stop", widget.channel));
    onPress(widget.root, "retry", () =>
      python.status === "failed" ? python.retry() : this.#retry?.(),
    );
  }

  /** Python's status has changed. */
  handleEvent() {
    this.update();
  }

  /** The settings have changed, so what was said of the old ones no longer holds. */
  forget() {
    this.#problems = [];
    this.#retry = this.#progress = undefined;
  }

  /** @param {number} progress @param {boolean} reading Whether the work is reading a file */
  working(progress, reading = false) {
    this.#reading = reading;
    this.#progress = progress;
    this.update();
  }

  /** @param {Drawing} drawing @param {Source} source */
  done({ train_ms, problems }, source) {
    const { dataset } = this.#widget.root;
    dataset.source = source;
    if (source === "live" && train_ms !== null) dataset.trainMs = train_ms.toFixed(1);
    else delete dataset.trainMs;
    this.#progress = undefined;
    this.report(problems);
  }

  /** @param {string[]} problems @param {() => void} [retry] */
  report(problems, retry, aboutTable = false) {
    this.#aboutTable = aboutTable;
    this.#problems = problems;
    this.#retry = retry;
    this.update();
    if (aboutTable) one(this.#widget.root, "[data-chooser]")?.scrollIntoView({ block: "nearest" });
    if (aboutTable) one(this.#widget.root, ".problems")?.scrollIntoView({ block: "nearest" });
  }

  /** @param {Failure | undefined} failure */
  explain(failure) {
    return failure ? this.#widget.site.say(`status.${failure.reason}`, failure) : "";
  }

  /** Old numbers fade, though not so soon that a quick answer makes them flicker. */
  #fade(/** @type {boolean} */ busy, /** @type {boolean} */ ready) {
    const { classList } = this.#widget.root;
    if (busy && ready) {
      this.#timer ||= setTimeout(() => classList.add("stale"), GRACE_MS);
    } else {
      clearTimeout(this.#timer);
      this.#timer = 0;
      classList.toggle("stale", busy);
    }
  }

  update() {
    const { root, site, busy } = this.#widget;
    const { status, loaded, total, failure } = site.python;
    const { source, trainMs } = root.dataset;
    const failed = status === "failed";
    root.dataset.python = status;
    root.ariaBusy = String(busy);
    this.#fade(busy, status === "ready");
    root.classList.toggle("waiting", this.#widget.draft?.upload === this.#widget.upload);

    const fatal = failed ? [site.say("status.failed", { reason: this.explain(failure) })] : [];
    const beside = this.#aboutTable && one(root, ".panel:not([hidden]) [data-beside]");
    const [box, home] = [one(root, ".problems"), beside || root];
    if (box && box.parentElement !== home) home.prepend(box);
    setText(one(root, "[data-problems]"), [...fatal, ...this.#problems].join("\n"));

    let share = busy && status === "ready" ? this.#progress : undefined;
    let activity =
      share === undefined ? "" : site.say(this.#reading ? "status.reading" : "status.working");
    if (status === "starting" && (total || busy)) {
      share = total && loaded / total;
      const sizes = { done: megabytes(loaded), total: megabytes(total) };
      activity = site.say(loaded < total ? "status.loading" : "status.starting", sizes);
      if (busy) activity += ` ${site.say("status.waiting")}`;
    }
    const ms = Math.round(Number(trainMs));
    const origin = site.say(trainMs ? "status.trained" : `status.${source}`, { ms });
    setText(one(root, "[data-activity]"), activity);
    setText(one(root, "[data-part=source]"), activity || failed ? "" : origin);
    one(root, "progress")?.setAttribute("value", String(share ?? 0));

    const showing = {
      progress: share !== undefined,
      "[data-do=stop]": share !== undefined && status === "ready",
      "[data-do=retry]": failed || Boolean(this.#retry),
    };
    for (const [selector, shown] of Object.entries(showing)) {
      for (const element of all(root, selector)) element.hidden = !shown;
    }
  }
}
