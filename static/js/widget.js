/**
 * One live figure: it holds the settings, gets a drawing for them, and shows it.
 * It dispatches "change" when the settings change, and "shown" when their drawing is in place.
 */

import { wireControls } from "./controls.js";
import { wireEditing } from "./editing.js";
import { wireFiles } from "./files.js";
import { wireHighlight } from "./highlight.js";
import { wirePlayback } from "./playback.js";
import {
  asUsed,
  changed,
  deciding,
  isSharing,
  keyOf,
  listed,
  looks,
  readyToShare,
} from "./settings.js";
import { wireSharing } from "./sharing.js";
import { fillSlots } from "./slots.js";
import { Status } from "./status.js";
import { wireTries } from "./tries.js";

/** @import { Site } from "./site.js" */

let count = 0;

export class Widget extends EventTarget {
  /** @type {Upload | null} */
  upload = null;
  /** @type {Drawing | undefined} */
  drawing;
  /** @type {{state: State, upload: Upload | null} | null} A refused table that may yet be mended */
  draft = null;
  /** The setting that the reader last changed. */
  inUse = "";
  channel = `widget-${++count}`;

  #wanted = 0; // Requests are numbered, so that a late answer never replaces a newer one.
  #shown = 0;
  #near = false;
  #preloaded = false;
  /** @type {{state: State, upload: Upload | null}} What to go back to after an error */
  #good;
  /** @type {Record<string, string> | undefined} */
  #preview;
  #observer;

