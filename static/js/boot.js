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
  let early = 0;
  const note = (/** @type {Event} */ { type, target }) => {
    if (document.querySelector("[data-wired]") || !(target instanceof Element)) return;
    const control = type === "click" ? target.closest("button") : target;
    if (!control) return;
    control.setAttribute("data-early", `${control.getAttribute("data-early") || ""} ${++early}`);
    const root = control.closest("[data-widget]") || document.getElementById("widget");
    if (!root) return;
    root.setAttribute("aria-busy", "true");
    root.classList.add("stale");
  };
  addEventListener("input", note);
  addEventListener("click", note);

  addEventListener("load", () => {
    const manifest = /** @type {Element} */ (document.getElementById("manifest"));
    const fromDisk = location.protocol === "file:";
    const key = !modern ? "status.old" : fromDisk ? "status.from_disk" : "status.blocked";
    for (const root of document.querySelectorAll("[data-widget]:not([data-wired])")) {
      root.setAttribute("data-python", "failed");
      for (const box of root.querySelectorAll("[data-problems]")) {
        box.append(JSON.parse(manifest.textContent).strings[key]);
      }
      for (const control of root.querySelectorAll("input, select, button")) {
        const retry = control.matches("[data-do=retry]") && key === "status.blocked";
        control.toggleAttribute(retry ? "hidden" : "disabled", !retry);
        if (retry) control.addEventListener("click", () => location.reload());
      }
    }
  });
}
