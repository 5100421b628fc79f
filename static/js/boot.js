/**
 * A plain script, which runs before the modules have arrived, and where they cannot run.
 * Old browsers must be able to parse it.
 */

{
  const modern =
    "DecompressionStream" in window &&
    "WebAssembly" in window &&
    CSS.supports("selector(:has(a))") &&
    CSS.supports("container-type", "size");
  if (!modern) document.documentElement.setAttribute("data-too-old", "");

  // What the reader does early is numbered, for page/main.js to honour in turn.
  let count = 0;
  const record = (/** @type {Event} */ { type, target }) => {
    if (document.querySelector("[data-wired]") || !(target instanceof Element)) return;
    const control = type === "click" ? target.closest("button") : target;
    if (!control) return;
    count += 1;
    control.setAttribute("data-early", `${control.getAttribute("data-early") || ""} ${count}`);
    const root = control.closest("[data-widget]") || document.getElementById("widget");
    if (!root) return;
    root.setAttribute("aria-busy", "true");
    root.classList.add("stale");
  };
  addEventListener("input", record);
  addEventListener("click", record);

  // A widget that is not wired by now never will be.
  addEventListener("load", () => {
    const manifest = /** @type {Element} */ (document.getElementById("manifest"));
    let key = "status.blocked";
    if (!modern) key = "status.old";
    else if (location.protocol === "file:") key = "status.from_disk";
    for (const root of document.querySelectorAll("[data-widget]:not([data-wired])")) {
      root.setAttribute("data-python", "failed");
      for (const box of root.querySelectorAll("[data-problems]")) {
        box.append(JSON.parse(manifest.textContent).strings[key]);
      }
      for (const control of root.querySelectorAll("input, select, button")) {
        if (control.matches("[data-do=retry]") && key === "status.blocked") {
          control.removeAttribute("hidden");
          control.addEventListener("click", () => location.reload());
        } else {
          control.setAttribute("disabled", "");
        }
      }
    }
  });
}
