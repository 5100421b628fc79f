/** Stopwatches inside the page, so that the driver's own delays are not counted. */

{
  const GIVE_UP_MS = 3000; // On a drawing that needs Python, where there is none
  const widget = () =>
    /** @type {HTMLElement} */ (
      document.querySelector(".alone") ?? document.querySelector("[data-widget]")
    );

  /**
   * The time at which a condition on the page first holds.
   * @param {() => unknown} holds
   * @returns {Promise<number>}
   */
  const when = (holds) =>
    new Promise((done) => {
      const check = () => {
        if (!holds()) return;
        watcher.disconnect();
        done(performance.now());
      };
      const watcher = new MutationObserver(check);
      watcher.observe(document, { subtree: true, attributes: true, childList: true });
      check();
    });

  /**
   * Times an act until its drawing is in place and laid out.
   * @param {() => unknown} act
   */
  const timed = async (act) => {
    const began = performance.now();
    await act();
    await when(() => widget().ariaBusy === "false");
    widget().getBoundingClientRect(); // Forces the layout.
    const { source, trainMs } = widget().dataset;
    return { ms: performance.now() - began, source, train: Number(trainMs) };
  };

  /**
   * The time at which a figure next gets a new picture, or else finishes its work without one.
   * @param {Element} root
   */
  const newPicture = async (root) => {
    const pictures = () => [...root.querySelectorAll(".graph, img")];
    const before = pictures();
    await Promise.resolve(); // The caller acts meanwhile.
    return when(() => root.ariaBusy === "false" || pictures().some((p) => !before.includes(p)));
  };

  /** @param {string} name @param {number} value */
  const slide = (name, value) => {
    const slider = /** @type {HTMLInputElement} */ (widget().querySelector(`[name=${name}]`));
    slider.value = String(value);
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  };

  /** @type {number[]} */
  const longTasks = [];
  new PerformanceObserver((list) => {
    for (const { duration } of list.getEntries()) longTasks.push(duration);
  }).observe({ type: "longtask", buffered: true });

  const probe = {
    longTasks,
    ready: when(() => document.querySelector("[data-python=ready]")),

    /** @param {string} name @param {number} value */
    move: (name, value) => timed(() => slide(name, value)),

    /** @param {string} fragment */
    follow: (fragment) =>
      timed(() => {
        history.replaceState(null, "", `#${fragment}`);
        dispatchEvent(new Event("hashchange"));
      }),

    /** Waits for a file to be chosen, and times it from then. */
    async nextFile() {
      await new Promise((chosen) => addEventListener("change", chosen));
      return timed(() => {});
    },

    /** Moves a slider as soon as there is one, and gives the time of its answer since opening. */
    async firstAnswer() {
      await when(() => document.querySelector("[name=curvature]"));
      slide("curvature", 0.4);
      return when(() => widget().ariaBusy === "false");
    },

    /** Chooses each data set in the first widget's menu, and times its full picture. */
    async everyDataSet() {
      const menu = /** @type {HTMLSelectElement} */ (widget().querySelector("[name=dataset]"));
      const found = [];
      for (const { value } of [...menu.options].filter((option) => !option.disabled).reverse()) {
        menu.value = value;
        const choice = await timed(() => menu.dispatchEvent(new Event("input", { bubbles: true })));
        found.push({ name: value, ...choice });
      }
      return found;
    },

    /** Presses each of a lesson's buttons, and times the full picture of the figure that it sets. */
    async everyButton() {
      const found = [];
      for (const button of document.querySelectorAll("button[data-sets]")) {
        if (!(button instanceof HTMLElement)) continue;
        const root = document.querySelector(`[data-first][data-figure=${button.dataset.sets}]`);
        const began = performance.now();
        button.click();
        const shown = when(() => root?.ariaBusy === "false");
        await Promise.race([shown, new Promise((done) => setTimeout(done, GIVE_UP_MS))]);
        root?.getBoundingClientRect();
        found.push({
          name: `${button.dataset.sets}: ${button.textContent}`,
          ms: performance.now() - began,
        });
        await new Promise((done) => setTimeout(done, 100));
      }
      return found;
    },

    /**
     * Follows a link, and times the first change in a picture.
     * @param {string} fragment
     */
    async firstPicture(fragment) {
      const began = performance.now();
      const picture = newPicture(widget());
      const result = await probe.follow(fragment);
      return { picture: (await picture) - began, ms: result.ms };
    },

    /** One step of each slider in view: until its number, a new picture and its result show. */
    async everySlider() {
      const found = [];
      for (const slider of document.querySelectorAll("input[type=range][name]")) {
        const root = slider.closest("[data-widget]");
        if (!(slider instanceof HTMLInputElement && root && slider.checkVisibility())) continue;
        slider.scrollIntoView({ block: "center" });
        await new Promise((done) => setTimeout(done, 500));
        const began = performance.now();
        const picture = newPicture(root);
        slider.stepUp(slider.value === slider.max ? -1 : 1);
        slider.dispatchEvent(new Event("input", { bubbles: true }));
        await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
        const feedback = performance.now() - began;
        const ms = (await when(() => root.ariaBusy === "false")) - began;
        found.push({ name: slider.name, feedback, picture: (await picture) - began, ms });
      }
      return found;
    },

    /** Frames a second, with a new angle in each. */
    async turn() {
      const began = performance.now();
      for (let angle = 0; angle < 180; angle++) {
        slide("turn", angle);
        await new Promise(requestAnimationFrame);
      }
      return 180_000 / (performance.now() - began);
    },

    /**
     * Times the decoder's picture for a place across the plot of codes.
     * @param {number} fraction
     */
    async decode(fraction) {
      const slider = widget().querySelector("[data-place]");
      const slot = widget().querySelector("[data-slot=decoded]");
      const before = slot?.firstChild;
      const began = performance.now();
      Object.assign(slider ?? {}, { value: fraction });
      slider?.dispatchEvent(new Event("input", { bubbles: true }));
      return (await when(() => slot?.firstChild !== before)) - began;
    },

    /** Drawings shown per second of playback. */
    async play() {
      let frames = 0;
      const label = /** @type {Node} */ (widget().querySelector("[data-slot=moment]"));
      new MutationObserver(() => frames++).observe(label, { childList: true });
      const began = performance.now();
      /** @type {HTMLElement} */ (widget().querySelector("[data-do=play]")).click();
      const ended = await when(() => !("playing" in widget().dataset));
      return (1000 * frames) / (ended - began);
    },
  };
  Object.assign(globalThis, { probe });
}
