/** Starts the harness in a Pyodide, and takes from that thread every way out that it knows of. */

import { makeRewind } from "./rewind.js";

const MEMORY_BYTES = 512 * 2 ** 20;
const FILE_BYTES = 64 * 2 ** 20;
const WASM_PAGE_BYTES = 65536;
const ENOSPC = 51; // Emscripten's number for "No space left"
const WAYS_OUT = `fetch XMLHttpRequest WebSocket WebSocketStream WebTransport EventSource FontFace
  fonts importScripts Worker BroadcastChannel Notification indexedDB caches cookieStore navigator
  localStorage webkitRequestFileSystem webkitRequestFileSystemSync postMessage eval Deno process`;

function refuse() {
  throw new Error("This is not available to code in the lab.");
}

/**
 * @param {object} owner
 * @param {string} name
 * @param {unknown} value
 */
function replace(owner, name, value) {
  for (let each = owner; each; each = Object.getPrototypeOf(each)) {
    if (Object.hasOwn(each, name)) Reflect.defineProperty(each, name, { value });
  }
}

/**
 * Limits memory and files, so that Python gets a MemoryError or an OSError, and the tab lives.
 * Returns a function that starts the count of written bytes again.
 * @param {any} disk
 */
function limitMemory(disk) {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (this.buffer.byteLength + pages * WASM_PAGE_BYTES > MEMORY_BYTES) throw new RangeError();
    return grow.call(this, pages);
  };
  const { write } = disk;
  let written = 0;
  disk.write = (/** @type {any[]} */ ...given) => {
    const length = given[3]; // After the stream, the buffer and the offset
    written += length;
    if (written > FILE_BYTES) throw new disk.ErrnoError(ENOSPC);
    return write(...given);
  };
  return () => {
    written = 0;
  };
}

/**
 * @param {any} python With /lab.zip, /numpy.zip and /datasets.zip in place
 * @param {(text: string) => void} onOutput
 * @param {boolean} draws Whether its jobs will draw plots
 * @returns {(job: LabJob | CoreJob) => LabReply} Runs a job. Each starts from the same state.
 */
export function confine(python, onOutput, draws) {
  python.runPython("import sys; sys.path.append('/lab.zip')");
  python.pyimport("sitecustomize").add("/numpy.zip");
  const answer = python.pyimport("dimred_widget.lab.runner.entry").prepare(onOutput, draws);
  const resetFileQuota = limitMemory(python.FS);
  for (const name of WAYS_OUT.split(/\s+/)) replace(globalThis, name, undefined);
  // Text that is run as JavaScript could import from anywhere.
  refuse.prototype = Function.prototype;
  for (const kind of [() => {}, async () => {}, function* () {}, async function* () {}])
    Reflect.defineProperty(Object.getPrototypeOf(kind), "constructor", { value: refuse });
  replace(globalThis, "Function", refuse);
  for (const name of ["setTimeout", "setInterval"]) replace(globalThis, name, () => 0);
  const rewind = makeRewind(python);
  let jobs = 0;
  return (job) => {
    resetFileQuota();
    jobs++;
    python.FS.mkdir(`/tmp/job-${jobs}`); // So that no job finds the files of the one before
    python.FS.chdir(`/tmp/job-${jobs}`);
    /** @type {RunResult} */
    const result = JSON.parse(answer(JSON.stringify(job)));
    // WebAssembly never gives memory back, so a Python that has run out of it is not kept.
    return { result, spent: result.reason === "memory" || !rewind() };
  };
}

/** Pyodide's options: an empty `js` module, no input, and no output but the harness's. */
export const BARE = {
  jsglobals: Object.create(null),
  stdin: () => null,
  stdout() {},
  stderr() {},
  // With one seed for hashes, a set has the same order in the page and in the grader.
  env: { HOME: "/app", PYTHONDONTWRITEBYTECODE: "1", PYTHONHASHSEED: "0" },
};
