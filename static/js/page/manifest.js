/** What the build tells a page, with its files' addresses in full. @param {Document} page @param {string} address */
export function manifestOf(page, address) {
  /** @type {Manifest} */
  const manifest = JSON.parse(page.getElementById("manifest")?.textContent ?? "");
  for (const asset of Object.values(manifest.files)) {
    if (!asset.url.startsWith("data:")) asset.url = new URL(asset.url, address).href;
  }
  return manifest;
}
