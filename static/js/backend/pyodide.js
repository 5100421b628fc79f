/** The page's side of the worker that runs Pyodide. */

import { scriptAddress } from "./address.js";
import { Backend } from "./backend.js";

const SILENCE_MS = 30_000; // Downloads have their own watchdog. This one is for the start itself.

/** A worker's script must be of the page's own origin, so another origin's gets a wrapper. */
export function makeWorker(/** @type {string} */ url) {
  const own = url.startsWith("data:") || new URL(url).origin === origin;
  return new Worker(own ? url : scriptAddress(`import ${JSON.stringify(url)};`), {
    type: "module",
  });
}

export class PyodideBackend extends Backend {
  /** @type {Worker | undefined} */
  #worker;
  #watchdog = 0;
  #files;

  /** @param {Record<string, Asset>} files */
  constructor(files) {
    super();
    this.#files = files;
  }

  /** @override @param {boolean} reload */
  launch(reload) {
    this.loaded = this.total = 0;
    /** @type {Failure} */
    const missing = { type: "failure", reason: "missing", file: this.#files.worker.name };
    try {
      this.#worker = makeWorker(this.#files.worker.url);
    } catch {
      return this.#hear(missing);
    }
    this.#worker.onmessage = ({ data }) => this.#hear(data);
    this.#worker.onerror = ({ message }) => {
      this.#hear(message ? { type: "failure", reason: "crashed", detail: message } : missing);
    };
    this.#post({ type: "start", files: this.#files, reload });
    this.#hear({ type: "loading", loaded: 0, total: 0 });
  }

  /** @override @param {ToPython} request @param {Uint8Array} [data] */
  send(request, data) {
    try {
      this.#post({ type: "request", request, data });
    } catch {
      // There was no room to copy the file.
      const id = "id" in request ? request.id : 0;
      queueMicrotask(() => this.receive(id, { type: "failure", reason: "memory" }));
    }
  }

  /** @param {ToWorker} message */
  #post(message) {
    this.#worker?.postMessage(message);
  }

  /** @param {FromWorker} message */
  #hear(message) {
    if (message.type === "reply") return this.receive(message.id, message.reply);
    clearTimeout(this.#watchdog);
    if (message.type === "ready") return this.become("ready");
    if (message.type === "loading") {
      ({ loaded: this.loaded, total: this.total } = message);
      const reason = this.total && this.loaded >= this.total ? "silent" : "stalled";
      this.#watchdog = setTimeout(() => this.#hear({ type: "failure", reason }), SILENCE_MS);
      return this.become("starting");
    }
    if (this.#worker) this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker?.terminate();
    this.failure = message;
    this.become("failed");
  }
}