  /** @param {HTMLElement} root @param {Site} site */
  constructor(root, site) {
    super();
    this.root = root;
    root.dataset.wired = "";
    this.site = site;
    this.figure = root.dataset.figure ?? "";
    this.schema = site.manifest.schemas[this.figure];
    /** @type {State} */
    this.opening = JSON.parse(root.dataset.opening ?? "");
    /** @type {State} */
    this.state = { ...this.opening };
    this.#good = { state: this.opening, upload: null };
    this.status = new Status(this);
    const features = [wireControls, wireFiles, wirePlayback, wireEditing, wireHighlight];
    for (const wire of [...features, wireSharing, wireTries]) wire(this);

    this.#observer = new IntersectionObserver(
      (entries) => this.#onScreen(entries[entries.length - 1].isIntersecting),
      { rootMargin: "200px" },
    );
    site.preloaded.then(() => {
      this.#preloaded = true;
      if (this.busy) this.#request();
      else this.drawing = site.results.get(this.figure, this.essence())?.drawing;
    });
    this.connect();
  }

  get busy() {
    return this.#shown < this.#wanted;
  }

  connect() {
    this.site.python.listeners.set(this.channel, (question, reply) => this.#hear(question, reply));
    this.site.python.addEventListener("change", this.status);
    this.#observer.observe(this.root);
    this.status.update();
    if (this.busy) this.#request();
  }

  disconnect() {
    this.site.python.listeners.delete(this.channel);
    this.site.python.removeEventListener("change", this.status);
    this.site.python.order("close", this.channel);
    this.site.prefetch.cancel(this);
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

  /** A reader's change to some settings. */
  change(/** @type {State} */ changes, upload = this.upload) {
    const [name] = Object.keys(changes);
    if (name && this.schema[name].role !== "passing") this.inUse = name;
    this.#near = true;
    this.open(changed(this.schema, this.state, changes), upload);
  }

  /** A change to how a table is read, which may be one that was refused. @param {State} changes */
  amend(changes) {
    const { state, upload } = this.draft ?? this;
    this.#near = true;
    this.open(changed(this.schema, state, changes), upload);
  }

  /** Starts afresh from other settings, but keeps the look that the host page chose. */
  restart(/** @type {State} */ state) {
    this.#near = true;
    this.open({ ...state, ...looks(this.schema, this.state) }, null);
  }

  /** Replaces every setting. @param {State} settings @param {Upload | null} upload */
  open(settings, upload = this.upload) {
    const state = readyToShare(this.schema, settings);
    const mending = this.draft;
    this.draft = null;
    const same =
      !mending && upload === this.upload && keyOf(this.essence(state)) === keyOf(this.essence());
    this.state = state;
    this.upload = upload;
    this.status.forget();
    if (same) return this.#announce();
    this.#wanted++;
    this.#request();
  }

  /** What Python is asked. To write a snippet to share, it also needs the site's address. */
  essence(state = this.state) {
    const essence = deciding(this.schema, state);
    return isSharing(state) ? { ...essence, url: this.site.address } : essence;
  }

  #request() {
    const { python, results } = this.site;
    const state = this.essence();
    const cached = !this.upload && results.get(this.figure, state);
    if (cached) {
      python.order("cancel", this.channel);
      return this.#show(cached.drawing, cached.source);
    }
    if (this.#near || this.site.eager) {
      python.start();
      const question = { channel: this.channel, id: this.#wanted, figure: this.figure, state };
      python.ask(question, this.upload);
    }
    this.#announce(); // After asking, so that the page's own work overlaps Python's.
  }

  #announce() {
    this.dispatchEvent(new Event("change"));
    this.status.update();
  }

  /** @param {Question} question @param {Reply} reply */
  #hear({ id, state }, { preview, kind, progress, reading, result, error, slots, failure }) {
    if (result?.keep) this.site.results.put(this.figure, state, result);
    if (id <= this.#shown) return;
    if (preview && kind === this.root.dataset.kind) this.#preview = preview;
    // After one quick step, all changes at once. In a drag or a long run, the points go ahead.
    if (this.#wanted > this.#shown + 1 || progress) this.#showPreview();
    if (id < this.#wanted) {
      // The hand has moved on, but this is still closer to it than what is on screen.
      if (result && result.kind === this.root.dataset.kind) fillSlots(this.root, result.slots);
    } else if (result) this.#show(result, "live");
    else if (progress !== undefined) this.status.working(progress, reading);
    else if (error || failure)
      this.#goBack(error ?? this.status.explain(failure), Boolean(failure), slots);
  }

  #showPreview() {
    if (this.#preview) fillSlots(this.root, this.#preview);
    this.#preview = undefined;
  }

  /** @param {Drawing} drawing @param {Source} source */
  #show(drawing, source) {
    this.#preview = undefined;
    this.#shown = this.#wanted;
    this.drawing = drawing;
    this.state = asUsed(this.state, drawing);
    this.#good = { state: this.state, upload: this.upload };
    Object.assign(this.root.dataset, { kind: drawing.kind, outcome: drawing.outcome });
    fillSlots(this.root, drawing.slots, true);
    this.dispatchEvent(new Event("change"));
    this.status.done(drawing, source);
    this.#plan();
    this.dispatchEvent(new Event("shown"));
  }

  /** Returns to what last worked, so that controls, link and numbers agree again. */
  #goBack(/** @type {string} */ problem, /** @type {boolean} */ worthRetrying, slots = {}) {
    const { state, upload } = this;
    ({ state: this.state, upload: this.upload } = this.#good);
    if (this.drawing) {
      const source = /** @type {Source} */ (this.root.dataset.source);
      this.#show({ ...this.drawing, problems: [], download: null }, source);
    } else {
      this.#shown = this.#wanted;
      this.#announce();
    }
    const aboutTable = upload !== this.upload || "reading" in slots;
    if (aboutTable && !this.list("panels").includes("data") && "panels" in this.schema) {
      this.state = { ...this.state, panels: [...this.list("panels"), "data"].join() };
      this.#announce();
    }
    if ("reading" in slots) this.draft = { state, upload };
    fillSlots(this.root, slots);
    const retry = worthRetrying ? () => this.open(state, upload) : undefined;
    this.status.report([this.site.say("file.kept", { problem })], retry, aboutTable);
  }

  /** @param {boolean} near */
  #onScreen(near) {
    const arrived = near && !this.#near;
    this.#near = near;
    if (arrived) this.site.python.start();
    if (arrived && this.busy) this.#request();
    else if (!this.busy) this.#plan();
  }

  #plan() {
    const worth = this.#near && this.#preloaded && !this.upload && this.drawing?.quick;
    if (worth) this.site.prefetch.plan(this);
    else this.site.prefetch.cancel(this);
  }
}
