/** A notebook's kernel as the backend, through anywidget's messages. See widget/notebook.py. */

import { Backend } from "./backend.js";

/**
 * The kernel reads no messages while it works, so it works in short turns, each of which the page
 * starts with an empty message.
 */
export class KernelBackend extends Backend {
  #model;
  #turnRunning = false;
  /** Whether a request was sent during the running turn, and so needs another. */
  #needsAnotherTurn = false;

  /** @param {NotebookModel} model */
  constructor(model) {
    super();
    this.#model = model;
  }

  /**
   * Takes a turn's replies, and starts another turn if there is more to do.
   * @param {{replies: {id: number, reply: Reply}[], more: boolean}} turn
   */
  onTurnEnded = ({ replies, more }) => {
    const startedHere = this.#turnRunning; // Every view of a widget gets every turn's replies.
    this.#turnRunning = false;
    for (const { id, reply } of replies) this.receive(id, reply);
    if (startedHere && (more || this.#needsAnotherTurn)) this.#startTurn();
  };

  /** @override */
  launch() {
    this.setStatus("ready");
  }

  /**
   * @override
   * @param {ToPython} request
   * @param {Uint8Array<ArrayBuffer>} [data]
   */
  send(request, data) {
    this.#model.send({ request }, undefined, data ? [data.slice().buffer] : []);
    this.#startTurn();
  }

  #startTurn() {
    if (this.#turnRunning) {
      this.#needsAnotherTurn = true;
      return;
    }
    this.#needsAnotherTurn = false;
    this.#model.send({});
    this.#turnRunning = true;
  }
}
