/**
 * Loads the maths font, once Python no longer needs the network or a formula is on the screen.
 * It is fetched, and not named in CSS, so that a host's policy needs no `font-src`.
 */

{
  const address = /** @type {string} */ (document.currentScript?.dataset.font);

  const load = async () => {
    formulas.disconnect();
    widgets.disconnect();
    try {
      const response = await fetch(address, { priority: "low" });
      const font = new FontFace("Lesson Maths", await response.arrayBuffer());
      document.fonts.add(await font.load());
    } catch (error) {
      console.warn("The maths font did not load, so formulas keep the system's.", error);
    }
  };

  const loadUnlessPythonIsStarting = () => {
    if (!document.querySelector("[data-python=starting]")) load();
  };

  const formulas = new IntersectionObserver((entries) => {
    if (entries.some((entry) => entry.isIntersecting)) load();
  });
  const widgets = new MutationObserver(loadUnlessPythonIsStarting);
  for (const formula of document.querySelectorAll(".math")) formulas.observe(formula);
  widgets.observe(document.body, { subtree: true, attributeFilter: ["data-python"] });
  loadUnlessPythonIsStarting();
}
