// For test_layout.py: what each control changes, and whether the two can be on screen together.

const CONTROLS = `input:is([type=range], [type=number], [type=checkbox]), select:not([name=dataset]),
  button[data-row], [data-do=seed], [data-do=next], [data-do=forward], [data-do=add], [data-do=glide]`;
const PLOTS = ["plot", "curve", "marks", "codes"];
const STEPS = [0.1, 0.3, 0.5, 0.7, 0.9];

const nextFrame = () => new Promise(requestAnimationFrame);
const slotsIn = (root) => [...root.querySelectorAll("[data-slot]")];
const isShown = (element) => element.checkVisibility() && element.getBoundingClientRect().height;

/** The share of an element that is in the window, and under nothing else. */
function shareInView(element) {
  const box = element.getBoundingClientRect();
  const whole = element.closest(".layers, label") ?? element;
  const seen = STEPS.flatMap((across) =>
    STEPS.filter((down) => {
      const top = document.elementFromPoint(box.x + across * box.width, box.y + down * box.height);
      return top && (whole.contains(top) || (top.contains(whole) && !top.matches("html, body")));
    }),
  );
  return seen.length / STEPS.length ** 2;
}

/** The controls in view, less all but the first of each list of rows or columns. */
function controlsIn(root) {
  const kinds = new Set();
  return [...root.querySelectorAll(CONTROLS)].filter((control) => {
    const slot = control.parentElement.closest("[data-slot]");
    const kind = slot ? slot.dataset.slot + control.name + control.type : control;
    if (!isShown(control) || control.disabled || kinds.has(kind)) return false;
    return control.name !== "panels" && kinds.add(kind);
  });
}

function nameOf(control) {
  return control.name || control.dataset.do || control.dataset.place || control.outerHTML;
}

/** Moves a control one way, or back. */
function move(control, back) {
  if (control.matches("button, [type=checkbox]")) return control.click();
  if (control.matches("select")) {
    const options = [...control.options].filter((option) => !option.disabled);
    const index = options.indexOf(control.selectedOptions[0]) + (back ? -1 : 1);
    control.value = options.at(index % options.length).value;
  } else if (back) {
    control.value = control.dataset.before;
  } else {
    control.dataset.before = control.value;
    const step = Number(control.step) || 0.1;
    const next = Number(control.value) + step;
    control.value = control.max && next > Number(control.max) ? next - 2 * step : next;
  }
  for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
}

async function settle(root) {
  do await nextFrame();
  while (root.ariaBusy === "true" || root.querySelector(".result.outdated"));
}

/** Operates every control, and gives for each the slots in which its main effect shows. */
async function findEffects(root) {
  const effects = [];
  for (const name of controlsIn(root).map(nameOf)) {
    const find = () => controlsIn(root).find((each) => nameOf(each) === name);
    if (!find()) continue;
    const before = new Map(slotsIn(root).map((slot) => [slot, slot.innerHTML]));
    const changed = () =>
      slotsIn(root).filter((slot) => isShown(slot) && slot.innerHTML !== before.get(slot));
    move(find());
    await settle(root);
    // Some are answered by an action, which leaves the figure at rest meanwhile.
    for (let frames = 0; frames < 60 && !changed().length; frames++) await nextFrame();
    const plots = changed().filter((slot) => PLOTS.includes(slot.dataset.slot));
    const pictures = changed().filter((slot) => slot.querySelector(".graph, img"));
    const main = [plots, pictures, changed()].find((slots) => slots.length) ?? [];
    if (main.length) effects.push([name, main.map((slot) => slot.dataset.slot)]);
    if (find() && !find().matches("button")) move(find(), true);
    await settle(root);
  }
  return effects;
}

/** The controls that no scrolling brings on screen together with an effect of theirs. */
function apart(root, effects) {
  const canMeet = ([name, slots]) => {
    const control = controlsIn(root).find((each) => nameOf(each) === name);
    const results = slotsIn(root).filter((slot) => slots.includes(slot.dataset.slot));
    const pieces = results.flatMap((slot) => [slot, ...slot.querySelectorAll(".graph, img")]);
    root.scrollIntoView();
    for (let y = scrollY - 80; y < root.offsetTop + root.offsetHeight; y += 40) {
      scrollTo(0, y);
      dispatchEvent(new Event("scroll"));
      if (!control) return false;
      if (shareInView(control) < 0.8) continue;
      if (pieces.some((piece) => isShown(piece) && shareInView(piece) >= 0.8)) return true;
    }
    return false;
  };
  return effects.filter((effect) => !canMeet(effect)).map(([name, slots]) => `${name}: ${slots}`);
}

/** Which of a hint, its figure's first picture, and the numbers or controls it is about are hidden. */
function outOfView(root) {
  const first = (selector) => [...root.querySelectorAll(selector)].find(isShown);
  const parts = {
    hint: first(".hint p"),
    picture: first(".graph, img"),
    subject: first(".panel [data-aim]") ?? first(".side [data-slot=table]"),
  };
  return Object.keys(parts).filter((name) => parts[name] && shareInView(parts[name]) < 0.8);
}

globalThis.together = { findEffects, apart, outOfView, shareInView };
