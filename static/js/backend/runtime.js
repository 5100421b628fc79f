/** In a worker: starts Pyodide from the site's own files, and adds packs and tables later. */

import { scriptAddress } from "./address.js";
import { download } from "./download.js";

/** @typedef {(loaded: number, total: number) => void} OnProgress */

const HOME = "/app"; // Python's working folder
const PROGRESS_BYTES = 100_000; // A page shows tenths of a megabyte.

/**
 * A function that adds up downloaded bytes, and reports the sum at each step, and at the end.
 * @param {number} total
 * @param {OnProgress} onProgress
 * @returns {(count: number) => void}
 */
function byteCounter(total, onProgress) {
  let loaded = 0;
  let reportAt = 0;
  return (count) => {
    loaded += count;
    if (loaded < total && loaded < reportAt) return;
    reportAt = loaded + PROGRESS_BYTES;
    onProgress(loaded, total);
  };
}

/**
 * Runs Pyodide's start-up on files that are already downloaded.
 * Pyodide insists on fetching its wasm and its library, and only logs a failure to start, so this
 * replaces the globals that it uses for both.
 * @param {() => Promise<any>} load Calls `loadPyodide`.
 * @param {WebAssembly.Module} module
 * @param {ArrayBuffer} library A zip of Python's standard library
 * @returns {Promise<any>}
 */
function loadFromMemory(load, module, library) {
  globalThis.fetch = async (address) =>
    new Response(String(address).endsWith(".zip") ? library : null);
  return new Promise((resolve, reject) => {
    globalThis.onunhandledrejection = (event) => {
      event.preventDefault();
      reject(event.reason);
    };
    WebAssembly.instantiateStreaming = async (_, imports) => {
      const instance = WebAssembly.instantiate(module, imports);
      instance.catch(reject);
      return { module, instance: await instance };
    };
    load().then(resolve, reject);
  });
}

/**
 * Downloads and starts Pyodide. Returns it, with a function that saves a file in its folder.
 * @param {Record<string, Asset>} files
 * @param {string[]} names A zip of Python's library, and then any files to save in its folder
 * @param {boolean} reload Whether to pass over the browser's cache, which may hold a bad copy.
 * @param {OnProgress} onProgress
 * @param {object} options More options for `loadPyodide`
 */
export async function startPyodide(files, names, reload, onProgress, options = {}) {
  const total = ["wasm", "glue", ...names].reduce((sum, name) => sum + files[name].size, 0);
  const onBytes = byteCounter(total, onProgress);
  /**
   * @template T
   * @param {string} name
   * @param {(content: Response) => Promise<T>} read
   */
  const get = (name, read) => download(files[name], read, { reload, onBytes });

  const [module, [library, ...others], glue, loader] = await Promise.all([
    get("wasm", (content) => WebAssembly.compileStreaming(content)),
    Promise.all(names.map((name) => get(name, (content) => content.arrayBuffer()))),
    get("glue", (content) => content.text()).then((script) =>
      // A strict policy allows only scripts from files, so the site has a plain copy too.
      import(scriptAddress(script)).catch(() => import(files["plain-glue"].url)),
    ),
    import(files.loader.url),
  ]);
  const load = () =>
    loader.loadPyodide({
      indexURL: "file:///",
      createPyodideModule: glue.default,
      lockFileContents: loader.lock,
      env: { HOME, PYTHONDONTWRITEBYTECODE: "1" },
      ...options,
    });
  const python = await loadFromMemory(load, module, library);

  /** @type {FileSystem} */
  const disk = python.FS;
  /**
   * @param {string} name
   * @param {ArrayBuffer} content
   */
  const save = (name, content) =>
    disk.writeFile(`${HOME}/${name}`, new Uint8Array(content), { canOwn: true });
  for (const [i, name] of names.slice(1).entries()) save(name, others[i]);
  return { python, save };
}

/**
 * Starts the Python that draws the figures.
 * Returns its scheduler, `load` to add a pack or table to it, and `has` to ask if one is there.
 * @param {Record<string, Asset>} files
 * @param {boolean} reload
 * @param {OnProgress} onProgress
 */
export async function startPython(files, reload, onProgress) {
  const names = ["core", "numpy", "course"];
  const { python, save } = await startPyodide(files, names, reload, onProgress);
  const finder = python.pyimport("sitecustomize");
  finder.add(`${HOME}/numpy`);
  /** @type {Scheduler} */
  const scheduler = python.pyimport("dimred_widget.browser").start_scheduler("course");

  /** @type {Map<string, Promise<void>>} Downloads that are running or have succeeded */
  const downloads = new Map();
  const installed = new Set();

  /** @param {string} name */
  async function install(name) {
    try {
      const content = await download(files[name], (file) => file.arrayBuffer(), { reload });
      if (name.startsWith("data-")) {
        save(`${name}.table`, content);
      } else {
        save(name, content);
        finder.add(`${HOME}/${name}`);
      }
      installed.add(name);
    } catch (error) {
      downloads.delete(name);
      reload = true;
      throw error;
    }
  }

  /** @param {string} name */
  function load(name) {
    const done = downloads.get(name) ?? install(name);
    downloads.set(name, done);
    return done;
  }

  return { scheduler, load, has: (/** @type {string} */ name) => installed.has(name) };
}
