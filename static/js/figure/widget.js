/** One live figure: its state, and its requests for drawings. */

import { FEATURES } from "../panels/index.js";
import { Actions } from "./actions.js";
import { asUsed, cacheKey, changed, listed, only } from "./settings.js";
import { fillSlots, readSlots } from "./slots.js";
import { Status } from "./status.js";

/** @import { OnReply } from "../backend/backend.js" */
/** @import { Host } from "./host.js" */

const HISTORY_LENGTH = 6; // How far back Python may look for a setting's last good value
const NEAR_SCREEN = "200px"; // Python starts a little before a widget is scrolled into view.

/**
 * A figure's state is two things: `asked`, the settings and file that the reader wants, and `shown`,
 * the drawing that is in place. Controls, link, snippet, notes and fading all derive from those.
 *
 * Its events:
 * - "change": either of the two has changed.
 * - "shown": a drawing is in place.
 * - "restart": a link, Reset or a "Try it" button is about to replace every setting.
 * - "pause": playback should stop.
 */
export class Widget extends EventTarget {
  /** @type {Asked} */
  asked;
  /** @type {Shown} */
  shown;
  /** @type {Asked | null} A table that was refused, and may yet be mended in the chooser */
  refused = null;
  /** @type {Preview | null} What stands over `shown` while its successor is in training */
  preview = null;
  /** The name of the setting that the reader last changed */
  lastChanged = "";
  /** The name under which Python keeps this widget's file and fitted models */
  channel = crypto.getRandomValues(new Uint32Array(2)).join("-");

  /** The pending request for a drawing, or 0 */
  #requestId = 0;
  /** @type {State[]} The settings before the reader's last changes, newest first */
  #history = [];
  #nearScreen = false;
  #observer;

  /**
   * @param {HTMLElement} root
   * @param {Host} host
   */
  constructor(root, host) {
    super();
    this.root = root;
    this.host = host;
    root.dataset.wired = "";
    this.figure = root.dataset.figure ?? "";
    this.schema = host.schemas[this.figure];
    /** @type {State} What the page was built with. A link holds what differs from it. */
    this.opening = JSON.parse(root.dataset.opening ?? "");
    /** Where Reset goes */
    this.resetState = this.opening;
    this.asked = { state: this.opening, upload: null };
    const drawing = { ...JSON.parse(root.dataset.drawn ?? ""), slots: readSlots(root) };
    this.shown = { ...this.asked, drawing, source: "build" };
    this.status = new Status(this);
    this.actions = new Actions(this);
    for (const wire of FEATURES) wire(this);

    this.#observer = new IntersectionObserver(
      (entries) => this.#setNearScreen(entries[entries.length - 1].isIntersecting),
      { rootMargin: NEAR_SCREEN },
    );
    host.preloaded.then(() => this.#resume());
    this.connect();
  }

  get state() {
    return this.asked.state;
  }

  get upload() {
    return this.asked.upload;
  }

  /** Whether the drawing on show is not yet the one that is asked for. */
  get waiting() {
    return !this.#sameDrawing(this.asked, this.shown);
  }

  /** Which of the figure's layouts is on show. It decides the parts that apply. */
  get kind() {
    return (this.preview ?? this.shown.drawing).kind;
  }

  /** Starts work, or takes it up again after `disconnect`. */
  connect() {
    this.host.backend.addEventListener("change", this.status);
    this.#observer.observe(this.root);
    this.#resume();
    this.notify();
  }

  /** Drops every request, and frees what Python keeps for this widget. */
  disconnect() {
    this.host.backend.removeEventListener("change", this.status);
    this.host.backend.close(this.channel);
    this.host.prefetch.cancel(this);
    this.actions.clear();
    this.#requestId = 0;
    this.#observer.disconnect();
  }

  /**
   * A setting's present value.
   * @param {string} name
   */
  value(name) {
    return this.state[name] || this.schema[name]?.default || "";
  }

