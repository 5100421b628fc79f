/** Keeps the address's fragment and the page's widgets in step. A link holds settings, never data. */

/** @import { Widget } from "./widget.js" */

// Browsers refuse more than 100 changes of address in 10 s, which a long drag would pass.
const BURST = 40;
const REFILL_MS = 200;

/** What a link must hold: settings that differ from the default or from the site's opening. */
function lasting(/** @type {Widget} */ widget) {
  return Object.entries(widget.schema).flatMap(([name, setting]) => {
    const value = widget.value(name);
    const usual = value === setting.default && value === (widget.opening[name] || setting.default);
    const secret = widget.upload && setting.private;
    return usual || secret || setting.role === "passing" ? [] : [[name, value]];
  });
}

/** @param {Widget[]} widgets */
export function followLink(widgets) {
  let allowance = BURST;
  let counted = performance.now();
  let timer = 0;
  let reading = false;

  function read() {
    // A fragment with no "=" is a place in the text.
    if (location.hash && !location.hash.includes("=")) return;
    const given = [...new URLSearchParams(location.hash.slice(1))];
    const known = (/** @type {string} */ name) =>
      widgets.some((w) => Object.hasOwn(w.schema, name));
    reading = true;
    for (const widget of widgets) {
      // The first widget reports names that none knows.
      const mine = given.filter(([name]) =>
        known(name)
          ? widget.schema[name] && widget.schema[name].role !== "passing"
          : widget === widgets[0],
      );
      const state = { ...widget.opening, ...Object.fromEntries(mine) };
      const sameData = ["dataset", "picture"].every(
        (n) => !state[n] || state[n] === widget.value(n),
      );
      widget.open(state, sameData ? widget.upload : null);
    }
    reading = false;
  }

  function write() {
    clearTimeout(timer);
    if (reading || widgets.some(({ root }) => "playing" in root.dataset)) return;
    const query = new URLSearchParams(Object.fromEntries(widgets.flatMap(lasting)));
    const fragment = String(query).replace(/%2C|%3A|%3B/g, decodeURIComponent);
    if (fragment === (location.hash.includes("=") ? location.hash.slice(1) : "")) return;
    allowance = Math.min(BURST, allowance + (performance.now() - counted) / REFILL_MS);
    counted = performance.now();
    if (allowance < 1) {
      timer = setTimeout(write, REFILL_MS);
      return;
    }
    allowance--;
    try {
      history.replaceState(null, "", location.href.split("#")[0] + (fragment && `#${fragment}`));
    } catch {
      // A sandboxed frame may have no address of its own to keep.
    }
  }

  for (const widget of widgets) widget.addEventListener("change", write);
  addEventListener("hashchange", read);
  read();
}
