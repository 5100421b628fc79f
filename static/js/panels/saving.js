/** Download: each press is an action of its own, on the settings of that moment. */

import { onPress } from "../figure/dom.js";

/** @param {string} name @param {BlobPart} content */
export function saveFile(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {import("../figure/widget.js").Widget} widget */
export function wireSaving(widget) {
  onPress(widget.root, "download", async ({ dataset }) => {
    const answer = await widget.actions.do("download", { format: dataset.format ?? "" });
    if (answer?.download) saveFile(answer.download.name, answer.download.text);
  });
}
