/** A plain script, which runs before the modules have arrived, and where they cannot run. */

// A control that is moved early is marked, for page.js to honour.
addEventListener("input", ({ target }) => {
  if (!(target instanceof Element)) return;
  const root = target.closest("[data-widget]:not([data-wired])");
  root?.setAttribute("aria-busy", "true");
  root?.classList.add("stale");
  if (root) target.setAttribute("data-moved", "");
});

addEventListener("load", () => {
  const { strings } = JSON.parse(document.getElementById("manifest")?.textContent ?? "");
  const why = strings[location.protocol === "file:" ? "status.from_disk" : "status.blocked"];
  for (const root of document.querySelectorAll("[data-widget]:not([data-wired])")) {
    root.setAttribute("data-python", "failed");
    root.querySelector("[data-problems]")?.append(why);
    for (const control of root.querySelectorAll("input, select, button")) {
      const retry = control.matches("[data-do=retry]") && location.protocol !== "file:";
      control.toggleAttribute(retry ? "hidden" : "disabled", !retry);
      if (retry) control.addEventListener("click", () => location.reload());
    }
  }
});
