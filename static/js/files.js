/** A reader's own table or picture, by picker, drop or paste. It goes no further than the worker. */

import { one } from "./dom.js";

/** @import { Widget } from "./widget.js" */

/** The browser decodes and shrinks a picture. @param {File} file @param {number} side */
async function pixelsOf(file, side) {
  const image = new Image();
  image.src = await new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = reject;
    reader.readAsDataURL(file);
  });
  await image.decode();
  const shrink = Math.min(1, side / Math.max(image.width, image.height));
  const [width, height] = [image.width, image.height].map((n) => Math.round(n * shrink) || 1);
  const pen = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
  if (!pen) throw new Error("no canvas");
  pen.imageSmoothingQuality = "high";
  pen.drawImage(image, 0, 0, width, height);
  return { data: new Uint8Array(pen.getImageData(0, 0, width, height).data), width };
}

/** One byte past the limit is enough for Python to refuse a file. @param {File} file @param {number} limit */
async function bytesOf(file, limit) {
  return { data: new Uint8Array(await file.slice(0, limit + 1).arrayBuffer()), width: 0 };
}

/** @param {Widget} widget */
export function wireFiles(widget) {
  const { root, site } = widget;
  const picker = one(root, "input[type=file]");
  if (!picker) return;
  const { side, limit } = picker.dataset;
  const allowed = () => !widget.list("hide").includes("file");

  /** @param {File | undefined} file */
  async function open(file) {
    if (!file) return;
    const { name } = file;
    root.ariaBusy = "true"; // Reading the file is part of the wait.
    try {
      const content = await (side ? pixelsOf(file, Number(side)) : bytesOf(file, Number(limit)));
      const panels = [...new Set([...widget.list("panels"), "data"])].join(",");
      // Naming the data set again clears every choice that was about the old data.
      widget.change(side ? {} : { dataset: widget.value("dataset"), panels }, { name, ...content });
    } catch {
      const problem = site.say(side ? "problem.image" : "file.unreadable", { name });
      widget.status.report([site.say("file.kept", { problem })]);
    }
  }

  picker.onchange = async () => {
    await open(picker.files?.[0]);
    picker.value = ""; // So that the same file, once mended, can be chosen again
  };
  root.addEventListener("dragover", (event) => {
    if (!allowed() || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    root.classList.add("dropping");
  });
  root.addEventListener("dragleave", () => root.classList.remove("dropping"));
  root.addEventListener("drop", (event) => {
    root.classList.remove("dropping");
    if (!allowed() || !event.dataTransfer?.files.length) return;
    event.preventDefault();
    open(event.dataTransfer.files[0]);
  });
  root.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const meant = event.target === one(root, "[data-paste]") || /.[\r\n]+./.test(text);
    if (side || !meant || !allowed()) return;
    event.preventDefault();
    open(text ? new File([text], site.say("file.pasted")) : event.clipboardData?.files[0]);
  });
}
