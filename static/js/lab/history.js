/** The earlier versions of an exercise's code, which were replaced by something other than typing. */

const MOST_VERSIONS = 10;

/** @import { Store } from "./store.js" */

/**
 * The newest first.
 * @param {Store} store
 * @param {string} name
 * @returns {string[]}
 */
export function versionsOf(store, name) {
  const single = store.get("before", name); // Format 1 kept one version.
  return store.getJson("history", name) ?? (single === undefined ? [] : [single]);
}

/**
 * Puts other code in place of a student's, and keeps theirs unless it is the starter.
 * @param {Store} store
 * @param {string} name
 * @param {string} code
 * @param {string} [starter]
 */
export function replaceCode(store, name, code, starter) {
  const present = store.get("code", name);
  if (present !== undefined && present !== code && present !== starter) {
    const older = versionsOf(store, name).filter((version) => version !== present);
    store.setJson("history", name, [present, ...older].slice(0, MOST_VERSIONS));
  }
  store.set("code", name, code);
}
