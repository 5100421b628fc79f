/** Runs students' code, one job at a time. Its worker starts on the first, and Stop discards it. */

import { makeWorker } from "../backend/pyodide.js";

/** @typedef {{job: LabJob, hear: (message: FromLab) => void}} Turn */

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

  /** @param {LabJob} job @param {Turn["hear"]} hear @returns {() => void} Stops it */
  run(job, hear) {
    const turn = { job, hear };
    if (this.#queue.push(turn) === 1) this.#next();
    return () => {
      const running = this.#queue[0] === turn;
      this.#queue = this.#queue.filter((other) => other !== turn);
      if (running) this.#discard();
      if (running) this.#next();
    };
  }

  #next() {
    if (!this.#queue.length) return;
    if (this.#ready) {
      this.#queue[0].hear({ type: "ready" });
      return this.#worker?.postMessage(this.#queue[0].job);
    }
    const { url, name } = this.#files["lab-worker"];
    this.#worker = makeWorker(url);
    this.#worker.onmessage = ({ data }) => this.#hear(data);
    this.#worker.onerror = () => this.#hear({ type: "failure", reason: "missing", file: name });
    this.#worker.postMessage({ files: this.#files, reload: this.#reload });
  }

  #discard() {
    if (this.#worker) this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker?.terminate();
    this.#ready = false;
  }

  /** @param {FromLab} message */
  #hear(message) {
    if (message.type === "ready" && !this.#ready) {
      [this.#ready, this.#reload] = [true, false];
      return this.#next();
    }
    if (message.type !== "done" && message.type !== "failure") return this.#queue[0]?.hear(message);
    this.#reload = !this.#ready;
    // WebAssembly never gives memory back, so a flood costs the worker too.
    if (message.type === "failure" || message.outcome.startsWith('{"state": "stopped"'))
      this.#discard();
    const turn = this.#queue.shift();
    this.#next();
    turn?.hear(message);
  }
}
