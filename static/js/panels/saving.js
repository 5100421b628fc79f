/** Download: each press is an action of its own, on the settings of that moment. */

import { onPress } from "../figure/dom.js";

const REVOKE_MS = 60_000; // A browser does not say when it has read the file, so it gets ample time.

/**
 * Has the browser save a file.
 * @param {string} name
 * @param {BlobPart} content
 */
export function saveFile(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), REVOKE_MS);
}

/** @param {import("../figure/widget.js").Widget} widget */
export function wireSaving(widget) {
  onPress(widget.root, "download", async ({ dataset }) => {
    const answer = await widget.actions.run("download", { format: dataset.format ?? "" });
    if (answer?.download) saveFile(answer.download.name, answer.download.text);
  });
}
