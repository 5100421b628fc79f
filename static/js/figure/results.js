/** The page's one cache of drawings. */

import { download, located } from "../backend/download.js";
import { only } from "./settings.js";

const CAPACITY = 4_000_000; // Characters of markup. A plain result has about 6,000.

/** @typedef {{drawing: Drawn, source: Source, size: number}} Entry */
/**
 * A drawing that the build made, to be fetched when it is wanted.
 * @typedef {object} Offer
 * @property {string} key
 * @property {string[]} ignored The settings that make no difference to it
 * @property {Asset} asset
 * @property {Promise<void>} [fetching]
 * @property {Entry} [entry]
 */

/** Drawings by figure and settings. Each `state` here is one that `cacheKey` gave. */
export class Results {
  /** @type {Map<string, Entry>} The build's, which are never evicted */
  #built = new Map();
  /** @type {Map<string, Entry>} Least recently used first */
  #computed = new Map();
  #size = 0;
  /** @type {Set<Offer>} */
  #offers = new Set();

  /**
   * Adds the drawings that the build made. If they do not arrive, Python is asked for everything.
   * @param {Asset} asset
   * @param {string} address The site's URL
   */
  async preload(asset, address) {
    /** @type {{drawings?: [string, State, Drawn][], offers?: [string, State, string[], Asset][]}} */
    const built = await download(asset, (content) => content.json()).catch(() => ({}));
    for (const [figure, state, drawing] of built.drawings ?? []) {
      this.#built.set(JSON.stringify([figure, state]), { drawing, source: "build", size: 0 });
    }
    for (const [figure, state, ignored, file] of built.offers ?? []) {
      const key = JSON.stringify([figure, state]);
      this.#offers.add({ key, ignored, asset: located(file, address) });
    }
  }

  /**
   * Fetches the build's drawing for these settings, or gives undefined if it made none.
   * One that does not arrive is forgotten, so that Python is asked for it.
   * @param {string} figure
   * @param {State} state
   */
  fetch(figure, state) {
    const offer = this.#offerFor(figure, state);
    if (!offer) return undefined;
    offer.fetching ??= download(offer.asset, (content) => content.json()).then(
      (drawing) => {
        offer.entry = { drawing, source: "build", size: 0 };
      },
      () => {
        this.#offers.delete(offer);
      },
    );
    return offer.fetching;
  }

  /**
   * @param {string} figure
   * @param {State} state
   */
  #offerFor(figure, state) {
    return [...this.#offers].find(({ key, ignored }) => {
      return key === JSON.stringify([figure, only(state, (name) => !ignored.includes(name))]);
    });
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
    return this.#built.get(key) ?? entry ?? this.#offerFor(figure, state)?.entry;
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
