/** A reader's own table or picture, by picker, drop or paste. It goes no further than the worker. */

import { isOutOfMemory } from "../backend/download.js";
import { all, one } from "../figure/dom.js";
import { hiddenParts, only } from "../figure/settings.js";

/** @import { Widget } from "../figure/widget.js" */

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
  const { root, host, schema } = widget;
  const picker = one(root, "input[type=file]");
  wireMenu(widget);
  if (!picker) return;
  const { side, limit } = picker.dataset;
  const allowed = () => !hiddenParts(schema, widget.state).includes("file");
  let turn = 0;

  /** @param {File | undefined} file */
  async function open(file) {
    if (!file) return;
    const [{ name }, mine] = [file, --turn];
    widget.actions.open.add(mine); // Reading the file is part of the wait.
    widget.status.update();
    try {
      const content = await (side ? pixelsOf(file, Number(side)) : bytesOf(file, Number(limit)));
      const opened = [...widget.list("panels"), "data"];
      const panels = all(root, "input[name=panels]")
        .map((box) => box.value)
        .filter((p) => opened.includes(p))
        .join();
      // Naming the data set again clears every choice that was about the old data.
      /** @type {State} */
      const changes = side ? {} : { dataset: widget.value("dataset"), panels };
      if (mine === turn)
        widget.change(changes, { state: widget.state, upload: { name, ...content } });
    } catch (error) {
      const key = isOutOfMemory(error)
        ? "status.memory"
        : side
          ? "problem.image"
          : "file.unreadable";
      widget.status.report(
        host.say("file.kept", { problem: host.say(key, { name }) }),
        undefined,
        !side,
      );
    }
    widget.actions.open.delete(mine);
    widget.status.update();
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
    open(text ? new File([text], host.say("file.pasted")) : event.clipboardData?.files[0]);
  });
}

/** The menu of data sets or pictures. It keeps the reader's last file, with their choices for it. */
function wireMenu(/** @type {Widget} */ widget) {
  const option = one(widget.root, "option[data-own]");
  const menu = option?.closest("select");
  if (!option || !menu) return;
  /** @type {Asked | undefined} */
  let own;
  widget.addEventListener("shown", () => {
    if (!widget.upload) return;
    const about = widget.schema[menu.name].clears;
    own = { upload: widget.upload, state: only(widget.state, (name) => about.includes(name)) };
  });
  widget.addEventListener("change", () => {
    for (const mark of ["hidden", "disabled"])
      option.toggleAttribute(mark, !(own || widget.upload));
  });

  const read = () => {
    const { name, value } = menu;
    if (value === (widget.upload ? "" : widget.value(name))) return;
    if (value) widget.change({ [name]: value }, { state: widget.state, upload: null });
    else if (own)
      widget.change({ [name]: widget.value(name), ...own.state }, { ...own, state: widget.state });
  };
  menu.addEventListener("input", read);
  menu.addEventListener("change", read);
}
