/** Runs students' code, one job at a time. Its worker starts on the first, and Stop discards it. */

import { makeWorker } from "../backend/pyodide.js";

const LONG_MS = 4000; // A run that lasts longer may be an endless loop.

/**
 * @typedef {object} Turn
 * @property {LabJob | CoreJob} job
 * @property {string} title What it is called by a job that waits behind it
 * @property {number} seconds The time that each of its tries may take, or 0 for no limit
 * @property {(news: RunNews) => void} onNews
 */

export class Runner {
  /** @type {Turn[]} The first is running, or will once the worker is ready. */
  #queue = [];
  /** @type {Worker | undefined} */
  #worker;
  #ready = false;
  #reload = false;
  /** @type {RunResult | undefined} What has come of the first turn so far */
  #previous;
  #began = 0;
  #isLong = false;
  #limitTimer = 0;
  #longTimer = 0;
  #files;

  /** @param {Record<string, Asset>} files */
  constructor(files) {
    this.#files = files;
  }

  /**
   * Queues a turn. Its last news is "done", "cancelled" or a failure.
   * @param {Turn} turn
   * @returns {() => void} Cancels it
   */
  run(turn) {
    this.#queue.push(turn);
    if (this.#queue.length === 1) this.#next();
    else if (this.#isLong) this.#warn();
    return () => this.#cancel(turn);
  }

  /** @param {Turn} turn */
  #cancel(turn) {
    if (turn === this.#queue[0]) {
      this.#discardWorker();
      this.#finish({ type: "cancelled" });
    } else if (this.#queue.includes(turn)) {
      this.#queue = this.#queue.filter((other) => other !== turn);
      turn.onNews({ type: "cancelled" });
    }
  }

  /** Starts the first turn's next try, or the worker that it needs. */
  #next() {
    const [turn] = this.#queue;
    if (!turn) return;
    if (!this.#ready) {
      this.#startWorker();
      return;
    }
    if (!this.#previous) {
      turn.onNews({ type: "ready" });
      this.#longTimer = setTimeout(() => this.#warn(), LONG_MS);
    }
    this.#began = performance.now();
    if (turn.seconds) this.#limitTimer = setTimeout(() => this.#kill("time"), 1000 * turn.seconds);
    this.#worker?.postMessage({ ...turn.job, previous: this.#previous });
  }

  #startWorker() {
    const { url, name } = this.#files["lab-worker"];
    this.#worker = makeWorker(url);
    this.#worker.onmessage = ({ data }) => this.#receive(data);
    this.#worker.onerror = () => this.#receive({ type: "failure", reason: "missing", file: name });
    this.#worker.postMessage({ files: this.#files, reload: this.#reload });
  }

  #discardWorker() {
    if (this.#worker) this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker?.terminate();
    this.#ready = false;
  }

  /** Tells the running turn that it is long, and the others what they are waiting for. */
  #warn() {
    this.#isLong = true;
    const [running, ...waiting] = this.#queue;
    running.onNews({ type: "long" });
    const stop = () => this.#cancel(running);
    for (const turn of waiting) turn.onNews({ type: "behind", title: running.title, stop });
  }

  /** @param {FromLab} message */
  #receive(message) {
    if (message.type === "ready") {
      this.#ready = true;
      this.#reload = false;
      this.#next();
    } else if (message.type === "done") {
      if (message.spent) this.#discardWorker();
      this.#endTry(message.result);
    } else if (message.type !== "failure") {
      this.#queue[0]?.onNews(message);
    } else if (this.#ready) {
      this.#kill("crashed");
    } else {
      this.#failToStart(message);
    }
  }

  /**
   * Ends a try that will give no result.
   * @param {string} reason
   */
  #kill(reason) {
    this.#discardWorker();
    const nothing = { message: "", plots: [], uses: [], repair: "", untried: [] };
    const tries = (this.#previous?.tries ?? 0) + 1;
    const final = "core" in this.#queue[0].job; // For an exercise, the harness decides.
    this.#endTry({ state: "stopped", reason, ...nothing, tries, final });
  }

  /**
   * Goes on to the next try until the result is final, as widget/lab/sandbox.py does.
   * @param {RunResult} result
   */
  #endTry(result) {
    clearTimeout(this.#limitTimer);
    if (result.final) {
      this.#finish({ type: "done", result, seconds: (performance.now() - this.#began) / 1000 });
    } else {
      this.#previous = result;
      this.#next();
    }
  }

  /** @param {Failure} failure */
  #failToStart(failure) {
    this.#discardWorker();
    this.#reload = true;
    const waiting = this.#queue.splice(1);
    this.#finish(failure);
    for (const turn of waiting) turn.onNews(failure);
  }

  /** @param {RunNews} news */
  #finish(news) {
    clearTimeout(this.#limitTimer);
    clearTimeout(this.#longTimer);
    const turn = this.#queue.shift();
    if (this.#isLong) for (const next of this.#queue) next.onNews({ type: "waiting" });
    this.#isLong = false;
    this.#previous = undefined;
    this.#next();
    turn?.onNews(news);
  }
}
