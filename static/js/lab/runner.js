/** Runs students' code, one job at a time. Its worker starts on the first, and Stop discards it. */

import { discardWorker, makeWorker } from "../backend/pyodide.js";

/** @typedef {{job: LabJob, onMessage: (message: FromLab) => void}} Turn */

export class Runner {
  /** @type {Turn[]} The first is running, or will once the worker is ready. */
  #queue = [];
  /** @type {Worker | undefined} */
  #worker;
  #ready = false;
  #reload = false;
  #files;

  /** @param {Record<string, Asset>} files */
  constructor(files) {
    this.#files = files;
  }

  /**
   * @param {LabJob} job
   * @param {Turn["onMessage"]} onMessage
   * @returns {() => void} Stops it
   */
  run(job, onMessage) {
    const turn = { job, onMessage };
    this.#queue.push(turn);
    if (this.#queue.length === 1) this.#next();
    return () => {
      const running = this.#queue[0] === turn;
      this.#queue = this.#queue.filter((other) => other !== turn);
      if (running) {
        this.#discard();
        this.#next();
      }
    };
  }

  #next() {
    if (!this.#queue.length) return;
    if (this.#ready) {
      this.#queue[0].onMessage({ type: "ready" });
      this.#worker?.postMessage(this.#queue[0].job);
      return;
    }
    const { url, name } = this.#files["lab-worker"];
    this.#worker = makeWorker(url);
    this.#worker.onmessage = ({ data }) => this.#onMessage(data);
    this.#worker.onerror = () =>
      this.#onMessage({ type: "failure", reason: "missing", file: name });
    this.#worker.postMessage({ files: this.#files, reload: this.#reload });
  }

  #discard() {
    discardWorker(this.#worker);
    this.#ready = false;
  }

  /** @param {FromLab} message */
  #onMessage(message) {
    if (message.type === "ready" && !this.#ready) {
      this.#ready = true;
      this.#reload = false;
      this.#next();
      return;
    }
    if (message.type !== "done" && message.type !== "failure") {
      this.#queue[0]?.onMessage(message);
      return;
    }
    this.#reload = !this.#ready;
    // WebAssembly never gives memory back, so a flood costs the worker too.
    if (message.type === "failure" || message.outcome.startsWith('{"state": "stopped"'))
      this.#discard();
    const turn = this.#queue.shift();
    this.#next();
    turn?.onMessage(message);
  }
}
