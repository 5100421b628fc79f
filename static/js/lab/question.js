/** Predict, then see: the first answer stands, and opens the explanation. */

import { all, one, onPress, setText } from "../figure/dom.js";

const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
const AMBIGUOUS_COMMA = /^-?[1-9]\d{0,2},\d{3}$/; // 1,200 could mean two things.

/**
 * @param {HTMLElement} root
 * @param {import("./main.js").Lab} lab
 */
export function wireQuestion(root, { store, translate }) {
  const name = root.dataset.question ?? "";
  /** @type {any[]} The right choices, or the least and the greatest right number */
  const right = JSON.parse(root.dataset.right ?? "");
  const input = one(root, "input");
  const feedback = one(root, ".told");
  const choices = all(root, "[data-choice]");

  /** An answer to a question that has since been reworded no longer counts. */
  function answered() {
    const given = store.get("answer", name);
    return input || choices.some(({ dataset }) => dataset.choice === given) ? given : undefined;
  }

  /** For when the file that gave the answer is taken back. */
  function reopen() {
    delete root.dataset.outcome;
    for (const button of all(root, ".buttons button")) button.ariaDisabled = null;
    for (const button of choices) button.ariaPressed = "false";
    if (input) Object.assign(input, { value: "", readOnly: false });
    setText(feedback, "");
    one(root, "[data-explanation]")?.setAttribute("hidden", "");
  }

  function show() {
    const given = answered();
    if (given === undefined) {
      if (root.dataset.outcome) reopen();
      return;
    }
    const isRight = input ? right[0] <= +given && +given <= right[1] : right.includes(given);
    root.dataset.outcome = isRight ? "right" : "wrong";
    for (const button of all(root, ".buttons button")) button.ariaDisabled = "true";
    for (const button of choices) button.ariaPressed = String(button.dataset.choice === given);
    if (input) Object.assign(input, { value: given, readOnly: true });
    setText(feedback, translate(isRight ? "lab.right" : "lab.not_so"));
    one(root, "[data-explanation]")?.removeAttribute("hidden");
  }

  /** @param {string} given */
  function answer(given) {
    if (answered() === undefined) store.set("answer", name, given);
    store.notify();
  }

  function answerNumber() {
    const text = (input?.value ?? "")
      .normalize("NFKC")
      .replace("−", "-")
      .replace(/[%°\s]/g, "");
    const number = text.replace(",", ".");
    if (NUMBER.test(number) && !AMBIGUOUS_COMMA.test(text)) answer(number);
    else setText(feedback, translate("lab.no_number"));
  }

  for (const button of choices) button.onclick = () => answer(button.dataset.choice ?? "");
  onPress(root, "answer", answerNumber);
  input?.addEventListener("keydown", ({ key }) => {
    if (key === "Enter") answerNumber();
  });
  store.addEventListener("change", show);
  show();
  return { root, name, points: Number(root.dataset.points) };
}

/** @typedef {ReturnType<typeof wireQuestion>} Question Its root's `data-outcome` is up to date. */
