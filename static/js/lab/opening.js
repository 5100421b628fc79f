/** Opening a saved file. It asks before it replaces anything, runs nothing, and can be undone. */

import { one, onPress, setText } from "../figure/dom.js";
import { replaceCode } from "./history.js";
import { readWork } from "./work.js";

/** @import { Lab } from "./main.js" */
/** @import { Work } from "./work.js" */
/** @typedef {[kind: string, name: string, value: string | undefined]} Entry One piece of the store */

/**
 * @param {HTMLElement} root
 * @param {Lab} lab
 * @param {Record<string, string>} starters Those of this page, by exercise
 */
export function wireOpening(root, lab, starters) {
  const { store, translate } = lab;
  const picker = /** @type {HTMLInputElement} */ (one(root, "input[type=file]"));
  /** @type {{file: string, work: Work} | undefined} */
  let offered;
  /** @type {Entry[]} What the last opened file replaced */
  let replaced = [];

  /**
   * @param {string} text
   * @param {string[]} buttons The ones to show
   */
  const say = (text, ...buttons) => {
    setText(one(root, "[data-opened]"), text);
    for (const name of ["open", "keep", "undo-open"]) {
      one(root, `[data-do=${name}]`)?.toggleAttribute("hidden", !buttons.includes(name));
    }
    (one(root, `[data-do=${buttons.at(-1)}]`) ?? picker).focus({ preventScroll: true });
  };

  /** @param {Entry} entry */
  const put = ([kind, name, value]) => {
    if (kind === "code") replaceCode(store, name, value ?? "", starters[name]);
    if (value === undefined) store.remove(kind, name);
    else store.set(kind, name, value);
  };

  /** @param {Work} work */
  const changesBy = (work) =>
    entriesOf(work).filter(([kind, name, value]) => {
      const present = store.get(kind, name) ?? (kind === "code" ? starters[name] : undefined);
      return value !== present;
    });

  picker.onchange = async () => {
    const [file] = picker.files ?? [];
    if (!file) return;
    const work = await readWork(file);
    picker.value = "";
    if (typeof work === "string") {
      say(translate(work, { file: file.name }));
      return;
    }
    offered = { file: file.name, work };
    say(question(lab, file.name, work, changesBy(work)), "open", "keep");
  };

  onPress(root, "open", () => {
    if (!offered) return;
    const changes = changesBy(offered.work);
    replaced = changes.map(([kind, name]) => [kind, name, store.get(kind, name)]);
    changes.forEach(put);
    store.notify();
    say(translate("lab.opened", offered), "undo-open");
    offered = undefined;
  });
  onPress(root, "keep", () => say(translate("lab.not_opened")));
  onPress(root, "undo-open", () => {
    replaced.forEach(put);
    replaced = [];
    store.notify();
    say(translate("lab.undone"));
  });
}

/**
 * @param {Work} work
 * @returns {Entry[]}
 */
function entriesOf({ name, answers, code }) {
  /** @type {Entry[]} */
  const entries = name ? [["student", "name", name]] : [];
  for (const [key, text] of Object.entries(answers)) entries.push(["answer", key, text]);
  for (const [key, text] of Object.entries(code)) entries.push(["code", key, text]);
  return entries;
}

/**
 * Says what a file is, and what opening it would change.
 * @param {Lab} lab
 * @param {string} file
 * @param {Work} work
 * @param {Entry[]} changes
 */
function question({ translate, title, versions }, file, work, changes) {
  const count = (/** @type {string} */ kind) => changes.filter(([its]) => its === kind).length;
  const sentences = [
    translate("lab.ask_open", {
      file,
      name: work.name || "–",
      exercises: count("code"),
      answers: count("answer"),
    }),
  ];
  const isKnown = Object.keys({ ...work.code, ...work.answers }).some((name) => name in versions);
  if ((work.course ?? title) !== title || !isKnown) {
    sentences.unshift(translate("lab.other_course", { course: work.course || "–" }));
  }
  return sentences.join(" ");
}
