/** What all widgets in one place share: a backend, a cache, the schemas and the strings. */

import { Prefetch } from "./prefetch.js";
import { Results } from "./results.js";

/** A string with its placeholders filled. @param {string} text @param {object} values */
export function filled(text, values) {
  const known = new Map(Object.entries(values));
  return text.replace(/\{(\w+)\}/g, (_, name) => known.get(name));
}

export class Host {
  results = new Results();
  /** Whether widgets that are far from the screen may use Python too. */
  eager = false;
  /** Settles once the build's results are in the cache. */
  preloaded = Promise.resolve();
  /** The site's URL, if there is a site */
  address = "";

  /**
   * @param {import("../backend/backend.js").Backend} backend
   * @param {Pick<Manifest, "schemas" | "strings">} manifest
   */
  constructor(backend, { schemas, strings }) {
    this.backend = backend;
    this.schemas = schemas;
    this.strings = strings;
    this.prefetch = new Prefetch(backend, this.results);
  }

  /** @param {string} key @param {object} values */
  say(key, values = {}) {
    return filled(this.strings[key], values);
  }
}
