/** "Hand in": all of a course's work as one file, which the page can open again. */

import { all, one, onPress, setText } from "../figure/dom.js";
import { saveFile } from "../panels/saving.js";

const FORMAT = 1; // widget/lab/grading.py reads it too.
const MOST_BYTES = 5e6;
const LONGEST_FILE_NAME = 60;

/** @param {unknown} value */
const isTexts = (value) =>
  Object(value) === value && Object.values(Object(value)).every((text) => typeof text === "string");

/**
 * @param {HTMLElement} root
 * @param {import("./main.js").Lab} lab
 * @param {() => Record<string, string>} onPage The code of this page's exercises
 */
export function wireHandIn(root, { store, translate }, onPage) {
  const [name, picker] = all(root, "input");
  const showStatus = (/** @type {string} */ key, values = {}) =>
    setText(one(root, ".told"), translate(`lab.${key}`, values));
  const follow = () => {
    name.value = store.get("student", "name") ?? name.value;
  };
  name.oninput = () => store.set("student", "name", name.value);
  store.addEventListener("change", follow);
  follow();

  onPress(root, "hand-in", () => {
    const answers = store.all("answer");
    const code = { ...store.all("code"), ...onPage() };
    const work = { format: FORMAT, course: root.dataset.title, name: name.value, answers, code };
    const words = name.value.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
    const file = `${["hand-in", ...words].join("-").slice(0, LONGEST_FILE_NAME)}.json`;
    saveFile(file, JSON.stringify(work, null, 1));
    const names = Object.keys(onPage());
    const count = names.filter((each) => store.get("passed", each) === code[each]).length;
    showStatus(name.value.trim() ? "handed" : "nameless", { file, count, total: names.length });
  });

  picker.onchange = async () => {
    const [file] = picker.files ?? [];
    if (!file) return;
    const work = file.size > MOST_BYTES ? null : await new Response(file).json().catch(() => null);
    picker.value = "";
    if (work?.format > FORMAT) {
      showStatus("later", { file: file.name });
      return;
    }
    if (work?.format !== FORMAT || ![work.answers, work.code, { name: work.name }].every(isTexts)) {
      showStatus("damaged", { file: file.name });
      return;
    }
    store.set("student", "name", work.name);
    for (const [key, text] of Object.entries(work.answers)) store.set("answer", key, text);
    for (const [key, text] of Object.entries(work.code)) store.swap(key, text);
    store.notify();
    showStatus("opened", { file: file.name });
  };
}
