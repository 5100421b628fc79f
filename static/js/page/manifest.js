/** Reads the JSON that the build puts in each page. */

/**
 * A page's manifest, with its files' URLs made absolute.
 * @param {Document} page
 * @param {string} address The page's URL
 */
export function manifestOf(page, address) {
  /** @type {Manifest} */
  const manifest = JSON.parse(page.getElementById("manifest")?.textContent ?? "");
  for (const asset of Object.values(manifest.files)) {
    if (!asset.url.startsWith("data:")) asset.url = new URL(asset.url, address).href;
  }
  return manifest;
}
