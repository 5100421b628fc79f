/** In a worker: starts Pyodide from the site's own files, and adds packs and tables later. */

import { scriptAddress } from "./address.js";
import { download } from "./download.js";

const HOME = "/app"; // Python's working folder
const PROGRESS_MS = 100;

/**
 * @param {Record<string, Asset>} files
 * @param {string[]} wanted A zip of Python's library, and any files to download beside it
 * @param {boolean} reload Whether to pass over the browser's cache, which may hold a bad copy.
 * @param {(loaded: number, total: number) => void} onProgress
 * @param {object} options More of Pyodide's
 */
export async function startPyodide(files, wanted, reload, onProgress, options = {}) {
  const total = ["wasm", "glue", ...wanted].reduce((sum, name) => sum + files[name].size, 0);
  let [loaded, told] = [0, -Infinity];
  /** @param {number} count */
  const onBytes = (count) => {
    loaded += count;
    if (loaded < total && performance.now() < told + PROGRESS_MS) return;
    told = performance.now();
    onProgress(loaded, total);
  };
  /** @template T @param {string} name @param {(content: Response) => Promise<T>} read */
  const get = (name, read) => download(files[name], read, { reload, onBytes });

  const wasm = get("wasm", (content) => WebAssembly.compileStreaming(content));
  const packs = Promise.all(wanted.map((name) => get(name, (content) => content.arrayBuffer())));
  const glue = get("glue", (content) => content.text()).then((script) =>
    // A strict policy allows only scripts from files, so the site has a plain copy too.
    import(scriptAddress(script)).catch(() => import(files["plain-glue"].url)),
  );
  const [module, [library, ...others], { default: createPyodideModule }, { loadPyodide, lock }] =
    await Promise.all([wasm, packs, glue, import(files.loader.url)]);

  // Pyodide insists on fetching its wasm and its library, and only logs a failure to start.
  globalThis.fetch = async (address) =>
    new Response(String(address).endsWith(".zip") ? library : null);
  const python = await new Promise((resolve, reject) => {
    globalThis.onunhandledrejection = (event) => {
      event.preventDefault();
      reject(event.reason);
    };
    WebAssembly.instantiateStreaming = async (_, imports) => {
      const instance = WebAssembly.instantiate(module, imports);
      instance.catch(reject);
      return { module, instance: await instance };
    };
    const env = { HOME, PYTHONDONTWRITEBYTECODE: "1" };
    const given = { indexURL: "file:///", createPyodideModule, lockFileContents: lock, env };
    loadPyodide({ ...given, ...options }).then(resolve, reject);
  });
  /** @type {FileSystem} */
  const disk = python.FS;
  /** @param {string} name @param {ArrayBuffer} content */
  const save = (name, content) =>
    disk.writeFile(`${HOME}/${name}`, new Uint8Array(content), { canOwn: true });
  for (const [i, content] of others.entries()) save(wanted[i + 1], content);
  return { python, save };
}

/**
 * The lessons' Python.
 * @param {Record<string, Asset>} files @param {boolean} reload
 * @param {(loaded: number, total: number) => void} onProgress
 */
export async function startPython(files, reload, onProgress) {
  const { python, save } = await startPyodide(
    files,
    ["core", "numpy", "course"],
    reload,
    onProgress,
  );
  const finder = python.pyimport("sitecustomize");
  finder.add(`${HOME}/numpy`);
  /** @type {Scheduler} */
  const scheduler = python.pyimport("dimred_widget.browser").start_scheduler("course");

  /** @type {Map<string, Promise<void>>} */
  const loading = new Map();
  const arrived = new Set();
  /** @param {string} name */
  async function add(name) {
    try {
      const content = await download(files[name], (c) => c.arrayBuffer(), { reload });
      const isTable = name.startsWith("data-");
      save(isTable ? `${name}.table` : name, content);
      if (!isTable) finder.add(`${HOME}/${name}`);
      arrived.add(name);
    } catch (error) {
      loading.delete(name);
      reload = true;
      throw error;
    }
  }
  /** @param {string} name */
  function load(name) {
    const done = loading.get(name) ?? add(name);
    loading.set(name, done);
    return done;
  }
  return { scheduler, load, has: (/** @type {string} */ name) => arrived.has(name) };
}