  /**
   * The present words of a setting that takes several.
   * @param {string} name
   */
  list(name) {
    return listed(this.value(name));
  }

  /**
   * Applies a reader's change to some settings, and clears those that lose their meaning.
   * @param {State} changes
   * @param {Asked} base What the change is made to
   */
  change(changes, base = this.asked) {
    const [name] = Object.keys(changes);
    if (name && this.schema[name].role !== "passing") this.lastChanged = name;
    this.#nearScreen = true;
    const history = [cacheKey(this.schema, base.state), ...this.#history].slice(0, HISTORY_LENGTH);
    this.setState(changed(this.schema, base.state, changes), base.upload, history);
  }

  /**
   * Replaces every setting, and gets a new drawing if that needs one.
   * @param {State} state
   * @param {Upload | null} upload
   * @param {State[]} history
   */
  setState(state, upload = this.upload, history = []) {
    const before = this.asked;
    this.asked = { state, upload };
    if (this.#sameDrawing(before, this.asked) && !this.refused) {
      this.notify();
      return;
    }
    this.#history = history;
    this.refused = null;
    this.status.reset();
    this.#getDrawing({ interrupted: this.#requestId !== 0 });
  }

  /** Has the drawing and the actions that are under way end early. */
  stop() {
    this.host.backend.stop(this.#requestId);
    this.actions.stop();
  }

  /** Has everything that derives from the state bring itself up to date. */
  notify() {
    this.dispatchEvent(new Event("change"));
    this.status.update();
  }

  /**
   * Whether two sets of settings and file give the same drawing.
   * @param {Asked} a
   * @param {Asked} b
   */
  #sameDrawing(a, b) {
    if (a.upload !== b.upload) return false;
    if (a.state === b.state) return true;
    const key = (/** @type {State} */ state) => JSON.stringify(cacheKey(this.schema, state));
    return key(a.state) === key(b.state);
  }

  /** The cache's entry for what is asked for. Drawings of a reader's file are never cached. */
  #cached() {
    if (this.upload) return undefined;
    return this.host.results.get(this.figure, cacheKey(this.schema, this.state));
  }

