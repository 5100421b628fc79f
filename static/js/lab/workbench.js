/** One editor, with Run, Stop and what a run gave. All that comes from a run is shown as text. */

import { all, one, onPress, setText } from "../figure/dom.js";

const MOST_OUTPUT = 25_000;
const megabytes = (/** @type {number} */ bytes) => (bytes / 1e6).toFixed(1);

export class Workbench {
  /** @type {(() => void) | undefined} Stops the run, if there is one. */
  #stop;
  /** @type {((code: string) => void) | undefined} */
  #replace;
  /** The code in the editor, and the code of the last run */
  #shown = "";
  #ran = "";

  /**
   * @param {HTMLElement} root @param {import("./main.js").Lab} lab
   * @param {string} name @param {string} starter @param {() => LabJob} job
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
      store.announce();
    };
    onPress(root, "run", () => this.run());
    onPress(root, "stop", () => this.#end("stopped", lab.say("lab.stopped")));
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
    if (store.get("passed", name) === this.code) this.#tell(lab.say("lab.passed_before"));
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
      this.#tell(this.lab.say("lab.no_editor"));
    }
  }

  run() {
    if (this.#stop && this.#ran === this.code) return;
    this.#stop?.();
    this.#ran = this.code;
    for (const part of all(this.root, ".outcome > *")) part.replaceChildren();
    one(this.root, ".outcome")?.classList.remove("outdated");
    this.#become("running", this.lab.say("lab.waiting"));
    this.#stop = this.lab.runner.run(this.job(), (message) => this.#hear(message));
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
    this.#become("untried", this.#ran && this.lab.say("lab.changed"));
  }

  #follow() {
    if (this.#shown !== this.code) this.#replace?.(this.code);
    const before = this.lab.store.get("before", this.name) ?? this.starter;
    const nothing = [this.starter, this.code].includes(before);
    one(this.root, "[data-do=restore]")?.toggleAttribute("hidden", nothing);
  }

  /** @param {FromLab} message */
  #hear(message) {
    const { say, store } = this.lab;
    if (message.type === "loading") {
      const [done, total] = [message.loaded, message.total].map(megabytes);
      return this.#tell(
        say(done === total ? "status.starting" : "status.loading", { done, total }),
      );
    }
    if (message.type === "ready") return this.#tell(say("lab.running"));
    if (message.type === "output") {
      const output = one(this.root, "[data-output]");
      if (output && output.textContent.length < MOST_OUTPUT) output.append(String(message.text));
      return;
    }
    this.#stop = undefined;
    if (message.type === "failure")
      return this.#end(
        "stopped",
        `${say(`status.${message.reason}`, message)} ${say("lab.retry")}`,
      );
    /** @type {RunResult} */
    const { state, reason, message: text, plots } = JSON.parse(message.outcome);
    setText(one(this.root, "[data-message]"), text);
    // As images, since the code could have written them.
    const images = plots.map(([svg, alt]) =>
      Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt }),
    );
    one(this.root, "[data-plots]")?.replaceChildren(...images);
    store.set(
      "passed",
      this.name,
      state === "passed" && !this.root.dataset.core ? this.#ran : "\0",
    );
    this.#end(state, say(`lab.${this.root.dataset.core && state === "passed" ? "ran" : reason}`));
  }

  /** @param {string} state @param {string} text */
  #end(state, text) {
    this.#stop?.();
    this.#stop = undefined;
    this.#become(state, text);
    if (state !== "stopped") this.#outdate();
  }

  /** @param {string} state @param {string} text */
  #become(state, text) {
    this.root.dataset.state = state;
    const stop = one(this.root, "[data-do=stop]");
    if (stop === document.activeElement) one(this.root, "[data-do=run]")?.focus();
    stop?.toggleAttribute("disabled", state !== "running");
    this.#tell(text);
  }

  /** @param {string} text */
  #tell(text) {
    setText(one(this.root, ".told"), text);
  }
}
