/** A notebook's kernel, through anywidget's messages. It works only when it is given a turn. */

import { Backend } from "./backend.js";

export class KernelBackend extends Backend {
  #model;
  #turning = false;
  #wanted = false;

  /** @param {NotebookModel} model */
  constructor(model) {
    super();
    this.#model = model;
  }

  /** @param {{replies: {id: number, reply: Reply}[], more: boolean}} turn */
  hear = ({ replies, more }) => {
    const ours = this.#turning; // Every view of a widget hears every turn.
    this.#turning = false;
    for (const { id, reply } of replies) this.receive(id, reply);
    if (ours && (more || this.#wanted)) this.#giveTurn();
  };

  /** @override */
  launch() {
    this.become("ready");
  }

  /** @override @param {ToPython} request @param {Uint8Array<ArrayBuffer>} [data] */
  send(request, data) {
    this.#model.send({ request }, undefined, data ? [data.slice().buffer] : []);
    this.#giveTurn();
  }

  #giveTurn() {
    this.#wanted = this.#turning;
    if (!this.#turning) this.#model.send({});
    this.#turning = true;
  }
}
