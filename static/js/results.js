/** The one cache of results, keyed by settings. The build, requests and idle work all fill it. */

import { download } from "./download.js";
import { keyOf } from "./settings.js";

const ROOM = 4_000_000; // Characters of markup. A plain result has about 6,000.

/** @typedef {{drawing: Drawing, source: Source, size: number}} Entry */

export class Results {
  /** @type {Map<string, Entry>} Least recently used first */
  #entries = new Map();
  #used = 0;

  /** Adds what the build worked out. Without it, Python is asked for everything. */
  async preload(/** @type {Asset} */ asset) {
    /** @type {[string, State, Drawing][]} */
    const built = await download(asset, (content) => content.json()).catch(() => []);
    for (const [figure, state, drawing] of built) this.put(figure, state, drawing, "build");
  }

  /** @param {string} figure @param {State} state */
  get(figure, state) {
    const key = figure + keyOf(state);
    const entry = this.#entries.get(key);
    if (entry && this.#entries.delete(key)) this.#entries.set(key, entry);
    return entry;
  }

  /** @param {string} figure @param {State} state @param {Drawing} drawing @param {Source} source */
  put(figure, state, drawing, source = "cache") {
    const key = figure + keyOf(state);
    if (this.#entries.has(key)) return;
    const size = Object.values(drawing.slots).reduce((sum, html) => sum + html.length, key.length);
    this.#entries.set(key, { drawing, source, size });
    this.#used += size;
    for (const [oldest, entry] of this.#entries) {
      if (this.#used <= ROOM) break;
      this.#entries.delete(oldest);
      this.#used -= entry.size;
    }
  }
}
