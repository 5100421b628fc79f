/** The one cache of results, keyed by the settings' cacheKey. */

import { download } from "../backend/download.js";

const ROOM = 4_000_000; // Characters of markup. A plain result has about 6,000.

/** @typedef {{drawing: Drawn, source: Source, size: number}} Entry */

export class Results {
  /** @type {Map<string, Entry>} The build's, which are never forgotten */
  #built = new Map();
  /** @type {Map<string, Entry>} Least recently used first */
  #entries = new Map();
  #used = 0;

  /** Adds what the build worked out. Without it, Python is asked for everything. */
  async preload(/** @type {Asset} */ asset) {
    /** @type {[string, State, Drawn][]} */
    const built = await download(asset, (content) => content.json()).catch(() => []);
    for (const [figure, state, drawing] of built) {
      this.#built.set(JSON.stringify([figure, state]), { drawing, source: "build", size: 0 });
    }
  }

  /** @param {string} figure @param {State} state */
  get(figure, state) {
    const key = JSON.stringify([figure, state]);
    const entry = this.#entries.get(key);
    if (entry && this.#entries.delete(key)) this.#entries.set(key, entry);
    return this.#built.get(key) ?? entry;
  }

  /** @param {string} figure @param {State} state @param {Drawn} drawing */
  put(figure, state, drawing) {
    const key = JSON.stringify([figure, state]);
    if (this.#entries.has(key)) return;
    const size = Object.values(drawing.slots).reduce((sum, html) => sum + html.length, key.length);
    this.#entries.set(key, { drawing, source: "cache", size });
    this.#used += size;
    for (const [oldest, entry] of this.#entries) {
      if (this.#used <= ROOM) break;
      this.#entries.delete(oldest);
      this.#used -= entry.size;
    }
  }
}
