/**
 * One live figure, and its one state: what is asked for, and the drawing that is shown together
 * with what it belongs to. Controls, link, snippet, notes and fading all derive from those two.
 *
 * It dispatches "change" when either changes, and "shown" when a drawing is in place.
 */

import { FEATURES } from "../panels/index.js";
import { Actions } from "./actions.js";
import { asUsed, cacheKey, changed, listed } from "./settings.js";
import { fillSlots, readSlots } from "./slots.js";
import { Status } from "./status.js";

/** @import { Host } from "./host.js" */

const EARLIER = 6; // How far back Python may look for a setting's last good value

export class Widget extends EventTarget {
  /** @type {Asked} */
  asked;
  /** @type {Shown} */
  shown;
  /** @type {Asked | null} A table that was refused, and may yet be mended */
  draft = null;
  /** @type {Preview | null} What stands over `shown` while its successor is in training */
  preview = null;
  /** The setting that the reader last changed. */
  inUse = "";
  channel = crypto.getRandomValues(new Uint32Array(2)).join("-");

  /** The open request for a drawing */
  #job = 0;
  /** @type {State[]} */
  #earlier = [];
  #near = false;
  #observer;

  /** @param {HTMLElement} root @param {Host} host */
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
    this.home = this.opening;
    this.asked = { state: this.opening, upload: null };
    const drawing = { ...JSON.parse(root.dataset.drawn ?? ""), slots: readSlots(root) };
    this.shown = { ...this.asked, drawing, source: "build" };
    this.actions = new Actions(this);
    this.status = new Status(this);
    for (const wire of FEATURES) wire(this);

