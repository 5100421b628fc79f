/** Repeats what the reader did before the page's script arrived, as boot.js recorded it. */

import { all } from "../figure/dom.js";

/**
 * Functions that repeat the reader's early input, in its order.
 * Call this before any widget is wired, since wiring writes over the controls' values.
 */
export function earlyInput() {
  /** @type {{order: number, replay: () => void}[]} */
  const steps = [];
  const controls = all(document, "input[data-early], select[data-early], button[data-early]");
  for (const control of controls) {
    const orders = (control.dataset.early ?? "").trim().split(" ").map(Number);
    if (control.matches("button")) {
      for (const order of orders) steps.push({ order, replay: () => control.click() });
    } else {
      // Of a field's changes, only the last is known.
      steps.push({ order: orders[orders.length - 1], replay: valueRestorer(control) });
    }
  }
  return steps.sort((a, b) => a.order - b.order).map(({ replay }) => replay);
}

/**
 * A function that enters a control's present value again, as the reader would.
 * @param {HTMLInputElement} control
 */
function valueRestorer(control) {
  const { value, checked } = control;
  return () => {
    if (control.type !== "file") Object.assign(control, { value, checked });
    control.dispatchEvent(new Event("input", { bubbles: true }));
    control.dispatchEvent(new Event("change", { bubbles: true }));
  };
}
