/** "Edit and run": the core's files, each with an editor that opens on request. */

import { all, one, onPress } from "../figure/dom.js";
import { Workbench } from "./workbench.js";

/** @param {import("./main.js").Lab} lab */
export function wireCore(lab) {
  const { store, translate } = lab;
  const files = all(document, "[data-core]").map((root) => ({
    root,
    module: root.dataset.core ?? "",
    name: `dimred/${root.dataset.core}.py`,
    original: one(root, "[data-listing]")?.textContent ?? "",
  }));
  const isEdited = (/** @type {typeof files[0]} */ { name, original }) =>
    (store.get("code", name) ?? original) !== original;

  /**
   * Every edited file of the page takes part, whether its editor is open or not.
   * @returns {CoreJob}
   */
  const job = () => {
    const edited = files
      .filter(isEdited)
      .map((file) => [file.module, store.get("code", file.name)]);
    const activation = store.get("core", "activation") ?? "tanh";
    return { core: Object.fromEntries(edited), activation, css: lab.css() };
  };

  /** @param {typeof files[0]} file */
  const open = ({ root, name, original }) => {
    for (const part of all(root, "[data-listing], :has(> [data-do=edit])")) part.hidden = true;
    one(root, ".task")?.removeAttribute("hidden");
    let ran = "";
    const bench = new Workbench(root, lab, {
      name,
      title: name,
      starter: original,
      seconds: 0,
      job,
      otherCode: () => "",
      conclude: (done, { reason }) => {
        ran = JSON.stringify(done);
        return translate(`lab.${reason}`);
      },
    });
    store.addEventListener("change", () => {
      const hasResult = ["passed", "failed"].includes(root.dataset.state ?? "");
      if (hasResult && ran !== JSON.stringify(job())) bench.outdate(translate("lab.changed"));
    });
    return bench.open();
  };

  for (const file of files) {
    const menu = /** @type {HTMLSelectElement} */ (file.root.querySelector("select"));
    menu.onchange = () => {
      store.set("core", "activation", menu.value);
      store.notify();
    };
    const follow = () => {
      menu.value = job().activation;
      one(file.root, "[data-edited]")?.toggleAttribute("hidden", !isEdited(file));
    };
    store.addEventListener("change", follow);
    follow();
    onPress(file.root, "edit", async () => {
      await open(file);
      one(file.root, "[role=textbox]")?.focus({ preventScroll: true });
    });
  }
}
