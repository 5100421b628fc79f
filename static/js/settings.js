/** What the page must know about settings. Python checks their values: see widget/rules.py. */

/**
 * The settings after a reader's change, which also clears those that it robs of meaning.
 * @param {Schema} schema @param {State} state @param {State} changes
 */
export function changed(schema, state, changes) {
  const cleared = Object.keys(changes).flatMap((name) =>
    schema[name].role === "fit" ? [...schema[name].clears, "step"] : [],
  );
  return { ...only(state, (name) => !cleared.includes(name)), ...changes };
}

/**
 * The settings that decide the drawing. Unusable ones stay in, for Python to report.
 * @param {Schema} schema @param {State} state
 */
export function deciding(schema, state) {
  return only(state, (name, text) => {
    if (!Object.hasOwn(schema, name)) return true;
    const { role, options = [], default: usual } = schema[name];
    const isLook = role === "page" && text.split(",").every((word) => options.includes(word));
    return text !== "" && text !== usual && !isLook;
  });
}

/** The settings that change only how the page looks. @param {Schema} schema @param {State} state */
export function looks(schema, state) {
  return only(state, (name) => schema[name]?.role === "page");
}

/**
 * Share starts from the present look, so that what is hidden now stays hidden in the snippet.
 * @param {Schema} schema @param {State} state @returns {State}
 */
export function readyToShare(schema, state) {
  if (!isSharing(state)) return state;
  const known = (/** @type {string} */ name) =>
    listed(state[name] ?? "").filter((word) => schema[name].options?.includes(word));
  return {
    share_hide: [...known("hide"), "share"].join(),
    share_theme: known("theme").join(),
    ...state,
  };
}

/**
 * The changes that move an item between two lists, each of which is one line of CSV.
 * @param {State} state @param {string} item @param {string} from @param {string} to
 */
export function moved(state, item, from, to) {
  const others = (/** @type {string} */ name) =>
    (state[name]?.match(/"(?:[^"]|"")*"|[^,]+/g) ?? []).filter((each) => each.trim() !== item);
  return { [to]: [...others(to), item].join(), [from]: others(from).join() };
}

/** The words of a setting that takes several. @param {string} text */
export function listed(text) {
  return text
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean);
}

/** @param {State} state */
export function isSharing(state) {
  return /share/i.test(state.panels);
}

/** The settings as Python really used them. @param {State} state @param {Drawing} drawing */
export function asUsed(state, { fixes }) {
  const fixed = /** @type {State} */ ({ ...state, ...fixes });
  return only(fixed, (name, text) => Boolean(text) && name !== "download");
}

/** Equal for equal settings, in whatever order. @param {State} state */
export function keyOf(state) {
  return JSON.stringify(Object.entries(state).sort());
}

/** @param {State} state @param {(name: string, text: string) => boolean} keep @returns {State} */
function only(state, keep) {
  return Object.fromEntries(Object.entries(state).filter((entry) => keep(...entry)));
}
