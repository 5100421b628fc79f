/** Keeps the address's fragment and the page's widgets in step. A link holds settings, never data. */

import { linkSettings } from "../figure/settings.js";

/** @import { Widget } from "../figure/widget.js" */

// Browsers refuse more than 100 changes of address in 10 s, which a long drag would pass.
const BURST = 40;
const REFILL_MS = 200;

/** @param {Widget[]} widgets @param {State} more */
export function fragmentOf(widgets, more = {}) {
  const states = widgets.map((w) => linkSettings(w.schema, w.state, w.opening, Boolean(w.upload)));
  const query = new URLSearchParams(Object.assign({}, ...states, more));
  return String(query).replace(/%2C|%3A|%3B/g, decodeURIComponent);
}

/** @param {Widget[]} widgets */
export function followLink(widgets) {
  let allowance = BURST;
  let counted = performance.now();
  let timer = 0;
  let reading = false;
  let home = "";
  // A fragment with no "=" is a place in the text.
  const present = () => (location.hash.includes("=") ? location.hash.slice(1) : "");

  /** @param {Widget} widget @param {string} fragment */
  function stateFor(widget, fragment) {
    const known = (/** @type {string} */ name) =>
      widgets.some((w) => Object.hasOwn(w.schema, name));
    // The first widget reports names that none knows.
    const mine = [...new URLSearchParams(fragment)].filter(([name]) =>
      known(name)
        ? widget.schema[name] && widget.schema[name].role !== "passing"
        : widget === widgets[0],
    );
    return { ...widget.opening, ...Object.fromEntries(mine) };
  }

  function read() {
    if (location.hash && !present()) return;
    // Reset goes to the link that the reader was given, which outlives a reload.
    home = history.state?.at === present() ? history.state.home : present();
    reading = true;
    for (const widget of widgets) {
      const state = stateFor(widget, present());
      const sameData = ["dataset", "picture"].every(
        (n) => !state[n] || state[n] === widget.value(n),
      );
      widget.home = stateFor(widget, home);
      widget.dispatchEvent(new Event("restart"));
      widget.open(state, sameData ? widget.upload : null);
    }
    reading = false;
  }

  function write() {
    clearTimeout(timer);
    if (reading || widgets.some(({ root }) => "playing" in root.dataset)) return;
    const at = fragmentOf(widgets);
    if (at === present()) return;
    allowance = Math.min(BURST, allowance + (performance.now() - counted) / REFILL_MS);
    counted = performance.now();
    if (allowance < 1) {
      timer = setTimeout(write, REFILL_MS);
      return;
    }
    allowance--;
    try {
      history.replaceState({ home, at }, "", location.href.split("#")[0] + (at && `#${at}`));
    } catch {
      // A sandboxed frame may have no address of its own to keep.
    }
  }

  addEventListener("hashchange", read);
  read();
  for (const widget of widgets) widget.addEventListener("change", write);
}
