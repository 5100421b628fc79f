/** One editor, with Run, Stop and what a run gave. All that comes from a run is shown as text. */

import { all, one, onPress, setText } from "../figure/dom.js";
import { replaceCode, versionsOf } from "./history.js";

const MOST_OUTPUT = 25_000; // Characters. The harness cuts it sooner, unless the code gets round that.
const megabytes = (/** @type {number} */ bytes) => (bytes / 1e6).toFixed(1);

/**
 * What an exercise, or a file of the core, asks of its workbench.
 * @typedef {object} Task
 * @property {string} name Under which its code is stored
 * @property {string} title
 * @property {string} starter
 * @property {number} seconds The limit on a run, or 0 for none
 * @property {() => LabJob | CoreJob} job
 * @property {() => string} otherCode Earlier code, whose names the editor completes
 * @property {(job: any, result: RunResult, seconds: number) => string} conclude Takes a run's
 *   result, and gives the sentence about it.
 */

export class Workbench {
  /** @type {{job: string, cancel: () => void, ended: Promise<void>} | undefined} */
  #running;
  /** @type {((code: string) => void) | undefined} */
  #replaceText;
  #textInEditor = "";
  #listedVersions = "";
  #lab;
  #task;

  /**
   * @param {HTMLElement} root
   * @param {import("./main.js").Lab} lab
   * @param {Task} task
   */
  constructor(root, lab, task) {
    this.root = root;
    this.#lab = lab;
    this.#task = task;
    onPress(root, "run", () => this.run());
    onPress(root, "stop", () => this.stop());
    onPress(root, "again", () => this.#replace(task.starter));
    onPress(root, "restore", () => this.#replace(this.#otherVersions()[0] ?? this.code));
    onPress(root, "hint", (button) => {
      const [next, ...rest] = all(root, "[data-hint][hidden]");
      next?.removeAttribute("hidden");
      button.ariaDisabled = String(!rest.length);
    });
    lab.store.addEventListener("change", () => this.#followStore());
    this.#followStore();
  }

  get code() {
    return this.#lab.store.get("code", this.#task.name) ?? this.#task.starter;
  }

  get isRunning() {
    return this.#running !== undefined;
  }

  /** Puts the editor in place of the plain listing. */
  async open() {
    const holder = /** @type {HTMLElement} */ (one(this.root, ".editor"));
    setText(one(holder, "pre"), this.code);
    try {
      /** @type {typeof import("../../editor/editor.js")} */
      const { makeEditor } = await import(this.#lab.files.editor.url);
      this.#textInEditor = this.code;
      const onType = (/** @type {string} */ code) => this.#typed(code);
      const run = () => this.run();
      this.#replaceText ??= makeEditor(holder, this.code, onType, run, this.#task.otherCode);
    } catch {
      this.#say(this.#lab.translate("lab.no_editor"));
    }
  }

  /** Runs the code, unless that very run is under way. The promise settles when the run ends. */
  run() {
    const job = this.#task.job();
    if (this.#running?.job === JSON.stringify(job)) return this.#running.ended;
    this.stop();
    for (const part of all(this.root, ".outcome > *")) part.replaceChildren();
    one(this.root, ".outcome")?.classList.remove("outdated");
    this.show("running", this.#lab.translate("lab.waiting"));
    let cancel = () => {};
    /** @type {Promise<void>} */
    const ended = new Promise((resolve) => {
      const { title, seconds } = this.#task;
      const onNews = (/** @type {RunNews} */ news) => this.#receive(news, job, resolve);
      cancel = this.#lab.runner.run({ job, title, seconds, onNews });
    });
    this.#running = { job: JSON.stringify(job), cancel, ended };
    return ended;
  }

  stop() {
    this.#running?.cancel();
  }

  /**
   * @param {string} state
   * @param {string} text
   */
  show(state, text) {
    this.root.dataset.state = state;
    const stop = one(this.root, "[data-do=stop]");
    if (state !== "running" && stop === document.activeElement)
      one(this.root, "[data-do=run]")?.focus();
    stop?.toggleAttribute("disabled", state !== "running");
    this.#say(text);
  }

  /**
   * Marks what the last run gave as out of date.
   * @param {string} text
   */
  outdate(text) {
    one(this.root, ".outcome")?.classList.add("outdated");
    this.show("untried", text);
  }

  /**
   * @param {RunNews} news
   * @param {LabJob | CoreJob} job
   * @param {() => void} onEnd
   */
  #receive(news, job, onEnd) {
    const { translate, store } = this.#lab;
    if (news.type === "output") {
      const output = one(this.root, "[data-output]");
      if (output && output.textContent.length < MOST_OUTPUT) output.append(String(news.text));
      return;
    }
    this.#offerToUnblock(news.type === "behind" ? news : undefined);
    if (news.type !== "done" && news.type !== "failure" && news.type !== "cancelled") {
      this.#say(this.#describe(news));
      return;
    }
    this.#running = undefined;
    if (news.type === "done") {
      this.#showResult(news.result);
      this.show(news.result.state, this.#task.conclude(job, news.result, news.seconds));
    } else if (news.type === "failure") {
      this.show("stopped", `${translate(`status.${news.reason}`, news)} ${translate("lab.retry")}`);
    } else {
      this.show("stopped", translate("lab.stopped"));
    }
    store.notify();
    onEnd();
  }

  /** @param {RunNews} news */
  #describe(news) {
    const { translate } = this.#lab;
    if (news.type !== "loading") {
      return translate(news.type === "ready" ? "lab.running" : `lab.${news.type}`, news);
    }
    const sizes = { done: megabytes(news.loaded), total: megabytes(news.total) };
    return translate(sizes.done === sizes.total ? "status.starting" : "status.loading", sizes);
  }

  /** @param {{title: string, stop: () => void} | undefined} blocker The run that this one waits for */
  #offerToUnblock(blocker) {
    const button = one(this.root, "[data-do=unblock]");
    if (!button) return;
    if (!blocker && button === document.activeElement) one(this.root, "[data-do=run]")?.focus();
    button.hidden = !blocker;
    button.onclick = blocker?.stop ?? null;
    if (blocker) setText(button, this.#lab.translate("lab.unblock", blocker));
  }

  /** @param {RunResult} result */
  #showResult({ message, plots }) {
    setText(one(this.root, "[data-message]"), message);
    // As images, since the code could have written them.
    const images = plots.map(([svg, alt]) =>
      Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt }),
    );
    one(this.root, "[data-plots]")?.replaceChildren(...images);
  }

  /** @param {string} text */
  #say(text) {
    setText(one(this.root, ".told"), text);
  }

  /** @param {string} code */
  #typed(code) {
    this.#textInEditor = code;
    if (code === this.code) return;
    this.#lab.store.set("code", this.#task.name, code);
    this.#lab.store.notify();
  }

