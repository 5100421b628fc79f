/** The host of a built site's widgets, whose backend is Pyodide. */

import { PyodideBackend } from "../backend/pyodide.js";
import { Host } from "../figure/host.js";
import { manifestOf } from "./manifest.js";

export class Site extends Host {
  /** @param {Document} page One of the site's pages @param {string} address Its URL */
  constructor(page, address) {
    /** @type {Record<string, Asset>} */
    const files = {};
    super(new PyodideBackend(files), { schemas: {}, strings: {} });
    this.address = address;
    this.files = files;
    this.pages = this.add(page).pages;
  }

  /** Takes on the files and figures of a page. @param {Document} page */
  add(page) {
    const manifest = manifestOf(page, this.address);
    const { files, schemas, strings } = manifest;
    Object.assign(this.files, files);
    Object.assign(this.schemas, schemas);
    Object.assign(this.strings, strings);
    this.preloaded = Promise.all([this.preloaded, this.results.preload(files.results)]).then(
      () => {},
    );
    return manifest;
  }
}
