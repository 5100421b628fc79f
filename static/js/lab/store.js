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
      if (key && this.#take(key, newValue)) this.notify();
    });
  }

  /**
   * Keeps one of the browser's entries if it is this course's, and returns whether it is.
   * @param {string} key
   * @param {string | null} value Null if it has been removed
   */
  #take(key, value) {
    if (!key.startsWith(this.#prefix)) return false;
    if (value === null) this.#all.delete(key.slice(this.#prefix.length));
    else this.#all.set(key.slice(this.#prefix.length), value);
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
   * @param {string} kind
   * @param {string} name
   */
  remove(kind, name) {
    this.#all.delete(`${kind} ${name}`);
    try {
      localStorage.removeItem(`${this.#prefix}${kind} ${name}`);
    } catch {
      this.#onRefusal();
    }
  }

  /**
   * @param {string} kind
   * @param {string} name
   */
  getJson(kind, name) {
    const text = this.get(kind, name);
    return text === undefined ? undefined : JSON.parse(text);
  }

  /**
   * @param {string} kind
   * @param {string} name
   * @param {unknown} value
   */
  setJson(kind, name, value) {
    this.set(kind, name, JSON.stringify(value));
  }

  /** Tells the page's parts to look at the store again. */
  notify() {
    this.dispatchEvent(new Event("change"));
  }
}
