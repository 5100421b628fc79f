/** The schema's rules, as widget/engine/schema.py applies them. Python checks the values. */

/** The words of a setting that takes several. @param {string} [text] */
export function listed(text = "") {
  return text
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean);
}

/**
 * The settings after a reader's change.
 * @param {Schema} schema @param {State} state @param {State} changes
 */
export function changed(schema, state, changes) {
  const cleared = Object.keys(changes).flatMap((name) => schema[name].clears);
  return { ...only(state, (name) => !cleared.includes(name)), ...changes };
}

/**
 * The settings that decide the drawing. Unusable ones stay in, to be reported.
 * @param {Schema} schema @param {State} state
 */
export function cacheKey(schema, state) {
  const rules = new Map(Object.entries(schema));
  /** @type {State} */
  const kept = {};
  for (const name of Object.keys(state).sort()) {
    const looks = rules.get(name)?.looks;
    const words = looks && listed(state[name]).filter((word) => !looks.includes(word));
    const text = words?.join() ?? state[name];
    if (rules.get(name)?.role === "pose" && /^-?\d{1,3}$/.test(text)) continue;
    if (text && text !== rules.get(name)?.default) kept[name] = text;
  }
  return kept;
}

/**
 * What a link must hold: each lasting setting that differs from its default or the opening.
 * @param {Schema} schema @param {State} state @param {State} opening @param {boolean} own
 * @returns {State}
 */
export function linkSettings(schema, state, opening, own) {
  const kept = Object.entries(schema).flatMap(([name, setting]) => {
    const [text, start] = [state, opening].map((each) => each[name] || setting.default);
    const secret = setting.role === "passing" || (own && setting.private);
    return secret || (text === start && start === setting.default) ? [] : [[name, text]];
  });
  return Object.fromEntries(kept);
}

/** @param {Schema} schema @param {State} state */
export function hiddenParts(schema, state) {
  const { within = {}, looks = [] } = schema.hide ?? {};
  const [hide, show] = [listed(state.hide), listed(state.show)];
  const parts = show.filter((word) => looks.includes(word));
  const methods = show.filter((word) => Object.hasOwn(within, word) && !looks.includes(word));
  const isOut = (/** @type {string} */ word) =>
    hide.includes(word) || (methods.length > 0 && ![...looks, ...methods].includes(word));
  return Object.keys(within).filter((part) => {
    const family = [part, ...within[part]];
    if (family.some(isOut)) return true;
    return looks.includes(part) && parts.length > 0 && !family.some((word) => parts.includes(word));
  });
}

/**
 * The settings as Python really used them. It never saw the words that are only looks.
 * @param {Schema} schema @param {State} state @param {Drawn} drawing
 */
export function asUsed(schema, state, { fixes }) {
  const fixed = Object.entries(fixes).map(([name, text]) => {
    const looks = listed(state[name]).filter((word) => schema[name]?.looks?.includes(word));
    return [name, looks.length ? [...looks, ...listed(text ?? "")].join() : text];
  });
  return only({ ...state, ...Object.fromEntries(fixed) }, (_, text) => Boolean(text));
}

/** @param {State} state @param {(name: string, text: string) => boolean} keep @returns {State} */
export function only(state, keep) {
  return Object.fromEntries(Object.entries(state).filter((entry) => keep(...entry)));
}
