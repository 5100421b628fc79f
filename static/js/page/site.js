/** A built site, as its widgets see it. */

import { PyodideBackend } from "../backend/pyodide.js";
import { Host } from "../figure/host.js";
import { manifestOf } from "./manifest.js";

/** The host of a built site's widgets, whose backend is Pyodide. */
export class Site extends Host {
  /**
   * @param {Document} page One of the site's pages
   * @param {string} address Its URL
   */
  constructor(page, address) {
    /** @type {Record<string, Asset>} The backend shares this object, and so sees what `add` adds. */
    const files = {};
    super(new PyodideBackend(files), { schemas: {}, strings: {} });
    this.address = address;
    this.files = files;
    this.pages = this.add(page).pages;
  }

  /**
   * Takes on a page's files, figures and prebuilt drawings, and returns its manifest.
   * @param {Document} page
   */
  add(page) {
    const manifest = manifestOf(page, this.address);
    const { files, schemas, strings } = manifest;
    Object.assign(this.files, files);
    Object.assign(this.schemas, schemas);
    Object.assign(this.strings, strings);
    const preloads = [this.preloaded, this.results.preload(files.results, this.address)];
    this.preloaded = Promise.all(preloads).then(() => {});
    return manifest;
  }
}
