/** Watch it learn: play, pause, step, and reading the error chart under the pointer. */

import { one, onPress, setText } from "./dom.js";

/** @import { Widget } from "./widget.js" */

const EASE = 120; // Early steps change the most, so play speeds up by one stop every 120.
const CALM_JUMPS = 8; // With reduced motion, play is a few still pictures.
const CALM_MS = 900;

/** @param {Widget} widget */
export function wirePlayback(widget) {
  const { root, site } = widget;
  const scrubber = one(root, "input[name=step]");
  const history = one(root, "[data-slot=history]");
  if (!scrubber || !history) return;
  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  let playing = 0; // Numbers each run of play, so that an old one ends.
  let runs = 0;

  const atEnd = () => !widget.value("step");
  const shown = () => new Promise((done) => widget.addEventListener("shown", done, { once: true }));

  /** @param {number} stops */
  const advance = (stops) => {
    const step = atEnd()
      ? scrubber.max
      : Number(widget.value("step")) + stops * Number(scrubber.step);
    widget.change({ step: String(Math.min(Number(step), Number(scrubber.max))) });
  };

  /** @param {number} run */
  const setPlaying = (run) => {
    playing = run;
    root.toggleAttribute("data-playing", run > 0);
    setText(one(root, "[data-do=play]"), site.say(run ? "learn.pause" : "learn.play"));
    one(root, "[data-slot=verdict]")?.setAttribute("aria-live", run ? "off" : "polite");
    widget.dispatchEvent(new Event("change"));
  };

  const play = async () => {
    const run = ++runs;
    setPlaying(run);
    if (atEnd()) widget.change({ step: "0" });
    for (;;) {
      await Promise.all([
        widget.busy && shown(),
        new Promise((done) =>
          calm.matches ? setTimeout(done, CALM_MS) : requestAnimationFrame(done),
        ),
      ]);
      if (playing !== run) return;
      if (atEnd() || !widget.list("panels").includes("learn")) return setPlaying(0);
      const stops = Number(calm.matches ? scrubber.max : scrubber.value) / Number(scrubber.step);
      advance(Math.ceil((stops + 1) / (calm.matches ? CALM_JUMPS : EASE)));
    }
  };

  onPress(root, "play", () => (playing ? setPlaying(0) : play()));
  onPress(root, "forward", () => {
    setPlaying(0);
    advance(1);
  });
  onPress(root, "rewind", () => {
    setPlaying(0);
    widget.change({ step: "0" });
  });
  widget.addEventListener("shown", () => {
    scrubber.ariaValueText = one(root, "[data-slot=moment]")?.textContent ?? null;
  });
  root.addEventListener("input", () => playing && setPlaying(0));

  history.addEventListener("pointermove", ({ clientX }) => {
    if (site.python.status !== "ready") return;
    const { left, width } = (history.firstElementChild ?? history).getBoundingClientRect();
    widget.change({ probe: Math.min(1, Math.max(0, (clientX - left) / width)).toFixed(3) });
  });
  history.addEventListener("pointerleave", () => widget.change({ probe: "" }));
}