  /** @param {string} code */
  #replace(code) {
    replaceCode(this.#lab.store, this.#task.name, code, this.#task.starter);
    this.#lab.store.notify();
  }

  #otherVersions() {
    const versions = versionsOf(this.#lab.store, this.#task.name);
    return versions.filter((code) => code !== this.code && code !== this.#task.starter);
  }

  #followStore() {
    if (this.#textInEditor !== this.code) this.#replaceText?.(this.code);
    const versions = this.#otherVersions();
    if (this.#listedVersions === JSON.stringify(versions)) return;
    this.#listedVersions = JSON.stringify(versions);
    one(this.root, "[data-do=restore]")?.toggleAttribute("hidden", versions.length === 0);
    const history = one(this.root, "[data-history]");
    if (!history) return;
    history.hidden = versions.length < 2; // The button is enough for one.
    one(history, "ol")?.replaceChildren(...versions.map((code) => this.#versionItem(code)));
  }

  /** @param {string} code */
  #versionItem(code) {
    const button = document.createElement("button");
    button.textContent = this.#lab.translate("lab.use_version");
    button.onclick = () => {
      this.#replace(code);
      one(this.root, "[role=textbox]")?.focus();
    };
    const item = document.createElement("li");
    item.append(listing(code), button);
    return item;
  }
}

/**
 * Some code, as text that can be scrolled by keyboard.
 * @param {string} code
 */
export function listing(code) {
  return Object.assign(document.createElement("pre"), { textContent: code, tabIndex: 0 });
}
