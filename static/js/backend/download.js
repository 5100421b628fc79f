/** Fetches the site's gzipped files. gzip's checksum catches any damage. */

const STALL_MS = 20_000; // A download is given up after this long with no new bytes.
const LONGEST_DETAIL = 200; // Characters of an unexpected error's message
const realFetch = fetch.bind(globalThis); // The worker later hides `fetch` from Pyodide.

/** A file that did not arrive whole. `failure` is the reply that reports it. */
export class DownloadError extends Error {
  /**
   * @param {"missing" | "corrupt" | "stalled"} reason
   * @param {Asset} asset
   */
  constructor(reason, asset) {
    super(`${asset.name}: ${reason}`);
    /** @type {Failure} */
    this.failure = { type: "failure", reason, file: asset.name };
  }
}

/**
 * Whether an error means that memory ran out. Each browser, and Python, has its own words for it.
 * @param {unknown} error
 */
export function isOutOfMemory(error) {
  return /out of memory|MemoryError|allocat/i.test(String(error));
}

/**
 * The reply that reports anything that was thrown.
 * @param {unknown} error
 * @returns {Failure}
 */
export function failureOf(error) {
  if (error instanceof DownloadError) return error.failure;
  const message = String(Object(error).message ?? error);
  const lines = message.trim().split("\n"); // A Python traceback ends with its cause.
  const detail = lines[lines.length - 1].slice(0, LONGEST_DETAIL);
  return { type: "failure", reason: isOutOfMemory(error) ? "memory" : "crashed", detail };
}

/**
 * A file of the site, with its URL made absolute.
 * @param {Asset} asset
 * @param {string} address The URL of one of the site's pages
 * @returns {Asset}
 */
export function located(asset, address) {
  if (asset.url.startsWith("data:")) return asset;
  return { ...asset, url: new URL(asset.url, address).href };
}

/**
 * Downloads and unzips a file, and returns what `read` makes of it.
 * @template T
 * @param {Asset} asset
 * @param {(unzipped: Response) => Promise<T>} read Gets the content while it is still arriving.
 * @param {{reload?: boolean, onBytes?: (count: number) => void}} options
 * @returns {Promise<T>}
 */
export async function download(asset, read, { reload, onBytes } = {}) {
  const watchdog = new AbortController();
  let timer = 0;
  let received = 0;
  const restartWatchdog = () => {
    clearTimeout(timer);
    timer = setTimeout(() => watchdog.abort(), STALL_MS);
  };
  const counter = new TransformStream({
    transform(chunk, output) {
      restartWatchdog();
      received += chunk.length;
      onBytes?.(chunk.length);
      output.enqueue(chunk);
    },
    flush: () => clearTimeout(timer),
  });
  try {
    restartWatchdog();
    const cache = reload ? "reload" : "default";
    const { ok, body } = await realFetch(asset.url, { cache, signal: watchdog.signal });
    if (!ok || !body) throw new Error();
    const content = body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
    // WebAssembly compiles only from this type. Other readers ignore it.
    return await read(new Response(content, { headers: { "Content-Type": "application/wasm" } }));
  } catch (error) {
    if (watchdog.signal.aborted) throw new DownloadError("stalled", asset);
    // A CompileError may mean that the host's policy forbids WebAssembly.
    if (error instanceof WebAssembly.CompileError || isOutOfMemory(error)) throw error;
    throw new DownloadError(received > 0 ? "corrupt" : "missing", asset);
  } finally {
    clearTimeout(timer);
  }
}
