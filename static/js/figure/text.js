/** Formats the few strings that the page puts together itself. */

/**
 * A string with each `{name}` replaced by its value.
 * @param {string} text
 * @param {object} values
 */
export function fillPlaceholders(text, values) {
  const known = new Map(Object.entries(values));
  return text.replace(/\{(\w+)\}/g, (_, name) => known.get(name));
}

/** @param {number} bytes */
export function megabytes(bytes) {
  return (bytes / 1e6).toFixed(1);
}
