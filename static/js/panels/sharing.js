/** Share: the snippet to paste into another page. It follows the settings, not the drawing. */

import { all, one, onPress, setText } from "../figure/dom.js";
import { linkSettings } from "../figure/settings.js";

/** @import { Widget } from "../figure/widget.js" */

/** One widget's Share panel: a form, and the snippet that Python writes from it. */
class SharePanel {
  #widget;
  #panel;
  #snippet;
  #copyStatus;
  #hideBoxes;
  #targetMenu;
  #themeMenu;
  /** The widget's `hide` and `theme` when the form was last set from them */
  #appearance = "";
  /** The last request for a snippet: all that decided it, and a promise that it is on show */
  #latest = { key: "", done: Promise.resolve() };

  /**
   * @param {Widget} widget
   * @param {HTMLElement} panel
   * @param {HTMLElement} snippet
   */
  constructor(widget, panel, snippet) {
    this.#widget = widget;
    this.#panel = panel;
    this.#snippet = snippet;
    this.#copyStatus = one(widget.root, "[data-copied]");
    this.#hideBoxes = all(panel, "input[name=share_hide]");
    const menus = panel.querySelectorAll("select");
    this.#targetMenu = menus[0];
    this.#themeMenu = menus[1];
  }

  /** Asks for a new snippet if one is needed. Settles when the last one asked for is on show. */
  refresh() {
    if (this.#panel.hidden) return this.#latest.done;
    const { root, schema, state, upload } = this.#widget;
    this.#followAppearance();
    this.#offerWhatApplies();
    const values = this.#formValues();
    const key = JSON.stringify([values, linkSettings(schema, state, {}, false), !upload]);
    if (key !== this.#latest.key && !("playing" in root.dataset)) this.#request(key, values);
    return this.#latest.done;
  }

  /** Copies the snippet once it is up to date, or else selects it for the reader to copy. */
  async copy() {
    const { host } = this.#widget;
    this.#widget.dispatchEvent(new Event("pause"));
    // The settings may change again while a snippet is being written.
    let awaitedKey = "";
    while (awaitedKey !== this.#latest.key) {
      awaitedKey = this.#latest.key;
      await this.refresh();
    }
    if (!this.#snippet.textContent) return;
    try {
      await navigator.clipboard.writeText(this.#snippet.textContent);
      setText(this.#copyStatus, host.translate("share.copied"));
    } catch {
      getSelection()?.selectAllChildren(this.#snippet); // Most iframes may not use the clipboard.
      setText(this.#copyStatus, host.translate("share.select"));
    }
  }

  /** Starts the form from the widget's appearance, so that what is hidden now stays hidden. */
  #followAppearance() {
    const widget = this.#widget;
    const appearance = `${widget.value("hide")} ${widget.value("theme")}`;
    if (appearance === this.#appearance) return;
    this.#appearance = appearance;
    const hidden = [...widget.list("hide"), "share"];
    for (const box of this.#hideBoxes) box.checked = hidden.includes(box.value);
    this.#themeMenu.value = widget.value("theme");
  }

  /** Lists only what the drawing on show has to hide, and whatever is ticked. */
  #offerWhatApplies() {
    if (this.#widget.waiting) return;
    for (const box of this.#hideBoxes) {
      const label = /** @type {HTMLElement} */ (box.parentElement);
      label.hidden = !box.checked && !applies(this.#widget, box);
    }
  }

  #formValues() {
    const ticked = this.#hideBoxes.filter((box) => box.checked);
    return {
      for: this.#targetMenu.value,
      theme: this.#themeMenu.value,
      hide: ticked.map((box) => box.value).join(),
      show: this.#widget.value("show"),
      url: this.#widget.host.address,
    };
  }

  /**
   * @param {string} key
   * @param {State} values
   */
  #request(key, values) {
    setText(this.#copyStatus, "");
    this.#snippet.classList.add("outdated");
    const done = this.#widget.actions.run("share", values).then(() => {
      this.#snippet.classList.toggle("outdated", this.#latest.key !== key);
    });
    this.#latest = { key, done };
  }
}

/**
 * Whether the drawing on show has the method or part that a checkbox would hide.
 * @param {Widget} widget
 * @param {HTMLInputElement} box
 */
function applies({ root, kind }, box) {
  if ("method" in box.dataset) return one(root, `[data-cell="${box.value}-train"]`) !== null;
  if (box.dataset.kinds && !box.dataset.kinds.split(" ").includes(kind)) return false;
  const elements = all(root, `[data-part="${box.value}"]`);
  if (elements.length === 0) return true; // The shared page may have what this one lacks.
  return elements.some((element) => {
    const isForOtherLayout = element.closest(`[data-for]:not([data-for~="${kind}"])`);
    // A closed panel's slots are empty only until it is opened.
    const isEmpty = element.matches("[data-slot]:empty") && !element.closest(".panel[hidden]");
    return !isForOtherLayout && !isEmpty;
  });
}

/** @param {Widget} widget */
export function wireSharing(widget) {
  const { root } = widget;
  const panel = one(root, ".panel[data-part=share]");
  const snippet = one(root, "[data-slot=snippet]");
  if (!panel || !snippet) return;
  const share = new SharePanel(widget, panel, snippet);

  widget.addEventListener("change", () => {
    if ("playing" in root.dataset) snippet.classList.add("outdated");
    share.refresh();
  });
  panel.addEventListener("input", () => share.refresh());
  panel.addEventListener("change", () => share.refresh());
  onPress(root, "copy", () => share.copy());
}
