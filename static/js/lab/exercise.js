/**
 * An exercise and its tick. A tick belongs to the code, the earlier code that it uses, and the
 * check, and goes as soon as any of them changes.
 */

import { one, setText } from "../figure/dom.js";
import { Workbench } from "./workbench.js";

const NEAR_LIMIT = 0.5; // The grader's machine may well be half as fast as this one.

/**
 * What is stored of a run.
 * @typedef {Pick<RunResult, "state" | "reason" | "uses" | "repair" | "untried">} Verdict
 * @typedef {Verdict & {seconds: number, basis: Record<string, string>}} Mark `basis` has the
 *   fingerprint of this exercise and of each above it, as they were run.
 */

export class Exercise {
  /** The basis of the last run in this page, whose outcome is on show */
  #shownBasis = "";
  #lab;

  /**
   * @param {HTMLElement} root
   * @param {import("./main.js").Lab} lab
   * @param {ExerciseFacts} facts
   * @param {Exercise[]} earlier Those above it on the page
   */
  constructor(root, lab, facts, earlier) {
    this.#lab = lab;
    this.facts = facts;
    this.name = facts.name;
    this.earlier = earlier;
    this.bench = new Workbench(root, lab, {
      name: facts.name,
      title: facts.title,
      starter: facts.starter,
      seconds: lab.seconds,
      job: () => this.#job(),
      otherCode: () => earlier.map(({ code }) => code).join("\n"),
      conclude: (job, result, seconds) => this.#conclude(job, result, seconds),
    });
    lab.store.addEventListener("change", () => this.#refresh());
    this.#refresh();
    this.bench.open();
  }

  /** @returns {string} */
  get code() {
    return this.bench.code;
  }

  get isAttempted() {
    return this.code !== this.facts.starter;
  }

  /** Everything that a run now would depend on. */
  get basis() {
    return JSON.stringify(this.#basisOf(this.#job()));
  }

  /** @returns {Mark | undefined} The last run's, if neither the code nor what it uses has changed */
  get mark() {
    /** @type {Mark | undefined} */
    const mark = this.#lab.store.getJson("mark", this.name);
    return mark && this.#changedSince(mark).length === 0 ? mark : undefined;
  }

  /**
   * Whether running it again could not change its mark. Even an earlier exercise that it did not
   * use may since have come to define one of its names.
   */
  get isUpToDate() {
    const { mark } = this;
    return (
      mark !== undefined && mark.state !== "stopped" && JSON.stringify(mark.basis) === this.basis
    );
  }

  get hasTick() {
    return this.isAttempted && this.mark?.state === "passed";
  }

  /** @returns {LabJob} */
  #job() {
    const earlier = this.earlier.map(({ name, code, facts: { starter, solution } }) => [
      name,
      { code, starter, solution },
    ]);
    const { check, starter } = this.facts;
    const css = this.#lab.css();
    return { code: this.code, check, starter, earlier: Object.fromEntries(earlier), css };
  }

  /**
   * @param {LabJob} job
   * @returns {Record<string, string>}
   */
  #basisOf(job) {
    const fingerprints = [...this.earlier, this].map(({ name, facts: { version } }) => {
      const { code } = name === this.name ? job : job.earlier[name];
      return [name, `${version.check} ${version.starter}\n${code}`];
    });
    return Object.fromEntries(fingerprints);
  }

  /**
   * The names of this exercise and those that it used, where they are no longer as they were run.
   * @param {Mark} mark
   */
  #changedSince(mark) {
    const now = this.#basisOf(this.#job());
    return [this.name, ...mark.uses].filter((name) => now[name] !== mark.basis[name]);
  }

  /**
   * Stores a run's result, and gives the sentence about it.
   * @param {LabJob} job
   * @param {RunResult} result
   * @param {number} seconds
   */
  #conclude(job, { state, reason, uses, repair, untried }, seconds) {
    const mark = { state, reason, uses, repair, untried, seconds, basis: this.#basisOf(job) };
    this.#shownBasis = JSON.stringify(mark.basis);
    this.#lab.store.setJson("mark", this.name, mark);
    this.#lab.store.setJson("seen", this.name, this.facts.version);
    return this.describe(mark);
  }

  /**
   * A mark in words.
   * @param {Mark} mark
   */
  describe({ state, reason, uses, repair, untried, seconds }) {
    const { translate, seconds: limit } = this.#lab;
    const sentences = [translate(`lab.${reason}`, { limit })];
    if (state === "passed" && this.facts.hasHidden) sentences.push(translate("lab.if_hidden"));
    if (repair) sentences.push(translate(`lab.with_${repair}`, { names: this.#titlesOf(uses) }));
    if (untried.length)
      sentences.push(translate("lab.untried", { names: this.#titlesOf(untried) }));
    if (state === "passed" && seconds > NEAR_LIMIT * limit) {
      sentences.push(translate("lab.near_limit", { seconds: seconds.toFixed(1), limit }));
    }
    return sentences.join(" ");
  }

  /** @param {string[]} names */
  #titlesOf(names) {
    const titleOf = (/** @type {string} */ name) =>
      this.earlier.find((each) => each.name === name)?.facts.title ?? name;
    return names.map((name) => `“${titleOf(name)}”`).join(", ");
  }

  /** Brings the tick into line with the stored mark and the present code. */
  #refresh() {
    this.#noteInstructorsChanges();
    /** @type {Mark | undefined} */
    const mark = this.#lab.store.getJson("mark", this.name);
    const { state } = this.bench.root.dataset;
    if (!mark || this.bench.isRunning) return;
    const changed = this.#changedSince(mark);
    if (this.hasTick) {
      if (state === "untried") this.bench.show("passed", this.describe(mark));
    } else if (changed.length && (state !== "stopped" || mark.state === "stopped")) {
      this.bench.outdate(this.#describeChange(mark, changed));
    } else if (state === "passed" && this.#shownBasis !== this.basis) {
      this.bench.outdate(""); // Another tab has run it since.
    }
  }

  /**
   * @param {Mark} mark
   * @param {string[]} changed
   */
  #describeChange(mark, changed) {
    const { translate } = this.#lab;
    if (!changed.includes(this.name)) {
      return translate("lab.earlier_changed", { names: this.#titlesOf(changed) });
    }
    return mark.basis[this.name].endsWith(`\n${this.code}`) ? "" : translate("lab.changed");
  }

  /** Says what the instructor has changed since the student last ran this, or first typed in it. */
  #noteInstructorsChanges() {
    const { store, translate } = this.#lab;
    const { version } = this.facts;
    if (store.get("code", this.name) === undefined) return;
    if (!store.get("seen", this.name)) store.setJson("seen", this.name, version);
    const seen = store.getJson("seen", this.name);
    const parts = Object.entries(version).filter(([part, digest]) => seen[part] !== digest);
    const sentences = parts.map(([part]) => translate(`lab.new_${part}`));
    setText(one(this.bench.root, "[data-revised]"), sentences.join(" "));
  }
}
