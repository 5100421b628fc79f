/** Keeps the address's fragment and the page's widgets in step. A link holds settings, never data. */

import { linkSettings } from "../figure/settings.js";

/** @import { Widget } from "../figure/widget.js" */

// Browsers refuse more than 100 changes of address in 10 s, which a long drag would pass.
// So changes are rationed: this many at once, and then one in each REFILL_MS.
const BURST = 40;
const REFILL_MS = 200;

/**
 * The fragment, without its "#", of a link to these widgets as they are.
 * @param {Widget[]} widgets
 * @param {State} extra More settings for it
 */
export function fragmentOf(widgets, extra = {}) {
  const states = widgets.map(({ schema, state, opening, upload }) =>
    linkSettings(schema, state, opening, Boolean(upload)),
  );
  const query = new URLSearchParams(Object.assign({}, ...states, extra));
  // Commas, colons and semicolons are safe in a fragment, and easier to read as they are.
  return String(query).replace(/%2C|%3A|%3B/g, decodeURIComponent);
}

/**
 * Sets the widgets from the address, and from then on keeps each in step with the other.
 * @param {Widget[]} widgets
 */
export function followLink(widgets) {
  const mayChangeAddress = rateLimiter();
  let timer = 0;
  let reading = false;
  /** The fragment of the link that the reader was given, where Reset goes */
  let home = "";

  function readAddress() {
    const fragment = settingsFragment();
    if (location.hash && !fragment) return;
    // The history's entry remembers `home` across a reload.
    home = history.state?.at === fragment ? history.state.home : fragment;
    reading = true;
    for (const widget of widgets) {
      const state = stateFor(widget, widgets, fragment);
      const sameData = ["dataset", "picture"].every(
        (name) => !state[name] || state[name] === widget.value(name),
      );
      widget.resetState = stateFor(widget, widgets, home);
      widget.dispatchEvent(new Event("restart"));
      widget.setState(state, sameData ? widget.upload : null);
    }
    reading = false;
  }

  function writeAddress() {
    clearTimeout(timer);
    if (reading || widgets.some(({ root }) => "playing" in root.dataset)) return;
    const fragment = fragmentOf(widgets);
    if (fragment === settingsFragment()) return;
    if (mayChangeAddress()) replaceFragment(fragment, home);
    else timer = setTimeout(writeAddress, REFILL_MS);
  }

  addEventListener("hashchange", readAddress);
  readAddress();
  for (const widget of widgets) widget.addEventListener("change", writeAddress);
}

/** The settings in the address. A fragment with no "=" is a place in the text, and has none. */
function settingsFragment() {
  return location.hash.includes("=") ? location.hash.slice(1) : "";
}

/**
 * Changes the address without adding to the browser's history.
 * @param {string} fragment
 * @param {string} home
 */
function replaceFragment(fragment, home) {
  const [page] = location.href.split("#");
  try {
    history.replaceState({ home, at: fragment }, "", fragment ? `${page}#${fragment}` : page);
  } catch {
    // A sandboxed frame may have no address of its own to keep.
  }
}

/**
 * The settings that a fragment gives to one of the page's widgets.
 * @param {Widget} widget
 * @param {Widget[]} widgets
 * @param {string} fragment
 */
function stateFor(widget, widgets, fragment) {
  const given = [...new URLSearchParams(fragment)].filter(([name]) => {
    const isKnown = widgets.some(({ schema }) => Object.hasOwn(schema, name));
    if (!isKnown) return widget === widgets[0]; // The first widget reports names that none knows.
    return name in widget.schema && widget.schema[name].role !== "passing";
  });
  return { ...widget.opening, ...Object.fromEntries(given) };
}

/** A token bucket: the function that it returns takes a token, and says whether there was one. */
function rateLimiter() {
  let tokens = BURST;
  let refilledAt = performance.now();
  return () => {
    tokens = Math.min(BURST, tokens + (performance.now() - refilledAt) / REFILL_MS);
    refilledAt = performance.now();
    if (tokens < 1) return false;
    tokens -= 1;
    return true;
  };
}
