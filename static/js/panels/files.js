/** A reader's own table or picture, by picker, drop or paste. It goes no further than the worker. */

import { isOutOfMemory } from "../backend/download.js";
import { all, one } from "../figure/dom.js";
import { hiddenParts, only } from "../figure/settings.js";
import { readPicture, readTable } from "./upload.js";

/** @import { Widget } from "../figure/widget.js" */
/** @typedef {(file: File | undefined) => Promise<void>} OpenFile */

const SEVERAL_LINES = /.[\r\n]+./;

/** @param {Widget} widget */
export function wireFiles(widget) {
  wireMenu(widget);
  const picker = one(widget.root, "input[type=file]");
  if (!picker) return;
  const openFile = fileOpener(widget, picker);
  picker.onchange = async () => {
    await openFile(picker.files?.[0]);
    picker.value = ""; // So that the same file, once mended, can be chosen again
  };
  wireDrop(widget, openFile);
  if (!takesPictures(picker)) wirePaste(widget, openFile);
}

/**
 * Whether a picker is for pictures, and not tables. Only then does it give a longest side.
 * @param {HTMLInputElement} picker
 */
function takesPictures(picker) {
  return Boolean(picker.dataset.side);
}

/** @param {Widget} widget */
function allowsFiles({ schema, state }) {
  return !hiddenParts(schema, state).includes("file");
}

/**
 * A function that reads a file and shows it. Of files that are read at once, the last counts.
 * @param {Widget} widget
 * @param {HTMLInputElement} picker
 * @returns {OpenFile}
 */
function fileOpener(widget, picker) {
  const { side, limit } = picker.dataset;
  const isPicture = takesPictures(picker);
  // Reading counts as a pending action. Its ids are negative, so that none is a request's.
  let lastId = 0;

  return async (file) => {
    if (!file) return;
    lastId -= 1;
    const id = lastId;
    widget.actions.pending.add(id);
    widget.status.update();
    try {
      const reading = isPicture ? readPicture(file, Number(side)) : readTable(file, Number(limit));
      const upload = await reading;
      if (id === lastId) {
        const changes = isPicture ? {} : changesForNewTable(widget);
        widget.change(changes, { state: widget.state, upload });
      }
    } catch (error) {
      reportUnreadable(widget, file, error, isPicture);
    }
    widget.actions.pending.delete(id);
    widget.status.update();
  };
}

/**
 * The changes that open the data panel, and clear every choice that was about the old data.
 * @param {Widget} widget
 * @returns {State}
 */
function changesForNewTable(widget) {
  const open = [...widget.list("panels"), "data"];
  const inOrder = all(widget.root, "input[name=panels]").map((box) => box.value);
  const panels = inOrder.filter((panel) => open.includes(panel)).join();
  return { dataset: widget.value("dataset"), panels }; // Naming the data set does the clearing.
}

/**
 * @param {Widget} widget
 * @param {File} file
 * @param {unknown} error
 * @param {boolean} isPicture
 */
function reportUnreadable({ host, status }, file, error, isPicture) {
  let key = "file.unreadable";
  if (isOutOfMemory(error)) key = "status.memory";
  else if (isPicture) key = "problem.image";
  const problem = host.translate(key, { name: file.name });
  status.report(host.translate("file.kept", { problem }), { aboutTable: !isPicture });
}

/**
 * @param {Widget} widget
 * @param {OpenFile} openFile
 */
function wireDrop(widget, openFile) {
  const { root } = widget;
  root.addEventListener("dragover", (event) => {
    if (!allowsFiles(widget) || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    root.classList.add("dropping");
  });
  root.addEventListener("dragleave", () => root.classList.remove("dropping"));
  root.addEventListener("drop", (event) => {
    root.classList.remove("dropping");
    if (!allowsFiles(widget) || !event.dataTransfer?.files.length) return;
    event.preventDefault();
    openFile(event.dataTransfer.files[0]);
  });
}

/**
 * Opens as a table whatever is pasted in the paste box, and several lines that are pasted anywhere.
 * @param {Widget} widget
 * @param {OpenFile} openFile
 */
function wirePaste(widget, openFile) {
  const { root, host } = widget;
  root.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const isTable = event.target === one(root, "[data-paste]") || SEVERAL_LINES.test(text);
    if (!isTable || !allowsFiles(widget)) return;
    event.preventDefault();
    if (text) openFile(new File([text], host.translate("file.pasted")));
    else openFile(event.clipboardData?.files[0]);
  });
}

/**
 * Wires the menu of data sets or pictures. Its empty value is the reader's last file.
 * @param {Widget} widget
 */
function wireMenu(widget) {
  const fileOption = one(widget.root, "option[data-own]");
  const menu = fileOption?.closest("select");
  if (!fileOption || !menu) return;
  /** @type {Asked | undefined} That file, with the reader's choices for it */
  let lastFile;

  widget.addEventListener("shown", () => {
    if (!widget.upload) return;
    const choices = widget.schema[menu.name].clears;
    const state = only(widget.state, (name) => choices.includes(name));
    lastFile = { upload: widget.upload, state };
  });
  widget.addEventListener("change", () => {
    const hasFile = Boolean(lastFile || widget.upload);
    fileOption.toggleAttribute("hidden", !hasFile);
    fileOption.toggleAttribute("disabled", !hasFile);
  });

  const onInput = () => {
    const { name, value } = menu;
    const present = widget.upload ? "" : widget.value(name);
    if (value === present) return;
    if (value) {
      widget.change({ [name]: value }, { state: widget.state, upload: null });
    } else if (lastFile) {
      const changes = { [name]: widget.value(name), ...lastFile.state };
      widget.change(changes, { state: widget.state, upload: lastFile.upload });
    }
  };
  menu.addEventListener("input", onInput);
  menu.addEventListener("change", onInput);
}
