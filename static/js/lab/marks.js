/** The marks of a page's tasks: the running count, "Run all", and the table before a hand-in. */

import { all, one, onPress, setText } from "../figure/dom.js";

/** @import { Exercise } from "./exercise.js" */
/** @import { Question } from "./question.js" */

/**
 * @typedef {object} Line One task's mark
 * @property {string} id Of its element
 * @property {string} title
 * @property {number} points
 * @property {boolean} isEarned
 * @property {string} why
 */

export class Marks {
  /** @type {Promise<boolean> | undefined} */
  #running;
  #cancelled = false;
  #lab;
  #exercises;
  #questions;

  /**
   * @param {HTMLElement} bar
   * @param {import("./main.js").Lab} lab
   * @param {Exercise[]} exercises
   * @param {Question[]} questions
   */
  constructor(bar, lab, exercises, questions) {
    this.bar = bar;
    this.#lab = lab;
    this.#exercises = exercises;
    this.#questions = questions.filter(({ points }) => points > 0);
    onPress(bar, "run-all", () => this.run(true));
    onPress(bar, "stop-all", () => {
      this.#cancelled = true;
      // From the last, so that none starts a new Python only to be stopped.
      for (const { bench } of exercises.toReversed()) bench.stop();
    });
    lab.store.addEventListener("change", () => this.#show());
    this.#show();
  }

  /** The points that are earned, and the points that there are. */
  get count() {
    const lines = this.#lines();
    return { count: sumOf(lines.filter(({ isEarned }) => isEarned)), total: sumOf(lines) };
  }

  /**
   * Runs every attempted exercise, or only those that are out of date, and any that are edited
   * meanwhile. Resolves to false if the student stops it.
   * @param {boolean} everything
   */
  run(everything) {
    this.#running ??= this.#runUntilCurrent(everything).finally(() => {
      this.#running = undefined;
      this.#show();
    });
    this.#show();
    return this.#running;
  }

  /** @param {boolean} everything */
  async #runUntilCurrent(everything) {
    this.#cancelled = false;
    /** @type {Map<Exercise, string>} What each was last run with, so that a stopped one is let be */
    const tried = new Map();
    const isDue = (/** @type {Exercise} */ each) =>
      each.isAttempted && tried.get(each) !== each.basis && (everything || !each.isUpToDate);
    while (!this.#cancelled && this.#exercises.some(isDue)) {
      const due = this.#exercises.filter(isDue);
      for (const each of due) tried.set(each, each.basis);
      await Promise.all(due.map(({ bench }) => bench.run()));
    }
    return !this.#cancelled;
  }

  #show() {
    const isPlain = !this.#questions.length && this.#lines().every(({ points }) => points === 1);
    let key = isPlain ? "lab.count" : "lab.points_count";
    if (this.#running) key = "lab.running_all";
    setText(one(this.bar, "[data-count]"), this.#lab.translate(key, this.count));
    const [runAll, stop] = all(this.bar, "[data-do=run-all], [data-do=stop-all]");
    if (!this.#running && stop === document.activeElement) runAll.focus();
    runAll.ariaDisabled = String(Boolean(this.#running));
    stop.hidden = !this.#running;
  }

  /** A row for each task: its title, its mark, and why. */
  tableRows() {
    return this.#lines().map(({ id, title, points, isEarned, why }) => {
      const row = document.createElement("tr");
      const link = Object.assign(document.createElement("a"), {
        href: `#${id}`,
        textContent: title,
      });
      const heading = Object.assign(document.createElement("th"), { scope: "row" });
      heading.append(link);
      row.append(heading);
      row.insertCell().textContent = String(isEarned ? points : 0);
      row.insertCell().textContent = why;
      return row;
    });
  }

  /** @returns {Line[]} */
  #lines() {
    return [
      ...this.#exercises.map((exercise) => this.#lineOfExercise(exercise)),
      ...this.#questions.map((question) => this.#lineOfQuestion(question)),
    ];
  }

  /** @param {Exercise} exercise */
  #lineOfExercise(exercise) {
    const { translate } = this.#lab;
    const { mark, hasTick, facts } = exercise;
    let why = mark ? exercise.describe(mark) : translate("lab.not_run");
    if (!exercise.isAttempted) why = translate("lab.not_attempted");
    const { title, points } = facts;
    return { id: exercise.bench.root.id, title, points, isEarned: hasTick, why };
  }

  /** @param {Question} question */
  #lineOfQuestion({ root, name, points }) {
    const { translate } = this.#lab;
    const isEarned = root.dataset.outcome === "right";
    let why = translate(isEarned ? "lab.right" : "lab.not_so");
    if (!root.dataset.outcome) why = translate("lab.not_attempted");
    return { id: root.id, title: translate("lab.question", { name }), points, isEarned, why };
  }
}

/**
 * Rounded, so that 0.1 and 0.2 make 0.3.
 * @param {Line[]} lines
 */
function sumOf(lines) {
  return Number(lines.reduce((sum, { points }) => sum + points, 0).toPrecision(10));
}
