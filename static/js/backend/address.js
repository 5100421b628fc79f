/** Makes a script's text importable. */

/**
 * A URL from which the script can be imported.
 * @param {string} script
 */
export function scriptAddress(script) {
  const type = "text/javascript";
  // A page or worker with no origin, as from a file on disk, cannot import a blob.
  if (origin === "null") return `data:${type},${encodeURIComponent(script)}`;
  return URL.createObjectURL(new Blob([script], { type }));
}
