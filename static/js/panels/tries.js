/** "Try it" buttons: each sets the widget, brings it into view and says what to look for. */

import { restart } from "../figure/controls.js";
import { all, one, onPress, setText } from "../figure/dom.js";

const FREE = ["step", "walk"]; // A note may ask the reader to move these.

/** @param {import("../figure/widget.js").Widget} widget */
export function wireTries(widget) {
  const { root, schema } = widget;
  const hint = one(root, ".hint");
  if (!hint) return;
  /** @type {HTMLElement | undefined} */
  let pressed;
  /** @type {State} */
  let described = {};

  /** The note, the plot and what the note names, all at once. */
  function bringIntoView() {
    root.scrollIntoView();
    const aims = all(root, ".panel:not([hidden]) [data-aim]");
    for (const aim of aims.length ? aims : all(root, "[data-slot=table]"))
      aim.scrollIntoView({ block: "nearest" });
  }

  // A lesson's buttons are outside its widget.
  const inPage = root.getRootNode() === document;
  for (const button of all(inPage ? document : root, `button[data-sets="${widget.figure}"]`)) {
    if (!root.matches("[data-first]")) break;
    button.onclick = () => {
      pressed = button;
      described = JSON.parse(button.dataset.settings ?? "");
      restart(widget, described);
      setText(one(hint, "p"), button.dataset.look ?? "");
      hint.hidden = false;
      for (const back of all(hint, "button")) back.hidden = root.contains(button);
      hint.focus({ preventScroll: true });
      root.style.setProperty("--note", `${hint.offsetHeight}px`);
      // A step that rewinds is there to be watched.
      if (widget.value("step") === "0") one(root, "[data-do=play]")?.click();
      if (root.contains(button)) return;
      bringIntoView();
      // The drawing may move things. A reader who has scrolled since is left in peace.
      const y = scrollY;
      const again = () => scrollY === y && bringIntoView();
      if (widget.waiting) widget.addEventListener("shown", again, { once: true });
    };
  }

  // The note's room stays, or the control in the reader's hand would jump.
  widget.addEventListener("change", () => {
    const differs = Object.entries(schema).some(([name, { role, default: usual }]) => {
      if (FREE.includes(name) || !(role === "fit" || name in described)) return false;
      if (name !== "panels") return widget.value(name) !== (described[name] || usual);
      return !described.panels.split(",").every((panel) => widget.list(name).includes(panel));
    });
    hint.classList.toggle("outdated", differs || Boolean(widget.upload));
  });
  const dismiss = () => {
    hint.hidden = true;
    root.style.removeProperty("--note");
  };
  widget.addEventListener("restart", dismiss);
  onPress(root, "back", () => {
    dismiss();
    pressed?.scrollIntoView({ block: "center" });
    pressed?.focus();
  });
}
