/** A student's work in this browser, one entry for each piece, so two tabs cannot undo each other. */

export class Store extends EventTarget {
  /** @type {Map<string, string>} Everything, also where the browser keeps nothing */
  #all = new Map();
  #prefix;
  #onRefusal;

  /**
   * @param {string} course
   * @param {() => void} onRefusal
   */
  constructor(course, onRefusal) {
    super();
    this.#prefix = `dimred-work 1 ${JSON.stringify(course)} `;
    this.#onRefusal = onRefusal;
    try {
      for (const [key, value] of Object.entries(localStorage)) this.#take(key, value);
    } catch {
      // The student is warned when there is something to lose.
    }
    addEventListener("storage", ({ key, newValue }) => {
      if (key && newValue !== null && this.#take(key, newValue)) this.notify();
    });
  }

  /**
   * Keeps one of the browser's entries if it is this course's, and returns whether it is.
   * @param {string} key
   * @param {string} value
   */
  #take(key, value) {
    if (!key.startsWith(this.#prefix)) return false;
    this.#all.set(key.slice(this.#prefix.length), value);
    return true;
  }

  /**
   * @param {string} kind
   * @param {string} name
   */
  get(kind, name) {
    return this.#all.get(`${kind} ${name}`);
  }

  /**
   * @param {string} kind
   * @returns {Record<string, string>}
   */
  all(kind) {
    const mine = [...this.#all].filter(([key]) => key.startsWith(`${kind} `));
    return Object.fromEntries(mine.map(([key, value]) => [key.slice(kind.length + 1), value]));
  }

  /**
   * @param {string} kind
   * @param {string} name
   * @param {string} value
   */
  set(kind, name, value) {
    this.#all.set(`${kind} ${name}`, value);
    try {
      localStorage.setItem(`${this.#prefix}${kind} ${name}`, value);
    } catch {
      this.#onRefusal();
    }
  }

  /**
   * Puts other code in place of a student's, and keeps theirs.
   * @param {string} name
   * @param {string} code
   */
  swap(name, code) {
    const before = this.get("code", name);
    if (before !== undefined && before !== code) this.set("before", name, before);
    this.set("code", name, code);
  }

  /** After a change that the page's parts did not make themselves */
  notify() {
    this.dispatchEvent(new Event("change"));
  }
}
