/** The page's one cache of drawings. */

import { download } from "../backend/download.js";

const CAPACITY = 4_000_000; // Characters of markup. A plain result has about 6,000.

/** @typedef {{drawing: Drawn, source: Source, size: number}} Entry */

/** Drawings by figure and settings. Each `state` here is one that `cacheKey` gave. */
export class Results {
  /** @type {Map<string, Entry>} The build's, which are never evicted */
  #built = new Map();
  /** @type {Map<string, Entry>} Least recently used first */
  #computed = new Map();
  #size = 0;

  /**
   * Adds the drawings that the build made. If they do not arrive, Python is asked for everything.
   * @param {Asset} asset
   */
  async preload(asset) {
    /** @type {[string, State, Drawn][]} */
    const built = await download(asset, (content) => content.json()).catch(() => []);
    for (const [figure, state, drawing] of built) {
      this.#built.set(JSON.stringify([figure, state]), { drawing, source: "build", size: 0 });
    }
  }

  /**
   * The entry for these settings, if there is one. It becomes the most recently used.
   * @param {string} figure
   * @param {State} state
   */
  get(figure, state) {
    const key = JSON.stringify([figure, state]);
    const entry = this.#computed.get(key);
    if (entry) {
      this.#computed.delete(key);
      this.#computed.set(key, entry);
    }
    return this.#built.get(key) ?? entry;
  }

  /**
   * Adds a drawing, and evicts the least recently used if the cache is then too large.
   * @param {string} figure
   * @param {State} state
   * @param {Drawn} drawing
   */
  put(figure, state, drawing) {
    const key = JSON.stringify([figure, state]);
    if (this.#computed.has(key)) return;
    const size = Object.values(drawing.slots).reduce((sum, html) => sum + html.length, key.length);
    this.#computed.set(key, { drawing, source: "cache", size });
    this.#size += size;
    for (const [oldest, entry] of this.#computed) {
      if (this.#size <= CAPACITY) break;
      this.#computed.delete(oldest);
      this.#size -= entry.size;
    }
  }
}
