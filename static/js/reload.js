/**
 * Keeps a page of `dimred-widget serve` in step with the course's files: it reloads the page once
 * that has changed, and shows why a build failed. The server adds this script, so no built site
 * has it. The browser keeps the address and the scroll position across a reload.
 */

{
  const POLL_MS = 400;
  const TYPING_PAUSE_MS = 1500; // Keys that are pressed during a reload would be lost.
  const ANSWERS_KEY = `dimred-serve ${location.pathname}`;
  const NOTICE_STYLE = `position: fixed; inset: 0 0 auto; z-index: 1000; max-height: 50vh;
    overflow: auto; padding: 1em; background: #8b1a1a; color: #fff; font: 1rem/1.4 monospace;
    white-space: pre-wrap; overflow-wrap: anywhere`;

  const { status, version } = /** @type {HTMLElement} */ (document.currentScript).dataset;
  const notice = document.createElement("div");
  let typedAt = Number.NEGATIVE_INFINITY;

  /** @param {string} text Empty for no notice */
  function showNotice(text) {
    if (notice.textContent !== text) notice.textContent = text;
    if (!text) notice.remove();
    else if (!notice.isConnected) document.body.append(notice);
  }

  /** The questions' boxes by name. The lab itself stores code, but not an answer yet to be given. */
  function answerBoxes() {
    /** @type {Map<string, HTMLInputElement>} */
    const boxes = new Map();
    for (const question of document.querySelectorAll("[data-question]")) {
      const box = question.querySelector("input");
      if (box && !box.readOnly) boxes.set(question.getAttribute("data-question") ?? "", box);
    }
    return boxes;
  }

  /** Stores those answers, and returns whether what was typed will outlast a reload. */
  function keepTyping() {
    if (!Number.isFinite(typedAt) && [...answerBoxes().values()].every((box) => !box.value)) {
      return true;
    }
    const answers = [...answerBoxes()].map(([name, box]) => [name, box.value]);
    try {
      // Where this fails, so does the lab's storing of code.
      localStorage.setItem(ANSWERS_KEY, "");
      localStorage.removeItem(ANSWERS_KEY);
      sessionStorage.setItem(ANSWERS_KEY, JSON.stringify(answers));
      return true;
    } catch {
      return false;
    }
  }

  function restoreTyping() {
    try {
      const answers = new Map(JSON.parse(sessionStorage.getItem(ANSWERS_KEY) ?? "[]"));
      sessionStorage.removeItem(ANSWERS_KEY);
      for (const [name, box] of answerBoxes()) box.value ||= answers.get(name) ?? "";
    } catch {
      // The browser stores nothing, so nothing was kept.
    }
  }

  /** @returns {Promise<{version: string, problem: string} | null>} Null while the server is off */
  async function askServer() {
    try {
      const response = await fetch(`${status}?page=${encodeURIComponent(location.pathname)}`);
      return await response.json();
    } catch {
      return null;
    }
  }

  async function poll() {
    const latest = await askServer();
    if (latest?.problem) {
      showNotice(`The build failed. ${latest.problem}`);
    } else if (latest?.version === version) {
      showNotice("");
    } else if (latest && performance.now() - typedAt > TYPING_PAUSE_MS) {
      if (keepTyping()) {
        location.reload();
        return;
      }
      showNotice("The page has changed. This browser stores no work, so copy yours, then reload.");
    }
    setTimeout(poll, POLL_MS);
  }

  Object.assign(notice, { id: "serve-notice", role: "alert", lang: "en", tabIndex: 0 });
  notice.style.cssText = NOTICE_STYLE;
  addEventListener("input", () => (typedAt = performance.now()), true);
  restoreTyping();
  poll();
}
