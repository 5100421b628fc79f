/**
 * The worker: one Python for the whole page.
 *
 * Each widget has a channel, and a new question replaces that channel's old one. Python works in
 * slices of a few milliseconds, between which new questions come in. The "idle" channel runs only
 * when no other has work.
 */

import { failureOf } from "./download.js";
import { startPython } from "./runtime.js";

const SLICE_MS = 3;
const PROGRESS_MS = 100;

/**
 * @typedef {object} Job
 * @property {Question} question
 * @property {ReturnType<Door["ask"]>} work
 * @property {number} told When progress was last reported.
 * @property {boolean} [waiting] For a download.
 */

/** @type {Map<string, Job>} */
const jobs = new Map();
/** @type {Awaited<ReturnType<typeof startPython>>} */
let python;

/** @param {FromWorker} message */
const post = (message) => postMessage(message);

// A message to oneself lets other messages in, without the 4 ms that a timer would cost.
const { port1, port2 } = new MessageChannel();
let scheduled = false;
port1.onmessage = () => {
  scheduled = false;
  const ready = [...jobs.values()].filter((job) => !job.waiting);
  const job = ready.find(({ question }) => question.channel !== "idle") ?? ready[0];
  if (!job) return;
  jobs.delete(job.question.channel); // To the back of the queue
  jobs.set(job.question.channel, job);
  const until = performance.now() + SLICE_MS / 2;
  while (step(job) && performance.now() < until);
  schedule();
};

function schedule() {
  if (!scheduled) port2.postMessage(null);
  scheduled = true;
}

/** @param {string} channel */
function drop(channel) {
  jobs.get(channel)?.work.destroy();
  jobs.delete(channel);
}

/** @param {Job} job @param {Reply} reply */
function finish({ question }, reply) {
  if (jobs.get(question.channel)?.question === question) drop(question.channel);
  post({ question, reply });
}

/** @param {Job} job @returns {boolean} Whether it can go straight on. */
function step(job) {
  /** @type {Reply} */
  let reply;
  try {
    reply = JSON.parse(job.work.next().value);
  } catch (error) {
    if (Object(error).pyodide_fatal_error) throw error;
    reply = { failure: failureOf(error) };
  }
  if (reply.need) {
    job.waiting = true;
    python.load(reply.need).then(
      () => {
        job.waiting = false;
        schedule();
      },
      (error) => finish(job, { failure: failureOf(error) }),
    );
    return false;
  }
  if (reply.result || reply.error || reply.failure) {
    finish(job, reply);
    return false;
  }
  if (reply.preview) post({ question: job.question, reply });
  else if (performance.now() > job.told + PROGRESS_MS) {
    job.told = performance.now();
    post({ question: job.question, reply });
  }
  return true;
}

/** @param {MessageEvent<ToWorker>} event */
self.onmessage = async ({ data }) => {
  if ("start" in data) {
    try {
      python = await startPython(data.start, data.reload, (loaded, total) =>
        post({ loaded, total }),
      );
      post({ ready: true });
    } catch (error) {
      post({ failed: failureOf(error) });
    }
  } else if ("ask" in data) {
    const { channel, figure, state } = data.ask;
    drop(channel);
    const work = python.door.ask(channel, figure, JSON.stringify(state));
    jobs.set(channel, { question: data.ask, work, told: performance.now() });
    schedule();
  } else if ("attach" in data) {
    const { channel, attach } = data;
    if (attach) python.door.attach(channel, attach.name, attach.data, attach.width);
    else python.door.detach(channel);
  } else {
    if (data.order !== "stop") drop(data.channel);
    if (data.order !== "cancel") python.door[data.order](data.channel);
  }
};
