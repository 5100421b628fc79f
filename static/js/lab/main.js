/** Brings a page's questions, exercises and editable sources to life. */

import { all, one, onPress } from "../figure/dom.js";
import { fillPlaceholders } from "../figure/text.js";
import { manifestOf } from "../page/manifest.js";
import { wireHandIn } from "./handin.js";
import { wireQuestion } from "./question.js";
import { Runner } from "./runner.js";
import { Store } from "./store.js";
import { Workbench } from "./workbench.js";

const { files, strings, lab: given } = manifestOf(document, location.href);
const translate = (/** @type {string} */ key, values = {}) =>
  fillPlaceholders(strings[key], values);

function warnUnsaved() {
  if (one(document, ".unsaved")) return;
  const notice = { className: "unsaved", role: "alert", textContent: translate("lab.unsaved") };
  document.body.prepend(Object.assign(document.createElement("p"), notice));
}

const store = new Store(given.course || location.pathname.replace(/[^/]*$/, ""), warnUnsaved);
const lab = { files, translate, store, runner: new Runner(files) };
/** @typedef {typeof lab} Lab */

/** The figures' colours, in the theme that the page has now. */
function css() {
  const { theme } = document.documentElement.dataset;
  const dark =
    theme === "auto" ? matchMedia("(prefers-color-scheme: dark)").matches : theme === "dark";
  const [lightCss, darkCss] = given.css;
  return dark ? darkCss : lightCss;
}

/** @type {Record<string, Workbench>} */
const exercises = {};
const codeOf = (/** @type {string[]} */ names) =>
  Object.fromEntries(names.map((name) => [name, exercises[name].code]));
for (const root of all(document, "[data-exercise]")) {
  const { exercise: name = "", check = "", uses = "" } = root.dataset;
  const job = () => {
    const earlier = codeOf(uses.split(" ").filter(Boolean));
    return { code: exercises[name].code, check, uses: earlier, css: css() };
  };
  exercises[name] = new Workbench(root, lab, name, one(root, ".editor")?.textContent ?? "", job);
  exercises[name].open();
}

/** @type {Record<string, Workbench>} The files that are open for editing. All take part in a run. */
const core = {};
for (const root of all(document, "[data-core]")) {
  const name = root.dataset.core ?? "";
  const job = () => {
    const edited = Object.entries(core).map(([module, { code }]) => [module, code]);
    return { code: "", check: given.trial, core: Object.fromEntries(edited), css: css() };
  };
  onPress(root, "edit", (button) => {
    const listing = one(root, "[data-listing]");
    for (const part of [listing, button.parentElement, one(root, ".task")])
      part?.toggleAttribute("hidden");
    core[name] = new Workbench(root, lab, `dimred/${name}.py`, listing?.textContent ?? "", job);
    core[name].open().then(() => one(root, "[role=textbox]")?.focus({ preventScroll: true }));
  });
}

for (const root of all(document, "[data-question]")) wireQuestion(root, lab);
for (const root of all(document, "[data-hand-in]")) {
  wireHandIn(root, lab, () => codeOf(Object.keys(exercises)));
  store.set("student", "seen", "yes"); // So that a browser that keeps nothing is reported before anything is typed
}
