/** The page's side of the worker that runs Pyodide. */

import { scriptAddress } from "./address.js";
import { Backend } from "./backend.js";

const SILENCE_MS = 30_000; // Downloads have their own watchdog. This one is for the start itself.

/**
 * Starts a module worker. Its script must be of the page's origin, so any other gets a wrapper.
 * @param {string} url
 */
export function makeWorker(url) {
  const sameOrigin = url.startsWith("data:") || new URL(url).origin === origin;
  const script = sameOrigin ? url : scriptAddress(`import ${JSON.stringify(url)};`);
  return new Worker(script, { type: "module" });
}

/**
 * Ends a worker, and ignores any message of its that is still on the way.
 * @param {Worker | undefined} worker
 */
export function discardWorker(worker) {
  if (!worker) return;
  worker.onmessage = null;
  worker.onerror = null;
  worker.terminate();
}

/** Runs Python in worker.js, and fails if that cannot start or goes silent while starting. */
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

  /**
   * @override
   * @param {boolean} isRetry
   */
  launch(isRetry) {
    this.loaded = 0;
    this.total = 0;
    /** @type {Failure} */
    const missing = { type: "failure", reason: "missing", file: this.#files.worker.name };
    try {
      this.#worker = makeWorker(this.#files.worker.url);
    } catch {
      this.#fail(missing);
      return;
    }
    this.#worker.onmessage = ({ data }) => this.#onMessage(data);
    this.#worker.onerror = ({ message }) => {
      // A script that could not be downloaded gives an error with no message.
      this.#fail(message ? { type: "failure", reason: "crashed", detail: message } : missing);
    };
    this.#post({ type: "start", files: this.#files, reload: isRetry });
    this.#onLoading(0, 0);
  }

  /**
   * @override
   * @param {ToPython} request
   * @param {Uint8Array} [data]
   */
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
  #onMessage(message) {
    if (message.type === "reply") this.receive(message.id, message.reply);
    else if (message.type === "loading") this.#onLoading(message.loaded, message.total);
    else if (message.type === "ready") this.#onReady();
    else this.#fail(message);
  }

  /**
   * @param {number} loaded
   * @param {number} total
   */
  #onLoading(loaded, total) {
    clearTimeout(this.#watchdog);
    this.loaded = loaded;
    this.total = total;
    const downloaded = total > 0 && loaded >= total;
    const reason = downloaded ? "silent" : "stalled";
    this.#watchdog = setTimeout(() => this.#fail({ type: "failure", reason }), SILENCE_MS);
    this.setStatus("starting");
  }

  #onReady() {
    clearTimeout(this.#watchdog);
    this.setStatus("ready");
  }

  /** @param {Failure} failure */
  #fail(failure) {
    clearTimeout(this.#watchdog);
    discardWorker(this.#worker);
    this.failure = failure;
    this.setStatus("failed");
  }
}
