/** The marks of a page's exercises: the running count, "Run all", and the table before a hand-in. */

import { all, one, onPress, setText } from "../figure/dom.js";

/** @import { Exercise } from "./exercise.js" */

export class Marks {
  /** @type {Promise<boolean> | undefined} */
  #running;
  #cancelled = false;
  #lab;
  #exercises;

  /**
   * @param {HTMLElement} bar
   * @param {import("./main.js").Lab} lab
   * @param {Exercise[]} exercises
   */
  constructor(bar, lab, exercises) {
    this.bar = bar;
    this.#lab = lab;
    this.#exercises = exercises;
    onPress(bar, "run-all", () => this.run(true));
    onPress(bar, "stop-all", () => {
      this.#cancelled = true;
      // From the last, so that none starts a new Python only to be stopped.
      for (const { bench } of exercises.toReversed()) bench.stop();
    });
    lab.store.addEventListener("change", () => this.#show());
    this.#show();
  }

  get count() {
    const passed = this.#exercises.filter((each) => each.hasTick);
    return { count: passed.length, total: this.#exercises.length };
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
    const key = this.#running ? "lab.running_all" : "lab.count";
    setText(one(this.bar, "[data-count]"), this.#lab.translate(key, this.count));
    const [runAll, stop] = all(this.bar, "[data-do=run-all], [data-do=stop-all]");
    if (!this.#running && stop === document.activeElement) runAll.focus();
    runAll.ariaDisabled = String(Boolean(this.#running));
    stop.hidden = !this.#running;
  }

  /** A row for each exercise: its title, its mark, and why. */
  tableRows() {
    return this.#exercises.map((exercise) => {
      const row = document.createElement("tr");
      const link = Object.assign(document.createElement("a"), {
        href: `#${exercise.bench.root.id}`,
        textContent: exercise.facts.title,
      });
      const heading = Object.assign(document.createElement("th"), { scope: "row" });
      heading.append(link);
      row.append(heading);
      row.insertCell().textContent = exercise.hasTick ? "1" : "0";
      row.insertCell().textContent = this.#explain(exercise);
      return row;
    });
  }

  /** @param {Exercise} exercise */
  #explain(exercise) {
    const { translate } = this.#lab;
    if (!exercise.isAttempted) return translate("lab.not_attempted");
    return exercise.mark ? exercise.describe(exercise.mark) : translate("lab.not_run");
  }
}
