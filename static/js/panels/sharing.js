/** Share: the snippet to paste into another page. It follows the settings, not the drawing. */

import { all, one, onPress, setText } from "../figure/dom.js";
import { linkSettings } from "../figure/settings.js";

/** @param {import("../figure/widget.js").Widget} widget */
export function wireSharing(widget) {
  const { root, host } = widget;
  const [panel, said] = [one(root, ".panel[data-part=share]"), one(root, "[data-copied]")];
  const snippet = one(root, "[data-slot=snippet]");
  if (!panel || !snippet) return;
  const [boxes, [target, theme]] = [
    all(panel, "input[name=share_hide]"),
    panel.querySelectorAll("select"),
  ];
  let look = "";
  let written = { key: "", done: Promise.resolve() };

  const refresh = () => {
    if (panel.hidden) return written.done;
    // The form starts from the present look, so that what is hidden now stays hidden.
    if (look !== `${widget.value("hide")} ${widget.value("theme")}`) {
      look = `${widget.value("hide")} ${widget.value("theme")}`;
      for (const box of boxes) box.checked = [...widget.list("hide"), "share"].includes(box.value);
      theme.value = widget.value("theme");
    }
    const hide = boxes.filter((box) => box.checked).map((box) => box.value);
    const form = { for: target.value, theme: theme.value, hide: hide.join() };
    const values = { ...form, show: widget.value("show"), url: host.address };
    const key = JSON.stringify([
      values,
      linkSettings(widget.schema, widget.state, {}, false),
      !widget.upload,
    ]);
    if (key === written.key || "playing" in root.dataset) return written.done;
    setText(said, "");
    snippet.classList.add("outdated");
    const done = widget.actions.do("share", values).then(() => {
      snippet.classList.toggle("outdated", written.key !== key);
    });
    written = { key, done };
    return done;
  };
  widget.addEventListener("change", () => {
    snippet.classList.toggle("outdated", "playing" in root.dataset || snippet.matches(".outdated"));
    refresh();
  });
  panel.addEventListener("input", refresh);
  panel.addEventListener("change", refresh);

  onPress(root, "copy", async () => {
    widget.dispatchEvent(new Event("pause"));
    for (let key = ""; key !== written.key; await refresh()) key = written.key;
    if (!snippet.textContent) return;
    try {
      await navigator.clipboard.writeText(snippet.textContent);
      setText(said, host.say("share.copied"));
    } catch {
      getSelection()?.selectAllChildren(snippet); // Most iframes may not use the clipboard.
      setText(said, host.say("share.select"));
    }
  });
}
