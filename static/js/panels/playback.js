/** Watch it learn: play, pause, step, and reading the error chart under the pointer. */

import { clamp, one, onPress, setText, target } from "../figure/dom.js";
import { fillSlots } from "../figure/slots.js";

/** @import { Widget } from "../figure/widget.js" */

// Early steps change the most, so play starts slowly, and skips one more snapshot after each 120.
const SNAPSHOTS_PER_SPEED = 120;
// With reduced motion, play is a few still pictures.
const STILL_PICTURES = 8;
const STILL_MS = 900;
/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };

/** Moves the setting `step` through the snapshots of a recorded training. */
class Player {
  #widget;
  #reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  /** The number of the run that is playing, or 0. An older run sees that it differs, and ends. */
  #currentRun = 0;
  #runCount = 0;

  /** @param {Widget} widget */
  constructor(widget) {
    this.#widget = widget;
  }

  get playing() {
    return this.#currentRun !== 0;
  }

  /** The steps between snapshots, since a long training is not recorded at every step. */
  get stride() {
    return this.#widget.shown.drawing.controls.step?.stride ?? 1;
  }

  get #lastStep() {
    return Number(this.#widget.value("steps"));
  }

  get #step() {
    return Number(this.#widget.value("step") || this.#lastStep);
  }

  /** @param {number} snapshots Negative goes back. */
  advance(snapshots) {
    // After Stop, the step may lie between two snapshots.
    const round = snapshots > 0 ? Math.floor : Math.ceil;
    const step = (round(this.#step / this.stride) + snapshots) * this.stride;
    this.#widget.change({ step: String(clamp(step, 0, this.#lastStep)) });
  }

  rewind() {
    this.#widget.change({ step: "0" });
  }

  /** Plays until the end, a pause, or the closing of the panel. From the end, it starts again. */
  async play() {
    this.#runCount += 1;
    const run = this.#runCount;
    this.#setRun(run);
    if (this.#step >= this.#lastStep) this.rewind();
    while (true) {
      await Promise.all([this.#drawingShown(), this.#nextFrame()]);
      if (this.#currentRun !== run) return;
      if (this.#step >= this.#lastStep || !this.#widget.list("panels").includes("learn")) break;
      this.advance(this.#snapshotsPerFrame());
    }
    this.pause();
  }

  pause() {
    if (this.playing) this.#setRun(0);
  }

  /** @param {number} run */
  #setRun(run) {
    const { root, host } = this.#widget;
    this.#currentRun = run;
    const { playing } = this;
    root.toggleAttribute("data-playing", playing);
    setText(one(root, "[data-do=play]"), host.translate(playing ? "learn.pause" : "learn.play"));
    one(root, "[data-slot=verdict]")?.setAttribute("aria-live", playing ? "off" : "polite");
    this.#widget.notify();
  }

  #snapshotsPerFrame() {
    if (this.#reducedMotion.matches) {
      return Math.ceil((this.#lastStep / this.stride + 1) / STILL_PICTURES);
    }
    return Math.ceil((this.#step / this.stride + 1) / SNAPSHOTS_PER_SPEED);
  }

  /** Settles once the step that was asked for is on show. */
  #drawingShown() {
    const widget = this.#widget;
    if (!widget.waiting) return Promise.resolve();
    return new Promise((resolve) => widget.addEventListener("shown", resolve, { once: true }));
  }

  #nextFrame() {
    return new Promise((resolve) => {
      if (this.#reducedMotion.matches) setTimeout(resolve, STILL_MS);
      else requestAnimationFrame(resolve);
    });
  }
}

/** @param {Widget} widget */
export function wirePlayback(widget) {
  const scrubber = one(widget.root, "input[name=step]");
  const chart = one(widget.root, "[data-slot=history]");
  if (!scrubber || !chart) return;
  const player = new Player(widget);
  wireButtons(widget, player);
  wireScrubber(widget, player, scrubber);
  wireChart(widget, player, chart);
}

/**
 * Wires Play, Forward and Rewind, and all that pauses playback.
 * @param {Widget} widget
 * @param {Player} player
 */
function wireButtons(widget, player) {
  const { root } = widget;
  const pause = () => player.pause();
  onPress(root, "play", () => {
    if (player.playing) player.pause();
    else player.play();
  });
  onPress(root, "forward", () => {
    player.pause();
    player.advance(1);
  });
  onPress(root, "rewind", () => {
    player.pause();
    player.rewind();
  });
  // These come after the control's own change, which pausing would otherwise write over.
  root.addEventListener("input", (event) => {
    const name = target(event, "[name]")?.getAttribute("name") ?? "";
    if (widget.schema[name]?.role !== "pose") pause(); // A chart can be turned as it plays.
  });
  one(root, "[data-do=stop]")?.addEventListener("click", pause);
  widget.addEventListener("restart", pause);
  widget.addEventListener("pause", pause);
}

/**
 * Has the arrow keys move the slider a whole snapshot, and a screen reader read out the moment.
 * @param {Widget} widget
 * @param {Player} player
 * @param {HTMLInputElement} scrubber
 */
function wireScrubber(widget, player, scrubber) {
  scrubber.addEventListener("keydown", (event) => {
    if (!(event.key in ARROWS) || player.stride === 1) return;
    event.preventDefault();
    player.pause();
    player.advance(ARROWS[event.key]);
  });
  widget.addEventListener("shown", () => {
    scrubber.ariaValueText = one(widget.root, "[data-slot=moment]")?.textContent ?? null;
  });
}

/**
 * Reads out the errors at the step under the pointer, for as long as it is over the chart.
 * @param {Widget} widget
 * @param {Player} player
 * @param {HTMLElement} chart
 */
function wireChart(widget, player, chart) {
  let hovering = false;
  chart.addEventListener("pointermove", ({ clientX }) => {
    hovering = true;
    if (widget.host.backend.status !== "ready" || player.playing) return;
    const { left, width } = (chart.firstElementChild ?? chart).getBoundingClientRect();
    const fraction = clamp((clientX - left) / width, 0, 1);
    widget.actions.inspect("probe", { at: fraction.toFixed(3) }, () => hovering);
  });
  chart.addEventListener("pointerleave", () => {
    hovering = false;
    const { cursor = "", moment = "" } = widget.shown.drawing.slots;
    if (!widget.preview) fillSlots(widget.root, { cursor, moment });
  });
}
