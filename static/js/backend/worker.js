/** The worker: one Python for the whole page. widget/engine/scheduler.py shares out its time. */

import { failureOf } from "./download.js";
import { startPython } from "./runtime.js";

const TURN_SECONDS = 0.004; // A new request, or a cancellation, waits about this long to be read.

/** @type {Awaited<ReturnType<typeof startPython>>} */
let python;

/** @param {FromWorker} message */
const post = (message) => postMessage(message);

// A message to oneself lets other messages in, without the 4 ms that a timer would cost.
const turns = new MessageChannel();
turns.port1.onmessage = runTurn;
let turnScheduled = false;

function scheduleTurn() {
  if (turnScheduled) return;
  turns.port2.postMessage(null);
  turnScheduled = true;
}

/** Lets Python work for a moment, passes on its reply, and goes on until it is idle. */
function runTurn() {
  turnScheduled = false;
  const turn = python.scheduler.work(TURN_SECONDS);
  if (!turn) return;
  /** @type {{id: number, reply: Reply | null}} */
  const { id, reply } = JSON.parse(turn);
  if (reply?.type === "need") {
    if (!python.has(reply.file)) post({ type: "reply", id, reply });
    loadAndResume(id, reply.file);
  } else if (reply) {
    post({ type: "reply", id, reply });
  }
  scheduleTurn();
}

/**
 * Hands a request to Python's scheduler.
 * @param {ToPython} request
 * @param {Uint8Array} [data]
 */
function submit(request, data) {
  try {
    python.scheduler.receive(JSON.stringify(request), data);
  } catch (error) {
    if (request.type !== "ask" || Object(error).pyodide_fatal_error) throw error;
    post({ type: "reply", id: request.id, reply: failureOf(error) });
  }
  scheduleTurn();
}

/**
 * Loads the file that a request waits for. If it does not arrive, the request fails.
 * @param {number} id
 * @param {string} file
 */
async function loadAndResume(id, file) {
  try {
    await python.load(file);
    submit({ type: "resume", id });
  } catch (error) {
    submit({ type: "cancel", id });
    post({ type: "reply", id, reply: failureOf(error) });
  }
}

/**
 * @param {Record<string, Asset>} files
 * @param {boolean} reload
 */
async function start(files, reload) {
  try {
    python = await startPython(files, reload, (loaded, total) =>
      post({ type: "loading", loaded, total }),
    );
    post({ type: "ready" });
  } catch (error) {
    post(failureOf(error));
  }
}

/** @param {MessageEvent<ToWorker>} event */
self.onmessage = ({ data: message }) => {
  if (message.type === "request") submit(message.request, message.data);
  else start(message.files, message.reload);
};
