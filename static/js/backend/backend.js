/**
 * Where a page's questions go: to Pyodide in a worker, or to a notebook's kernel.
 * A subclass gives `launch` and `send`. It dispatches "change" when its status changes.
 */

/** @typedef {Omit<Ask, "type" | "id" | "upload">} Question */
/** @typedef {{question: Question, upload: Upload | null, hear: (reply: Reply) => void}} Open */

const NEWS = ["need", "preview", "progress"];

export class Backend extends EventTarget {
  /** @type {"starting" | "ready" | "failed"} */
  status = "starting";
  loaded = 0;
  total = 0;
  /** @type {Failure | undefined} */
  failure;

  #launched = false;
  #count = 2 ** 20 * crypto.getRandomValues(new Uint32Array(1))[0]; // Views may share a kernel.
  /** @type {Map<number, Open>} The unanswered questions, in the order of asking */
  #open = new Map();
  /** @type {Map<string, Upload>} The file that Python holds for each channel */
  #held = new Map();

  /** @param {boolean} _again */
  launch(_again) {
    throw new Error("A backend must say how it starts.");
  }

  /** @param {ToPython} _request @param {Uint8Array<ArrayBuffer>} [_data] */
  send(_request, _data) {
    throw new Error("A backend must say how it sends.");
  }

  start() {
    if (this.#launched) return;
    this.#launched = true;
    this.launch(false);
  }

  retry() {
    if (this.status === "failed") this.launch(true);
  }

  /**
   * Every question gets a last reply, unless it is cancelled.
   * @param {Question} question @param {Upload | null} upload @param {Open["hear"]} hear
   */
  ask(question, upload, hear) {
    this.#open.set(++this.#count, { question, upload, hear });
    if (this.status === "ready") this.#put(this.#count, { question, upload, hear });
    return this.#count;
  }

  /** @param {"cancel" | "stop"} type @param {number} id */
  order(type, id) {
    const open = type === "cancel" ? this.#open.delete(id) : this.#open.has(id);
    if (open && this.status === "ready") this.send({ type, id });
  }

  /** @param {string} channel */
  close(channel) {
    for (const [id, { question }] of this.#open) {
      if (question.channel === channel) this.#open.delete(id);
    }
    this.#held.delete(channel);
    if (this.status === "ready") this.send({ type: "close", channel });
  }

  /** @param {number} id @param {Reply} reply */
  receive(id, reply) {
    const open = this.#open.get(id);
    if (!open) return;
    if (!NEWS.includes(reply.type)) this.#open.delete(id);
    if (reply.type === "failure") this.#held.delete(open.question.channel);
    open.hear(reply);
  }

  /** @param {Backend["status"]} status */
  become(status) {
    this.status = status;
    this.#held.clear();
    if (status === "ready") for (const [id, open] of this.#open) this.#put(id, open);
    this.dispatchEvent(new Event("change"));
  }

  /** @param {number} id @param {Open} open */
  #put(id, { question, upload }) {
    if (!upload) return this.send({ type: "ask", id, ...question });
    const { data, ...attached } = upload;
    const isHeld = this.#held.get(question.channel) === upload;
    this.#held.set(question.channel, upload);
    this.send({ type: "ask", id, ...question, upload: attached }, isHeld ? undefined : data);
  }
}
