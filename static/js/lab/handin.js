/** "Hand in" and "Download my work". */

import { all, one, onPress, setText } from "../figure/dom.js";
import { downloadWork } from "./work.js";
import { listing } from "./workbench.js";

/** @import { Exercise } from "./exercise.js" */
/** @import { Lab } from "./main.js" */

/**
 * @param {HTMLElement} root
 * @param {Lab} lab
 * @param {Exercise[]} exercises
 * @param {import("./marks.js").Marks} marks
 */
export function wireHandIn(root, lab, exercises, marks) {
  const { store, translate } = lab;
  const name = /** @type {HTMLInputElement} */ (one(root, "input[type=text]"));
  const table = /** @type {HTMLElement} */ (one(root, "[data-marks]"));
  const status = one(root, "[data-handed]");
  const workNow = () => JSON.stringify([store.all("code"), store.all("answer")]);
  let handedIn = "";
  let isBusy = false;

  /** Asks for the name if it is missing, since a grader may have nothing else to go by. */
  function hasName() {
    if (name.value.trim()) return true;
    setText(status, translate("lab.needs_name"));
    name.focus();
    return false;
  }

  async function handIn() {
    table.hidden = true;
    if (!hasName()) return;
    isBusy = true;
    setText(status, translate("lab.checking"));
    const finished = await marks.run(false);
    isBusy = false;
    if (!finished) {
      setText(status, translate("lab.not_handed"));
      return;
    }
    if (!hasName()) return; // It may have been cleared during the wait.
    one(table, "tbody")?.replaceChildren(...marks.tableRows());
    table.hidden = false;
    handedIn = workNow();
    const file = downloadWork(lab, exercises, "hand-in");
    setText(status, translate("lab.handed", { file, ...marks.count }));
  }

  function follow() {
    const stored = store.get("student", "name") ?? "";
    if (name.value !== stored) name.value = stored;
    if (table.hidden || handedIn === workNow()) return;
    table.hidden = true;
    setText(status, translate("lab.changed_since"));
  }

  if (name.value) store.set("student", "name", name.value); // Typed before this script arrived
  name.oninput = () => store.set("student", "name", name.value);
  store.addEventListener("change", follow);
  follow();
  onPress(root, "hand-in", () => {
    if (!isBusy) handIn();
  });
  for (const button of all(document, "[data-do=save-work]")) {
    button.onclick = () => downloadWork(lab, exercises, "my-work");
  }
  showOrphans(root, lab);
  store.addEventListener("change", () => showOrphans(root, lab));
}

/**
 * Shows the code of exercises that the course has since renamed or removed.
 * @param {HTMLElement} root
 * @param {Lab} lab
 */
function showOrphans(root, { store, versions }) {
  const box = one(root, "[data-orphans]");
  const list = one(root, "[data-orphans] dl");
  const orphans = Object.entries(store.all("code")).filter(
    ([name]) => !(name in versions) && !name.startsWith("dimred/"),
  );
  if (!box || !list || list.textContent === orphans.flat().join("")) return;
  box.hidden = orphans.length === 0;
  list.replaceChildren();
  for (const [name, code] of orphans) {
    const description = document.createElement("dd");
    description.append(listing(code));
    list.append(Object.assign(document.createElement("dt"), { textContent: name }), description);
  }
}
