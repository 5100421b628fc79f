/** "Try it" buttons: each sets the widget, brings it into view and says what to look for. */

import { all, one, onPress, setText } from "./dom.js";

/** @import { Widget } from "./widget.js" */

/** A step that rewinds is there to be watched. @param {HTMLElement} root */
function play(root) {
  if (!root.hasAttribute("data-playing")) one(root, "[data-do=play]")?.click();
}

/** @param {Widget} widget */
export function wireTries(widget) {
  const { root } = widget;
  const hint = one(root, ".hint");
  if (!hint) return;
  /** @type {HTMLElement | undefined} */
  let pressed;

  // The lesson's buttons are outside its widget.
  for (const button of all(root.id === "widget" ? document : root, "[data-try], [data-open]")) {
    button.onclick = () => {
      pressed = button;
      widget.restart(JSON.parse(button.dataset.settings ?? ""));
      setText(one(hint, "p"), button.dataset.look ?? "");
      hint.hidden = false;
      for (const back of all(hint, "button")) back.hidden = root.contains(button);
      hint.focus({ preventScroll: true });
      if (widget.value("step") === "0") play(root);
      if (root.contains(button)) return;
      root.scrollIntoView();
      one(root, ".panel:not([hidden], [data-part=data])")?.scrollIntoView({ block: "nearest" });
    };
  }
  onPress(root, "back", () => {
    hint.hidden = true;
    pressed?.scrollIntoView({ block: "center" });
    pressed?.focus();
  });
  one(root, "[data-do=reset]")?.addEventListener("click", () => {
    hint.hidden = true;
  });
}
