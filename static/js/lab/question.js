/** Predict, then see: the first answer stands, and opens the explanation. */

import { all, one, onPress, setText } from "../figure/dom.js";

/** @param {HTMLElement} root @param {import("./main.js").Lab} lab */
export function wireQuestion(root, { store, say }) {
  const name = root.dataset.question ?? "";
  /** @type {string | [number, number]} */
  const right = JSON.parse(root.dataset.right ?? "");
  const [input, told, choices] = [
    one(root, "input"),
    one(root, ".told"),
    all(root, "[data-choice]"),
  ];

  /** An answer to a question that has since been reworded no longer counts. */
  function answered() {
    const given = store.get("answer", name);
    return input || choices.some(({ dataset }) => dataset.choice === given) ? given : undefined;
  }

  function show() {
    const given = answered();
    if (given === undefined) return;
    const holds = Array.isArray(right) ? right[0] <= +given && +given <= right[1] : given === right;
    root.dataset.outcome = holds ? "right" : "wrong";
    for (const button of all(root, ".buttons button")) button.ariaDisabled = "true";
    for (const button of choices) button.ariaPressed = String(button.dataset.choice === given);
    if (input) Object.assign(input, { value: given, readOnly: true });
    setText(told, say(holds ? "lab.right" : "lab.not_so"));
    one(root, "[data-explanation]")?.removeAttribute("hidden");
  }

  /** @param {string} given */
  function answer(given) {
    if (answered() === undefined) store.set("answer", name, given);
    show();
  }

  function answerNumber() {
    const text = (input?.value ?? "")
      .normalize("NFKC")
      .replace("−", "-")
      .replace(/[%°\s]/g, "");
    const number = text.replace(",", "."); // But 1,200 could mean two things.
    if (
      /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(number) &&
      !/^-?[1-9]\d{0,2},\d{3}$/.test(text)
    )
      answer(number);
    else setText(told, say("lab.no_number"));
  }

  for (const button of choices) button.onclick = () => answer(button.dataset.choice ?? "");
  onPress(root, "answer", answerNumber);
  input?.addEventListener("keydown", ({ key }) => key === "Enter" && answerNumber());
  store.addEventListener("change", show);
  show();
}
