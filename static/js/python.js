/** The page's side of the worker. It dispatches "change" when its status or progress changes. */

import { scriptAddress } from "./address.js";

const SILENCE_MS = 30_000; // Downloads have their own watchdog. This one is for the start itself.

/**
 * @typedef {object} Asked
 * @property {Question} question
 * @property {Upload | null} upload
 */

/** A worker's script must be of the page's own origin, so another origin's gets a wrapper. */
function makeWorker(/** @type {string} */ url) {
  const own = url.startsWith("data:") || new URL(url).origin === origin;
  return new Worker(own ? url : scriptAddress(`import ${JSON.stringify(url)};`), {
    type: "module",
  });
}

export class Python extends EventTarget {
  /** @type {"starting" | "ready" | "failed"} */
  status = "starting";
  loaded = 0;
  total = 0;
  /** @type {Failure | undefined} */
  failure;
  /** @type {Map<string, (question: Question, reply: Reply) => void>} By channel */
  listeners = new Map();

  /** @type {Worker | undefined} */
  #worker;
  /** @type {Map<string, Asked>} Each channel's unanswered question */
  #asked = new Map();
  /** @type {Map<string, Upload | null>} What the present worker holds */
  #uploads = new Map();
  #watchdog = 0;
  #files;

  /** @param {Record<string, Asset>} files */
  constructor(files) {
    super();
    this.#files = files;
  }

  start() {
    if (!this.#worker && this.status === "starting") this.#launch(false);
  }

  retry() {
    if (this.status === "failed") this.#launch(true);
  }

  /** @param {Question} question @param {Upload | null} upload */
  ask(question, upload = null) {
    this.#asked.set(question.channel, { question, upload });
    if (this.status !== "ready") return;
    const { channel } = question;
    if (upload !== (this.#uploads.get(channel) ?? null)) this.#post({ attach: upload, channel });
    this.#uploads.set(channel, upload);
    this.#post({ ask: question });
  }

  /** @param {"cancel" | "stop" | "close"} order @param {string} channel */
  order(order, channel) {
    const asked = order === "stop" || this.#asked.delete(channel);
    if (order === "close") this.#uploads.delete(channel);
    if (this.status === "ready" && (asked || order === "close")) this.#post({ order, channel });
  }

  /** @param {ToWorker} message */
  #post(message) {
    this.#worker?.postMessage(message);
  }

  /** @param {boolean} reload */
  #launch(reload) {
    this.loaded = this.total = 0;
    this.#uploads.clear();
    const missing = { reason: "missing", file: this.#files.worker.name };
    try {
      this.#worker = makeWorker(this.#files.worker.url);
    } catch {
      return this.#fail(missing);
    }
    this.#worker.onmessage = ({ data }) => this.#hear(data);
    this.#worker.onerror = ({ message }) => {
      this.#fail(message ? { reason: "crashed", detail: message } : missing);
    };
    this.#post({ start: this.#files, reload });
    this.#become("starting");
  }

  /** @param {FromWorker} message */
  #hear(message) {
    if ("reply" in message) {
      const { question, reply } = message;
      const latest = this.#asked.get(question.channel)?.question.id === question.id;
      if (latest && (reply.result || reply.error || reply.failure)) {
        this.#asked.delete(question.channel);
      }
      this.listeners.get(question.channel)?.(question, reply);
    } else if ("failed" in message) {
      this.#fail(message.failed);
    } else if ("ready" in message) {
      this.status = "ready";
      for (const { question, upload } of this.#asked.values()) this.ask(question, upload);
      this.#become("ready");
    } else {
      Object.assign(this, message);
      this.#become("starting");
    }
  }

  /** @param {Failure} failure */
  #fail(failure) {
    if (this.#worker) this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker?.terminate();
    this.failure = failure;
    this.#become("failed");
  }

  /** @param {Python["status"]} status */
  #become(status) {
    this.status = status;
    clearTimeout(this.#watchdog);
    if (status === "starting") {
      this.#watchdog = setTimeout(() => this.#fail({ reason: "stalled" }), SILENCE_MS);
    }
    this.dispatchEvent(new Event("change"));
  }
}
