/** Fetches the site's gzipped files. gzip's checksum catches any damage. */

const STALL_MS = 20_000;
const realFetch = fetch.bind(globalThis); // The worker later hides `fetch` from Pyodide.

export class DownloadError extends Error {
  /** @param {"missing" | "corrupt" | "stalled"} reason @param {Asset} asset */
  constructor(reason, asset) {
    super(`${asset.name}: ${reason}`);
    /** @type {Failure} */
    this.failure = { type: "failure", reason, file: asset.name };
  }
}

/** Each browser, and Python, has its own words for it. @param {unknown} error */
export function isOutOfMemory(error) {
  return /out of memory|MemoryError|allocat/i.test(String(error));
}

/** @param {unknown} error @returns {Failure} */
export function failureOf(error) {
  if (error instanceof DownloadError) return error.failure;
  const lines = String(Object(error).message ?? error)
    .trim()
    .split("\n");
  const detail = lines[lines.length - 1].slice(0, 200);
  return { type: "failure", reason: isOutOfMemory(error) ? "memory" : "crashed", detail };
}

/**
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
  const wind = () => {
    clearTimeout(timer);
    timer = setTimeout(() => watchdog.abort(), STALL_MS);
  };
  const count = new TransformStream({
    transform(chunk, next) {
      wind();
      received += chunk.length;
      onBytes?.(chunk.length);
      next.enqueue(chunk);
    },
    flush: () => clearTimeout(timer),
  });
  try {
    wind();
    const cache = reload ? "reload" : "default";
    const { ok, body } = await realFetch(asset.url, { cache, signal: watchdog.signal });
    if (!ok || !body) throw new Error();
    const content = body.pipeThrough(count).pipeThrough(new DecompressionStream("gzip"));
    // WebAssembly compiles only from this type. Other readers ignore it.
    return await read(new Response(content, { headers: { "Content-Type": "application/wasm" } }));
  } catch (error) {
    if (watchdog.signal.aborted) throw new DownloadError("stalled", asset);
    // A CompileError may mean that the host's policy forbids WebAssembly.
    if (error instanceof WebAssembly.CompileError || isOutOfMemory(error)) throw error;
    throw new DownloadError(received ? "corrupt" : "missing", asset);
  } finally {
    clearTimeout(timer);
  }
}
