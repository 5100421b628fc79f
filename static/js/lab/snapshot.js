/**
 * Under Deno: starting the grader's Python. Importing NumPy takes most of a start, so one Python
 * does that before any student's code is there, and every other starts from a copy of its memory.
 */

import { BARE } from "./confine.js";

const SNAPSHOT = "snapshot.bin";
const EXTENSIONS = "extensions"; // The folder of NumPy's compiled modules

export async function writeSnapshot() {
  const python = await start({ _makeSnapshot: true });
  python.runPython(`import sys, sitecustomize
sys.path.append("/lab.zip")
sitecustomize.add("/numpy.zip")
from dimred_widget.lab.runner.entry import import_extensions
import_extensions()`);
  Deno.writeFileSync(SNAPSHOT, python.makeMemorySnapshot());
}

export function startFromSnapshot() {
  return start({ _loadSnapshot: Deno.readFileSync(SNAPSHOT) });
}

/** @param {object} options More options for `loadPyodide` */
async function start(options) {
  const { loadPyodide } = await import(new URL("pyodide.mjs", import.meta.url).href);
  const glue = await import(new URL("pyodide.asm.mjs", import.meta.url).href);
  const python = await loadPyodide({
    ...BARE,
    ...options,
    indexURL: `${Deno.cwd()}/`,
    stdLibURL: `${Deno.cwd()}/library.zip`,
    /** @param {any} emscripten */
    createPyodideModule(emscripten) {
      emscripten.onRuntimeInitialized = () => {
        linkExtensions(emscripten);
        // Pyodide sets this to a snapshot's size, but does not make room for it.
        if (emscripten.INITIAL_MEMORY) emscripten.growMemory(emscripten.INITIAL_MEMORY);
      };
      return glue.default(emscripten);
    },
  });
  for (const name of ["lab.zip", "numpy.zip", "datasets.zip"]) {
    python.FS.writeFile(`/${name}`, Deno.readFileSync(name));
  }
  return python;
}

/**
 * A snapshot holds no compiled code, only its addresses. Linked in one order, before Python has
 * allocated anything, the extensions get the same addresses in every process.
 * @param {any} emscripten
 */
function linkExtensions(emscripten) {
  const names = Array.from(Deno.readDirSync(EXTENSIONS), ({ name }) => name);
  for (const name of names.sort()) {
    const path = `/tmp/${name}`; // Where widget/runtime/finder.py will ask for it
    emscripten.FS.writeFile(path, Deno.readFileSync(`${EXTENSIONS}/${name}`));
    emscripten.loadDynamicLibrary(path, { global: false, nodelete: true }, {});
  }
}
