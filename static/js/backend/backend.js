/** Where a page's requests go: to Pyodide in a worker, or to a notebook's kernel. */

/** @typedef {Omit<Ask, "type" | "id" | "upload">} Question */
/** @typedef {(reply: Reply) => void} OnReply */
/** @typedef {{question: Question, upload: Upload | null, onReply: OnReply}} Pending */

// Several views may share a kernel, so each numbers its requests in a random block of this size.
const IDS_PER_BLOCK = 2 ** 20;

/**
 * Whether a reply ends its request. After any other, more replies follow.
 * @param {Reply} reply
 */
export function isFinal(reply) {
  return !["need", "preview", "progress"].includes(reply.type);
}

/**
 * Holds requests until Python is ready, and routes each reply to its caller.
 * A subclass gives `launch` and `send`. It dispatches "change" when its status changes.
 */
export class Backend extends EventTarget {
  /** @type {"starting" | "ready" | "failed"} */
  status = "starting";
  /** Bytes of Python downloaded so far */
  loaded = 0;
  /** Bytes of Python to download, or 0 if that is not known yet */
  total = 0;
  /** @type {Failure | undefined} Why the status is "failed" */
  failure;

  #launched = false;
  #lastId = IDS_PER_BLOCK * crypto.getRandomValues(new Uint32Array(1))[0];
  /** @type {Map<number, Pending>} The requests that have had no final reply, oldest first */
  #pending = new Map();
  /** @type {Map<string, Upload>} The file that Python already has, for each channel */
  #sentUploads = new Map();

  /**
   * Starts Python, and calls `setStatus` as that goes on.
   * @param {boolean} _isRetry
   */
  launch(_isRetry) {
    throw new Error("A backend must say how it starts.");
  }

  /**
   * Passes a request to Python, with the bytes of any upload.
   * @param {ToPython} _request
   * @param {Uint8Array<ArrayBuffer>} [_data]
   */
  send(_request, _data) {
    throw new Error("A backend must say how it sends.");
  }

  /** Starts Python, unless that has been done. */
  start() {
    if (this.#launched) return;
    this.#launched = true;
    this.launch(false);
  }

  /** Starts Python again after a failure. */
  retry() {
    if (this.status === "failed") this.launch(true);
  }

  /**
   * Makes a request, and returns its id. It gets a final reply unless it is cancelled.
   * @param {Question} question
   * @param {Upload | null} upload
   * @param {OnReply} onReply
   */
  ask(question, upload, onReply) {
    this.#lastId += 1;
    const id = this.#lastId;
    const pending = { question, upload, onReply };
    this.#pending.set(id, pending);
    if (this.status === "ready") this.#submit(id, pending);
    return id;
  }

  /**
   * Drops a request, which gets no more replies.
   * @param {number} id
   */
  cancel(id) {
    const wasPending = this.#pending.delete(id);
    if (wasPending && this.status === "ready") this.send({ type: "cancel", id });
  }

  /**
   * Has a request end early, and reply with what it has so far.
   * @param {number} id
   */
  stop(id) {
    if (this.#pending.has(id) && this.status === "ready") this.send({ type: "stop", id });
  }

  /**
   * Drops a channel's requests, and frees all that Python keeps for it.
   * @param {string} channel
   */
  close(channel) {
    for (const [id, { question }] of this.#pending) {
      if (question.channel === channel) this.#pending.delete(id);
    }
    this.#sentUploads.delete(channel);
    if (this.status === "ready") this.send({ type: "close", channel });
  }

  /**
   * For subclasses: passes one of Python's replies to whoever asked.
   * @param {number} id
   * @param {Reply} reply
   */
  receive(id, reply) {
    const pending = this.#pending.get(id);
    if (!pending) return;
    if (isFinal(reply)) this.#pending.delete(id);
    if (reply.type === "failure") this.#sentUploads.delete(pending.question.channel);
    pending.onReply(reply);
  }

  /**
   * For subclasses: records Python's status. Once it is ready, the waiting requests are sent.
   * @param {Backend["status"]} status
   */
  setStatus(status) {
    this.status = status;
    this.#sentUploads.clear();
    if (status === "ready") {
      for (const [id, pending] of this.#pending) this.#submit(id, pending);
    }
    this.dispatchEvent(new Event("change"));
  }

  /**
   * Sends a request. An upload's bytes go with it only if Python does not have them.
   * @param {number} id
   * @param {Pending} pending
   */
  #submit(id, { question, upload }) {
    if (!upload) {
      this.send({ type: "ask", id, ...question });
      return;
    }
    const { data, ...attached } = upload;
    const alreadySent = this.#sentUploads.get(question.channel) === upload;
    this.#sentUploads.set(question.channel, upload);
    this.send({ type: "ask", id, ...question, upload: attached }, alreadySent ? undefined : data);
  }
}
