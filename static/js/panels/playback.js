/** Watch it learn: play, pause, step, and reading the error chart under the pointer. */

import { one, onPress, setText } from "../figure/dom.js";
import { fillSlots } from "../figure/slots.js";

const EASE = 120; // Early steps change the most, so play speeds up by one stop every 120.
const CALM_JUMPS = 8; // With reduced motion, play is a few still pictures.
const CALM_MS = 900;
/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };

/** @param {import("../figure/widget.js").Widget} widget */
export function wirePlayback(widget) {
  const { root, host } = widget;
  const scrubber = one(root, "input[name=step]");
  const history = one(root, "[data-slot=history]");
  if (!scrubber || !history) return;
  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  let playing = 0; // Numbers each run of play, so that an old one ends.
  let runs = 0;

  const last = () => Number(widget.value("steps"));
  const now = () => Number(widget.value("step") || last());
  /** A long training is recorded only every so many steps. */
  const stride = () => widget.shown.drawing.controls.step?.stride ?? 1;
  const shown = () => new Promise((done) => widget.addEventListener("shown", done, { once: true }));

  /** @param {number} stops */
  const advance = (stops) => {
    const step = (Math.ceil(now() / stride()) + stops) * stride();
    widget.change({ step: String(Math.max(0, Math.min(step, last()))) });
  };

  /** @param {number} run */
  const setPlaying = (run) => {
    if (run === playing) return;
    playing = run;
    root.toggleAttribute("data-playing", run > 0);
    setText(one(root, "[data-do=play]"), host.say(run ? "learn.pause" : "learn.play"));
    one(root, "[data-slot=verdict]")?.setAttribute("aria-live", run ? "off" : "polite");
    widget.announce();
  };

  const play = async () => {
    const run = ++runs;
    setPlaying(run);
    if (now() >= last()) widget.change({ step: "0" });
    for (;;) {
      await Promise.all([
        widget.waiting && shown(),
        new Promise((done) =>
          calm.matches ? setTimeout(done, CALM_MS) : requestAnimationFrame(done),
        ),
      ]);
      if (playing !== run) return;
      if (now() >= last() || !widget.list("panels").includes("learn")) return setPlaying(0);
      const stops = (calm.matches ? last() : now()) / stride();
      advance(Math.ceil((stops + 1) / (calm.matches ? CALM_JUMPS : EASE)));
    }
  };

  const pause = () => setPlaying(0);
  onPress(root, "play", () => (playing ? pause() : play()));
  onPress(root, "forward", () => {
    pause();
    advance(1);
  });
  onPress(root, "rewind", () => {
    pause();
    widget.change({ step: "0" });
  });
  // These come after the control's own change, which pausing would otherwise write over.
  root.addEventListener("input", pause);
  one(root, "[data-do=stop]")?.addEventListener("click", pause);
  for (const event of ["restart", "pause"]) widget.addEventListener(event, pause);
  scrubber.addEventListener("keydown", (event) => {
    if (!(event.key in ARROWS) || stride() === 1) return;
    event.preventDefault();
    pause();
    advance(ARROWS[event.key]);
  });
  widget.addEventListener("shown", () => {
    scrubber.ariaValueText = one(root, "[data-slot=moment]")?.textContent ?? null;
  });

  let inside = false;
  history.addEventListener("pointermove", ({ clientX }) => {
    inside = true;
    if (host.backend.status !== "ready" || playing) return;
    const { left, width } = (history.firstElementChild ?? history).getBoundingClientRect();
    const at = Math.min(1, Math.max(0, (clientX - left) / width)).toFixed(3);
    widget.actions.peek("probe", { at }, () => inside);
  });
  history.addEventListener("pointerleave", () => {
    inside = false;
    const { cursor = "", moment = "" } = widget.shown.drawing.slots;
    if (!widget.preview) fillSlots(root, { cursor, moment });
  });
}