  /** The download of the build's drawing for what is asked for, if the build made one. */
  #fetchBuilt() {
    if (this.upload) return undefined;
    return this.host.results.fetch(this.figure, cacheKey(this.schema, this.state));
  }

  /** Picks up after anything that may have made an answer possible. */
  #resume() {
    if (!this.waiting) this.#planPrefetch();
    else if (!this.#requestId || this.#cached() || this.#fetchBuilt()) this.#getDrawing();
  }

  /**
   * Cancels any request, and shows what is asked for if it is at hand, or else fetches it
   * or asks Python.
   */
  #getDrawing({ interrupted = false } = {}) {
    this.host.backend.cancel(this.#requestId);
    this.#requestId = 0;
    if (!this.waiting) {
      this.#showAgain();
      return;
    }
    const cached = this.#cached();
    if (cached) {
      this.#show(cached.drawing, cached.source);
      return;
    }
    const fetching = this.#fetchBuilt();
    if (fetching) fetching.then(() => this.#resume());
    else if (this.#nearScreen || this.host.eager) this.#askPython(interrupted);
    this.root.removeAttribute("data-preview");
    this.notify(); // After asking, so that the page's own work overlaps Python's.
  }

  /** @param {boolean} interrupted Whether the last request was still unanswered, as in a drag. */
  #askPython(interrupted) {
    const { backend, results } = this.host;
    const { figure, channel, upload } = this;
    const state = cacheKey(this.schema, this.state);
    /** @type {Preview | undefined} */
    let preview;

    /** @type {OnReply} */
    const onReply = (reply) => {
      if (reply.type === "preview") preview = reply;
      // After one quick step the preview is held back, so that the figure changes only once.
      if (preview && (interrupted || preview.whole || preview.live || reply.type === "progress")) {
        this.#showPreview(preview);
      }
      if (reply.type === "result") {
        if (reply.drawing.keep && !upload) results.put(figure, state, reply.drawing);
        this.#show(reply.drawing, "live");
      } else if (reply.type === "refusal" || reply.type === "failure") {
        this.#revert(reply);
      } else if (reply.type !== "preview" || !reply.live) {
        // A live preview leaves the progress, and so the Stop button, as they are.
        this.status.showProgress(reply);
      }
    };
    backend.start();
    const question = { channel, figure, state, earlier: this.#history };
    this.#requestId = backend.ask(question, upload, onReply);
  }

  /** @param {Preview} preview */
  #showPreview(preview) {
    if (preview === this.preview) return;
    if (!preview.whole && preview.kind !== this.kind) return; // It would not fit what is around it.
    this.preview = preview;
    fillSlots(this.root, preview.slots, preview.whole);
    this.root.dataset.preview = preview.whole ? "whole" : "plot";
    if (preview.whole) this.notify();
  }

  /**
   * Puts the drawing that is asked for in place.
   * @param {Drawn} drawing
   * @param {Source} source
   */
  #show(drawing, source) {
    this.#requestId = 0;
    this.preview = null;
    this.root.removeAttribute("data-preview");
    this.asked = { state: asUsed(this.schema, this.state, drawing), upload: this.upload };
    this.shown = { ...this.asked, drawing, source };
    fillSlots(this.root, drawing.slots, true);
    this.status.reset(drawing.problems);
    this.notify();
    this.#planPrefetch();
    this.dispatchEvent(new Event("shown"));
  }

  /** Puts the last drawing back over any preview. Its problems and fixes have been dealt with. */
  #showAgain() {
    this.#show({ ...this.shown.drawing, problems: [], fixes: {} }, this.shown.source);
  }

  /**
   * Returns to what last worked, so that controls, link and numbers agree again, and says why.
   * @param {Refusal | Failure} reply
   */
  #revert(reply) {
    const tried = this.asked;
    const slots = reply.type === "refusal" ? reply.slots : {};
    const canBeMended = "reading" in slots; // Python drew a chooser for the table that it refused.
    this.asked = this.#lastWorking(tried);
    const aboutTable = "panels" in this.schema && (tried.upload !== this.upload || canBeMended);
    if (aboutTable && !this.list("panels").includes("data")) {
      // The message goes beside the chooser. A closed panel has no part in the drawing to undo.
      const panels = [...this.list("panels"), "data"].join();
      this.asked = { ...this.asked, state: { ...this.state, panels } };
    }
    this.refused = canBeMended ? tried : null;
    this.#showAgain();
    fillSlots(this.root, slots);

    const problem = this.host.translate("file.kept", { problem: this.status.explain(reply) });
    const tryAgain = () => this.setState(tried.state, tried.upload);
    const retry = reply.type === "failure" ? tryAgain : undefined;
    this.status.report(problem, { retry, aboutTable });
  }

  /**
   * The settings of the drawing on show, with the appearance that was tried if that draws the same.
   * @param {Asked} tried
   * @returns {Asked}
   */
  #lastWorking(tried) {
    const { state, upload } = this.shown;
    const appearance = only(tried.state, (name) => this.schema[name]?.role === "page");
    const merged = { state: { ...state, ...appearance }, upload };
    return this.#sameDrawing(merged, this.shown) ? merged : { state, upload };
  }

  /** @param {boolean} near */
  #setNearScreen(near) {
    this.#nearScreen = near;
    if (near) this.host.backend.start();
    this.#resume();
  }

  /** Prefetches while the widget is in view, and its drawings are quick and can be cached. */
  #planPrefetch() {
    const { prefetch, preloaded } = this.host;
    if (this.#nearScreen && !this.upload && this.shown.drawing.quick) {
      preloaded.then(() => {
        if (!this.waiting) prefetch.plan(this);
      });
    } else {
      prefetch.cancel(this);
    }
  }
}
