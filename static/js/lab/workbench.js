/** One editor, with Run, Stop and what a run gave. All that comes from a run is shown as text. */

import { all, one, onPress, setText } from "../figure/dom.js";
import { megabytes } from "../figure/text.js";

const MOST_OUTPUT = 25_000;
const NOT_PASSED = "\0"; // Stored in place of the code that passed. No code equals it.

export class Workbench {
  /** @type {(() => void) | undefined} Stops the run, if there is one. */
  #stop;
  /** @type {((code: string) => void) | undefined} */
  #replace;
  /** The code in the editor, and the code of the last run */
  #shown = "";
  #ran = "";

  /**
   * @param {HTMLElement} root
   * @param {import("./main.js").Lab} lab
   * @param {string} name
   * @param {string} starter
   * @param {() => LabJob} job
   */
  constructor(root, lab, name, starter, job) {
    this.root = root;
    this.lab = lab;
    this.name = name;
    this.starter = starter;
    this.job = job;
    const { store } = lab;
    /** @param {string} code */
    const swap = (code) => {
      store.swap(name, code);
      store.notify();
    };
    onPress(root, "run", () => this.run());
    onPress(root, "stop", () => this.#end("stopped", lab.translate("lab.stopped")));
    onPress(root, "again", () => swap(starter));
    onPress(root, "restore", () => swap(store.get("before", name) ?? this.code));
    onPress(root, "hint", (button) => {
      const [next, ...rest] = all(root, "[data-hint][hidden]");
      next?.removeAttribute("hidden");
      button.ariaDisabled = String(!rest.length);
    });
    store.addEventListener("change", () => this.#follow());
    this.#shown = this.code;
    this.#follow();
    if (store.get("passed", name) === this.code)
      this.#showStatus(lab.translate("lab.passed_before"));
  }

  get code() {
    return this.lab.store.get("code", this.name) ?? this.starter;
  }

  async open() {
    const holder = /** @type {HTMLElement} */ (one(this.root, ".editor"));
    setText(one(holder, "pre"), this.code);
    try {
      /** @type {typeof import("../../editor/editor.js")} */
      const { makeEditor } = await import(this.lab.files.editor.url);
      this.#shown = this.code;
      this.#replace ??= makeEditor(
        holder,
        this.code,
        (code) => this.#typed(code),
        () => this.run(),
      );
    } catch {
      this.#showStatus(this.lab.translate("lab.no_editor"));
    }
  }

  run() {
    if (this.#stop && this.#ran === this.code) return;
    this.#stop?.();
    this.#ran = this.code;
    for (const part of all(this.root, ".outcome > *")) part.replaceChildren();
    one(this.root, ".outcome")?.classList.remove("outdated");
    this.#setState("running", this.lab.translate("lab.waiting"));
    this.#stop = this.lab.runner.run(this.job(), (message) => this.#onMessage(message));
  }

  /** @param {string} code */
  #typed(code) {
    this.#shown = code;
    if (code !== this.code) this.lab.store.set("code", this.name, code);
    if (!this.#stop) this.#outdate();
  }

  #outdate() {
    if (this.code === this.#ran) return;
    one(this.root, ".outcome")?.classList.add("outdated");
    this.#setState("untried", this.#ran ? this.lab.translate("lab.changed") : "");
  }

  #follow() {
    if (this.#shown !== this.code) this.#replace?.(this.code);
    const before = this.lab.store.get("before", this.name) ?? this.starter;
    const nothing = [this.starter, this.code].includes(before);
    one(this.root, "[data-do=restore]")?.toggleAttribute("hidden", nothing);
  }

  /** @param {FromLab} message */
  #onMessage(message) {
    const { translate } = this.lab;
    if (message.type === "loading") {
      const done = megabytes(message.loaded);
      const total = megabytes(message.total);
      this.#showStatus(
        translate(done === total ? "status.starting" : "status.loading", { done, total }),
      );
    } else if (message.type === "ready") {
      this.#showStatus(translate("lab.running"));
    } else if (message.type === "output") {
      const output = one(this.root, "[data-output]");
      if (output && output.textContent.length < MOST_OUTPUT) output.append(String(message.text));
    } else if (message.type === "failure") {
      this.#stop = undefined;
      this.#end(
        "stopped",
        `${translate(`status.${message.reason}`, message)} ${translate("lab.retry")}`,
      );
    } else {
      this.#stop = undefined;
      this.#showResult(JSON.parse(message.outcome));
    }
  }

  /** @param {RunResult} result */
  #showResult({ state, reason, message, plots }) {
    const { translate, store } = this.lab;
    setText(one(this.root, "[data-message]"), message);
    // As images, since the code could have written them.
    const images = plots.map(([svg, alt]) =>
      Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt }),
    );
    one(this.root, "[data-plots]")?.replaceChildren(...images);
    const passed = state === "passed";
    const isCore = Boolean(this.root.dataset.core);
    store.set("passed", this.name, passed && !isCore ? this.#ran : NOT_PASSED);
    this.#end(state, translate(passed && isCore ? "lab.ran" : `lab.${reason}`));
  }

  /**
   * @param {string} state
   * @param {string} text
   */
  #end(state, text) {
    this.#stop?.();
    this.#stop = undefined;
    this.#setState(state, text);
    if (state !== "stopped") this.#outdate();
  }

  /**
   * @param {string} state
   * @param {string} text
   */
  #setState(state, text) {
    this.root.dataset.state = state;
    const stop = one(this.root, "[data-do=stop]");
    if (stop === document.activeElement) one(this.root, "[data-do=run]")?.focus();
    stop?.toggleAttribute("disabled", state !== "running");
    this.#showStatus(text);
  }

  /** @param {string} text */
  #showStatus(text) {
    setText(one(this.root, ".told"), text);
  }
}
