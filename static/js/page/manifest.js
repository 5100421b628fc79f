/** Reads the JSON that the build puts in each page. */

import { located } from "../backend/download.js";

/**
 * A page's manifest, with its files' URLs made absolute.
 * @param {Document} page
 * @param {string} address The page's URL
 */
export function manifestOf(page, address) {
  /** @type {Manifest} */
  const manifest = JSON.parse(page.getElementById("manifest")?.textContent ?? "");
  for (const [name, asset] of Object.entries(manifest.files)) {
    manifest.files[name] = located(asset, address);
  }
  return manifest;
}