    this.#observer = new IntersectionObserver(
      (entries) => this.#onScreen(entries[entries.length - 1].isIntersecting),
      { rootMargin: "200px" },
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
    return !this.#alike(this.asked, this.shown);
  }

  get kind() {
    return (this.preview ?? this.shown.drawing).kind;
  }

  connect() {
    this.host.backend.addEventListener("change", this.status);
    this.#observer.observe(this.root);
    this.#resume();
    this.announce();
  }

  disconnect() {
    this.host.backend.removeEventListener("change", this.status);
    this.host.backend.close(this.channel);
    this.host.prefetch.cancel(this);
    this.actions.forget();
    this.#job = 0;
    this.#observer.disconnect();
  }

  /** A setting's present value. @param {string} name */
  value(name) {
    return this.state[name] || this.schema[name]?.default || "";
  }

  /** @param {string} name */
  list(name) {
    return listed(this.value(name));
  }

  /** A reader's change to some settings. @param {State} changes @param {Asked} from */
  change(changes, from = this.asked) {
    const [name] = Object.keys(changes);
    if (name && this.schema[name].role !== "passing") this.inUse = name;
    this.#near = true;
    const earlier = [cacheKey(this.schema, from.state), ...this.#earlier].slice(0, EARLIER);
    this.open(changed(this.schema, from.state, changes), from.upload, earlier);
  }

  /** Replaces every setting. @param {State} state @param {Upload | null} upload @param {State[]} earlier */
  open(state, upload = this.upload, earlier = []) {
    const [before, drafted] = [this.asked, this.draft];
    this.asked = { state, upload };
    if (this.#alike(before, this.asked) && !drafted) return this.announce();
    this.#earlier = earlier;
    this.draft = null;
    this.status.forget();
    this.#request(Boolean(this.#job));
  }

  stop() {
    this.host.backend.order("stop", this.#job);
    this.actions.stop();
  }

  announce() {
    this.dispatchEvent(new Event("change"));
    this.status.update();
  }

  /** @param {Asked} a @param {Asked} b */
  #alike(a, b) {
    const key = (/** @type {Asked} */ { state }) => JSON.stringify(cacheKey(this.schema, state));
    return a.upload === b.upload && (a.state === b.state || key(a) === key(b));
  }

  /** Picks up after anything that may have made an answer possible. */
  #resume() {
    if (!this.waiting) return this.#plan();
    const state = cacheKey(this.schema, this.state);
    if (!this.#job || (!this.upload && this.host.results.get(this.figure, state))) this.#request();
  }

  /** @param {boolean} inMotion Whether the last request was still unanswered, as in a drag. */
  #request(inMotion = false) {
    const { backend, results } = this.host;
    const { figure, channel, upload } = this;
    backend.order("cancel", this.#job);
    this.#job = 0;
    if (!this.waiting)
      return this.#show({ ...this.shown.drawing, problems: [], fixes: {} }, this.shown.source);
    const state = cacheKey(this.schema, this.state);
    const cached = !upload && results.get(figure, state);
    if (cached) return this.#show(cached.drawing, cached.source);

    /** @type {Preview | undefined} After one quick step, all changes at once. */
    let held;
    const hear = (/** @type {Reply} */ reply) => {
      if (reply.type === "preview") held = reply;
      if (held && (inMotion || held.whole || reply.type === "progress")) this.#showPreview(held);
      if (reply.type === "result") {
        if (reply.drawing.keep && !upload) results.put(figure, state, reply.drawing);
        this.#show(reply.drawing, "live");
      } else if (reply.type === "refusal" || reply.type === "failure") this.#goBack(reply);
      else this.status.hear(reply);
    };
    if (this.#near || this.host.eager) {
      backend.start();
      this.#job = backend.ask({ channel, figure, state, earlier: this.#earlier }, upload, hear);
    }
    this.root.removeAttribute("data-preview");
    this.announce(); // After asking, so that the page's own work overlaps Python's.
  }

  /** @param {Preview} preview */
  #showPreview(preview) {
    if (preview === this.preview || !(preview.whole || preview.kind === this.kind)) return;
    this.preview = preview;
    fillSlots(this.root, preview.slots, preview.whole);
    this.root.dataset.preview = preview.whole ? "whole" : "plot";
    if (preview.whole) this.announce();
  }

  /** @param {Drawn} drawing @param {Source} source */
  #show(drawing, source) {
    this.#job = 0;
    this.preview = null;
    this.root.removeAttribute("data-preview");
    this.asked = { state: asUsed(this.schema, this.state, drawing), upload: this.upload };
    this.shown = { ...this.asked, drawing, source };
    fillSlots(this.root, drawing.slots, true);
    this.status.forget(drawing.problems);
    this.announce();
    this.#plan();
    this.dispatchEvent(new Event("shown"));
  }

  /** Returns to what last worked, so that controls, link and numbers agree again. */
  #goBack(/** @type {Refusal | Failure} */ reply) {
    const tried = this.asked;
    const slots = reply.type === "refusal" ? reply.slots : {};
    const looks = Object.entries(tried.state).filter(
      ([name]) => this.schema[name]?.role === "page",
    );
    const state = { ...this.shown.state, ...Object.fromEntries(looks) };
    const alike = this.#alike({ ...this.shown, state }, this.shown);
    this.asked = { state: alike ? state : this.shown.state, upload: this.shown.upload };
    const aboutTable =
      "panels" in this.schema && (tried.upload !== this.upload || "reading" in slots);
    if (aboutTable && !this.list("panels").includes("data")) {
      // The message goes beside the chooser. A closed panel has no part in the drawing to undo.
      const panels = [...this.list("panels"), "data"].join();
      this.asked = { ...this.asked, state: { ...this.state, panels } };
    }
    this.draft = "reading" in slots ? tried : null;
    this.#show({ ...this.shown.drawing, problems: [], fixes: {} }, this.shown.source);
    fillSlots(this.root, slots);
    const retry = reply.type === "failure" ? () => this.open(tried.state, tried.upload) : undefined;
    const problem = this.host.say("file.kept", { problem: this.status.explain(reply) });
    this.status.report(problem, retry, aboutTable);
  }

  /** @param {boolean} near */
  #onScreen(near) {
    this.#near = near;
    if (near) this.host.backend.start();
    this.#resume();
  }

  #plan() {
    const worth = this.#near && !this.upload && this.shown.drawing.quick;
    if (worth) this.host.preloaded.then(() => this.waiting || this.host.prefetch.plan(this));
    else this.host.prefetch.cancel(this);
  }
}
