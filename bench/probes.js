/** Stopwatches inside the page, so that the driver's own delays are not counted. */

{
  const widget = () =>
    /** @type {HTMLElement} */ (
      document.querySelector(".alone") ?? document.querySelector("[data-widget]")
    );

  /** @param {() => unknown} holds @returns {Promise<number>} When it first holds */
  const when = (holds) =>
    new Promise((done) => {
      const look = () => {
        if (!holds()) return;
        watcher.disconnect();
        done(performance.now());
      };
      const watcher = new MutationObserver(look);
      watcher.observe(document, { subtree: true, attributes: true, childList: true });
      look();
    });

  /** The time includes layout. @param {() => unknown} act */
  const timed = async (act) => {
    const began = performance.now();
    await act();
    await when(() => widget().ariaBusy === "false");
    widget().getBoundingClientRect();
    const { source, trainMs } = widget().dataset;
    return { ms: performance.now() - began, source, train: Number(trainMs) };
  };

  /** @param {string} name @param {number} value */
  const slide = (name, value) => {
    const slider = /** @type {HTMLInputElement} */ (widget().querySelector(`[name=${name}]`));
    slider.value = String(value);
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  };

  /** @type {number[]} */
  const longTasks = [];
  new PerformanceObserver((list) =>
    longTasks.push(...list.getEntries().map((e) => e.duration)),
  ).observe({
    type: "longtask",
    buffered: true,
  });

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
