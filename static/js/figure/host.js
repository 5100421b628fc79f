/** The surroundings in which widgets run: a built site, or a notebook's output. */

import { Prefetch } from "./prefetch.js";
import { Results } from "./results.js";
import { fillPlaceholders } from "./text.js";

/** What all widgets in one place share: a backend, a cache, the schemas and the strings. */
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

  /**
   * A string in the course's language, with its placeholders filled.
   * @param {string} key
   * @param {object} values
   */
  translate(key, values = {}) {
    return fillPlaceholders(this.strings[key], values);
  }
}
