/** The worker: one Python for the whole page. widget/engine/scheduler.py shares out its time. */

import { failureOf } from "./download.js";
import { startPython } from "./runtime.js";

const TURN_SECONDS = 0.004;

/** @type {Awaited<ReturnType<typeof startPython>>} */
let python;

/** @param {FromWorker} message */
const post = (message) => postMessage(message);

// A message to oneself lets other messages in, without the 4 ms that a timer would cost.
const { port1, port2 } = new MessageChannel();
let scheduled = false;
port1.onmessage = () => {
  scheduled = false;
  const turn = python.scheduler.work(TURN_SECONDS);
  if (!turn) return;
  /** @type {{id: number, reply: Reply | null}} */
  const { id, reply } = JSON.parse(turn);
  if (reply && !(reply.type === "need" && python.has(reply.file)))
    post({ type: "reply", id, reply });
  if (reply?.type === "need") fetchFor(id, reply.file);
  schedule();
};

function schedule() {
  if (!scheduled) port2.postMessage(null);
  scheduled = true;
}

/** @param {ToPython} request @param {Uint8Array} [data] */
function tell(request, data) {
  try {
    python.scheduler.receive(JSON.stringify(request), data);
  } catch (error) {
    if (request.type !== "ask" || Object(error).pyodide_fatal_error) throw error;
    post({ type: "reply", id: request.id, reply: failureOf(error) });
  }
  schedule();
}

/** @param {number} id @param {string} file */
async function fetchFor(id, file) {
  try {
    await python.load(file);
    tell({ type: "resume", id });
  } catch (error) {
    tell({ type: "cancel", id });
    post({ type: "reply", id, reply: failureOf(error) });
  }
}

/** @param {MessageEvent<ToWorker>} event */
self.onmessage = ({ data }) => {
  if (data.type === "request") return tell(data.request, data.data);
  startPython(data.files, data.reload, (loaded, total) => post({ type: "loading", loaded, total }))
    .then((started) => {
      python = started;
      post({ type: "ready" });
    })
    .catch((error) => post(failureOf(error)));
};
