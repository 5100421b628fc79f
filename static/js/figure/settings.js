/** The schema's rules, as widget/engine/schema.py applies them. Python checks the values. */

const ANGLE = /^-?\d{1,3}$/;

/**
 * The words of a setting that takes several.
 * @param {string} [text]
 */
export function listed(text = "") {
  const words = text.toLowerCase().split(/[\s,]+/);
  return words.filter(Boolean);
}

/**
 * The settings after a reader's change.
 * @param {Schema} schema
 * @param {State} state
 * @param {State} changes
 */
export function changed(schema, state, changes) {
  const cleared = Object.keys(changes).flatMap((name) => schema[name].clears);
  return { ...only(state, (name) => !cleared.includes(name)), ...changes };
}

/**
 * The settings after Reset or a "Try it" button, which keep the present appearance.
 * Which methods take part is no appearance: a button's note speaks of those that the page has.
 * @param {Schema} schema
 * @param {State} state The present settings
 * @param {State} fresh Those to start again from
 * @param {State} opening Those that the page was built with
 */
export function restarted(schema, state, fresh, opening) {
  const settings = { ...fresh };
  for (const [name, text] of Object.entries(state)) {
    const looks = schema[name]?.looks;
    if (!looks) continue;
    const appearance = listed(text).filter((word) => looks.includes(word));
    const drawn = listed(fresh[name] ?? opening[name]).filter((word) => !looks.includes(word));
    settings[name] = [...appearance, ...drawn].join();
  }
  return only(settings, (_, text) => Boolean(text));
}

/**
 * The settings that decide the drawing. Unusable ones stay in, to be reported.
 * @param {Schema} schema
 * @param {State} state
 */
export function cacheKey(schema, state) {
  /** @type {State} */
  const key = {};
  for (const name of Object.keys(state).sort()) {
    const text = Object.hasOwn(schema, name) ? drawnPart(schema[name], state[name]) : state[name];
    if (text) key[name] = text;
  }
  return key;
}

/**
 * What Python needs of a setting's value: nothing if it is the default, or only an appearance.
 * @param {Setting} setting
 * @param {string} value
 */
function drawnPart(setting, value) {
  const { looks } = setting;
  let text = value;
  if (looks) {
    const drawn = listed(value).filter((word) => !looks.includes(word));
    text = drawn.join();
  }
  if (setting.role === "pose" && ANGLE.test(text)) return "";
  return text === setting.default ? "" : text;
}

/**
 * What a link must hold: each lasting setting that differs from its default or the opening.
 * @param {Schema} schema
 * @param {State} state
 * @param {State} opening The settings that the page was built with
 * @param {boolean} hasUpload Whether the figure shows the reader's own table.
 */
export function linkSettings(schema, state, opening, hasUpload) {
  /** @type {State} */
  const kept = {};
  for (const [name, setting] of Object.entries(schema)) {
    if (setting.role === "passing" || (hasUpload && setting.private)) continue;
    const text = state[name] || setting.default;
    const openingText = opening[name] || setting.default;
    if (text !== setting.default || openingText !== setting.default) kept[name] = text;
  }
  return kept;
}

/**
 * The parts and methods that `hide` names, or that `show` leaves out.
 * @param {Schema} schema
 * @param {State} state
 */
export function hiddenParts(schema, state) {
  // Hiding a part changes only the appearance. Hiding a method changes the drawing.
  const { within: holdersOf = {}, looks: parts = [] } = schema.hide ?? {};
  const hide = listed(state.hide);
  const show = listed(state.show);
  const shownParts = show.filter((word) => parts.includes(word));
  const shownMethods = show.filter(
    (word) => Object.hasOwn(holdersOf, word) && !parts.includes(word),
  );

  /** @param {string} name */
  const isMethodLeftOut = (name) =>
    shownMethods.length > 0 && !parts.includes(name) && !shownMethods.includes(name);

  return Object.keys(holdersOf).filter((name) => {
    const withHolders = [name, ...holdersOf[name]];
    if (withHolders.some((each) => hide.includes(each) || isMethodLeftOut(each))) return true;
    if (!parts.includes(name) || shownParts.length === 0) return false;
    return !withHolders.some((each) => shownParts.includes(each));
  });
}

/**
 * The settings with Python's corrections to them.
 * Python never saw the words that change only the appearance, so those are put back.
 * @param {Schema} schema
 * @param {State} state
 * @param {Drawn} drawing
 */
export function asUsed(schema, state, { fixes }) {
  const fixed = Object.entries(fixes).map(([name, text]) => {
    const unseen = listed(state[name]).filter((word) => schema[name]?.looks?.includes(word));
    if (unseen.length === 0) return [name, text];
    return [name, [...unseen, ...listed(text ?? "")].join()];
  });
  return only({ ...state, ...Object.fromEntries(fixed) }, (_, text) => Boolean(text));
}

/**
 * The settings that pass a test.
 * @param {State} state
 * @param {(name: string, text: string) => boolean} keep
 * @returns {State}
 */
export function only(state, keep) {
  return Object.fromEntries(Object.entries(state).filter(([name, text]) => keep(name, text)));
}
