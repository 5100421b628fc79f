/** "Try it" buttons: each sets the widget, brings it into view and says what to look for. */

import { restart } from "../figure/controls.js";
import { all, one, onPress, setText, unfold } from "../figure/dom.js";

/** @import { Widget } from "../figure/widget.js" */

const FREE_SETTINGS = ["step", "walk"]; // A hint may ask the reader to move these.

/** @param {Widget} widget */
export function wireTries(widget) {
  const { root } = widget;
  const hint = one(root, ".hint");
  if (!hint) return;
  /** @type {HTMLElement | undefined} */
  let lastPressed;
  /** @type {State} The settings that the hint is about */
  let described = {};

  for (const button of buttonsFor(widget)) {
    button.onclick = () => {
      lastPressed = button;
      unfold(root);
      described = JSON.parse(button.dataset.settings ?? "");
      restart(widget, described);
      showHint(root, hint, button);
      // A button that rewinds the training is there to have it watched.
      if (widget.value("step") === "0") one(root, "[data-do=play]")?.click();
      if (!root.contains(button)) scrollToResult(widget);
    };
  }

  // An outdated hint keeps its room, or the control in the reader's hand would jump.
  widget.addEventListener("change", () => {
    hint.classList.toggle("outdated", hasMovedOn(widget, described));
  });
  const hideHint = () => {
    hint.hidden = true;
    root.style.removeProperty("--note");
  };
  widget.addEventListener("restart", hideHint);
  onPress(root, "back", () => {
    hideHint();
    lastPressed?.scrollIntoView({ block: "center" });
    lastPressed?.focus();
  });
}

/**
 * The buttons that set this widget: those that name its ID, or its kind if it is the page's first.
 * @param {Widget} widget
 */
function buttonsFor({ root, figure }) {
  const names = "first" in root.dataset ? [root.id, figure] : [root.id];
  // A lesson's buttons are outside its widget.
  const scope = root.getRootNode() === document ? document : root;
  return all(scope, "button[data-sets]").filter(({ dataset }) =>
    names.includes(dataset.sets ?? ""),
  );
}

/**
 * Shows and focuses a button's hint. It offers a way back if the button is outside the widget.
 * @param {HTMLElement} root
 * @param {HTMLElement} hint
 * @param {HTMLElement} button
 */
function showHint(root, hint, button) {
  setText(one(hint, "p"), button.dataset.look ?? "");
  hint.hidden = false;
  for (const back of all(hint, "button")) back.hidden = root.contains(button);
  hint.focus({ preventScroll: true });
  root.style.setProperty("--note", `${hint.offsetHeight}px`);
}

/**
 * Scrolls to a widget now, and again when its drawing comes, since that may move things.
 * @param {Widget} widget
 */
function scrollToResult(widget) {
  bringIntoView(widget.root);
  if (!widget.waiting) return;
  const scrolledTo = scrollY;
  const onShown = () => {
    // A reader who has scrolled since is left in peace.
    if (scrollY === scrolledTo) bringIntoView(widget.root);
  };
  widget.addEventListener("shown", onShown, { once: true });
}

/**
 * Scrolls so that the hint, the plot and what the hint names are all in view.
 * Only a figure with a side keeps its plot in view while the rest scrolls.
 * @param {HTMLElement} root
 */
function bringIntoView(root) {
  root.scrollIntoView();
  const inPanels = all(root, ".panel:not([hidden]) [data-aim]");
  const subjects = inPanels.length > 0 ? inPanels : all(root, ".side [data-slot=table]");
  for (const subject of subjects) subject.scrollIntoView({ block: "nearest" });
}

/**
 * Whether the widget no longer shows what a hint describes.
 * @param {Widget} widget
 * @param {State} described
 */
function hasMovedOn(widget, described) {
  if (widget.upload) return true;
  return Object.entries(widget.schema).some(([name, setting]) => {
    if (FREE_SETTINGS.includes(name)) return false;
    if (setting.role !== "fit" && !(name in described)) return false;
    if (name === "panels") {
      // Opening more panels does no harm.
      return described.panels.split(",").some((panel) => !widget.list("panels").includes(panel));
    }
    return widget.value(name) !== (described[name] || setting.default);
  });
}
