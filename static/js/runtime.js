/** In the worker: starts Pyodide from the site's own files, and adds packs of modules later. */

import { scriptAddress } from "./address.js";
import { download } from "./download.js";

const HOME = "/app"; // Every module goes here. It is the working folder too.
const PROGRESS_MS = 100;
const AT_START = ["wasm", "glue", "core", "course"];

/**
 * Writes out a pack: see `pack` in widget/site/runtime.py.
 * @param {FileSystem} disk @param {ArrayBuffer} pack
 */
function unpack(disk, pack) {
  const bytes = new Uint8Array(pack);
  let at = bytes.indexOf(10) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)))) {
    const path = `${HOME}/${name}`;
    disk.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    disk.writeFile(path, bytes.subarray(at, at + size), { canOwn: true });
    at += size;
  }
}

/**
 * @param {Record<string, Asset>} files
 * @param {boolean} reload Whether to pass over the browser's cache, which may hold a bad copy.
 * @param {(loaded: number, total: number) => void} onProgress
 * @returns {Promise<{door: Door, load: (pack: string) => Promise<void>}>}
 */
export async function startPython(files, reload, onProgress) {
  const total = AT_START.reduce((sum, name) => sum + files[name].size, 0);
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
  const packs = Promise.all(["core", "course"].map((name) => get(name, (c) => c.arrayBuffer())));
  const glue = get("glue", (content) => content.text()).then((script) =>
    // A strict policy allows only scripts from files, so the site has a plain copy too.
    import(scriptAddress(script)).catch(() => import(files["plain-glue"].url)),
  );
  const [module, [core, course], { default: createPyodideModule }, { loadPyodide, lock }] =
    await Promise.all([wasm, packs, glue, import(files.loader.url)]);

  // Pyodide insists on fetching its wasm and its library. It has both already.
  globalThis.fetch = async () => new Response();
  WebAssembly.instantiateStreaming = async (_, imports) => ({
    module,
    instance: await WebAssembly.instantiate(module, imports),
  });
  const python = await loadPyodide({
    indexURL: "file:///",
    createPyodideModule,
    lockFileContents: lock,
    env: { HOME, PYTHONPATH: HOME, PYTHONDONTWRITEBYTECODE: "1" },
    fsInit(/** @type {FileSystem} */ disk) {
      unpack(disk, core);
      unpack(disk, course);
    },
  });
  const door = python.pyimport("dimred_widget.browser").Door("course.json");

  /** @type {Map<string, Promise<void>>} */
  const loading = new Map();
  /** @param {string} name */
  async function add(name) {
    try {
      unpack(python.FS, await download(files[name], (c) => c.arrayBuffer(), { reload }));
      python.runPython("import sys; sys.path_importer_cache.clear()"); // It has listed the folders.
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
  return { door, load };
}
