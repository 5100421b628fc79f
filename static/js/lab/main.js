/** Brings a page's questions, exercises and editable sources to life. */

import { all, one } from "../figure/dom.js";
import { fillPlaceholders } from "../figure/text.js";
import { manifestOf } from "../page/manifest.js";
import { wireCore } from "./core.js";
import { Exercise } from "./exercise.js";
import { wireHandIn } from "./handin.js";
import { Marks } from "./marks.js";
import { wireOpening } from "./opening.js";
import { wireQuestion } from "./question.js";
import { Runner } from "./runner.js";
import { Store } from "./store.js";

const { files, strings, lab: course } = manifestOf(document, location.href);
const translate = (/** @type {string} */ key, values = {}) =>
  fillPlaceholders(strings[key], values);

function warnUnsaved() {
  if (one(document, ".unsaved")) return;
  const notice = { className: "unsaved", role: "alert", textContent: translate("lab.unsaved") };
  document.body.prepend(Object.assign(document.createElement("p"), notice));
}

/** The figures' colours, in the theme that the page has now. */
function css() {
  const { theme } = document.documentElement.dataset;
  const dark =
    theme === "auto" ? matchMedia("(prefers-color-scheme: dark)").matches : theme === "dark";
  const [lightCss, darkCss] = course.css;
  return dark ? darkCss : lightCss;
}

const store = new Store(course.id || location.pathname.replace(/[^/]*$/, ""), warnUnsaved);
const { title, seconds, versions } = course;
const runner = new Runner(files);
const lab = { files, translate, css, store, runner, title, seconds, versions };
/** @typedef {typeof lab} Lab */

/** @type {Exercise[]} */
const exercises = [];
for (const [i, root] of all(document, "[data-exercise]").entries()) {
  exercises.push(new Exercise(root, lab, course.exercises[i], [...exercises]));
}
const questions = all(document, "[data-question]").map((root) => wireQuestion(root, lab));
wireCore(lab);

const handIn = one(document, "[data-hand-in]");
const bar = one(document, "[data-work-bar]");
if (handIn && bar) {
  wireHandIn(handIn, lab, exercises, new Marks(bar, lab, exercises, questions));
  const starters = Object.fromEntries(exercises.map(({ name, facts }) => [name, facts.starter]));
  wireOpening(handIn, lab, starters);
  // Safari forgets a framed page's storage when it quits, though every write succeeds.
  for (const part of all(document, "[data-when-framed]")) part.hidden = parent === window;
  store.set("student", "seen", "yes"); // So that a refusal to store is told before anything is typed
}
