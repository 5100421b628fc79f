/** What all widgets on a page share: one Python, one cache and the interface's strings. */

import { Prefetch } from "./prefetch.js";
import { Python } from "./python.js";
import { Results } from "./results.js";

export class Site {
  results = new Results();
  /** Whether widgets that are far from the screen may use Python too. */
  eager = false;
  /** Settles once the build's results are in the cache. */
  preloaded = Promise.resolve();

  /** @param {Document} page One of the site's pages @param {string} address Its URL */
  constructor(page, address) {
    /** @type {Manifest} */
    this.manifest = { files: {}, schemas: {}, strings: {} };
    this.address = address;
    this.add(page);
    this.python = new Python(this.manifest.files);
    this.prefetch = new Prefetch(this);
  }

  /** Takes on the files and figures of a page. @param {Document} page */
  add(page) {
    /** @type {Manifest} */
    const { files, schemas, strings } = JSON.parse(
      page.getElementById("manifest")?.textContent ?? "",
    );
    for (const asset of Object.values(files)) {
      if (!asset.url.startsWith("data:")) asset.url = new URL(asset.url, this.address).href;
    }
    Object.assign(this.manifest.files, files);
    Object.assign(this.manifest.schemas, schemas);
    Object.assign(this.manifest.strings, strings);
    this.preloaded = Promise.all([this.preloaded, this.results.preload(files.results)]).then();
  }

  /** @param {string} key @param {object} values */
  say(key, values = {}) {
    const filled = new Map(Object.entries(values));
    return this.manifest.strings[key].replace(/\{(\w+)\}/g, (_, name) => filled.get(name));
  }
}
