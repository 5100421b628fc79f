/** Taking things away: downloads, and the snippet to paste into another page. */

import { one, onPress, setText } from "./dom.js";

/** @import { Widget } from "./widget.js" */

/** @param {Widget} widget */
export function wireSharing(widget) {
  const { root, site } = widget;
  const said = one(root, "[data-copied]");

  onPress(root, "download", ({ dataset }) => widget.change({ download: dataset.format ?? "" }));
  widget.addEventListener("shown", () => {
    setText(said, "");
    if (!widget.drawing?.download) return;
    const { name, text } = widget.drawing.download;
    const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });

  onPress(root, "copy", async () => {
    const snippet = one(root, "[data-slot=snippet]");
    try {
      await navigator.clipboard.writeText(snippet?.textContent ?? "");
      setText(said, site.say("share.copied"));
    } catch {
      // Most iframes may not use the clipboard.
      if (snippet) getSelection()?.selectAllChildren(snippet);
      setText(said, site.say("share.select"));
    }
  });
}
