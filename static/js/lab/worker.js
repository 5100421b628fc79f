/** The worker for students' code. It shares nothing with the one that draws the figures. */

import { failureOf } from "../backend/download.js";
import { startPyodide } from "../backend/runtime.js";
import { BARE, confine } from "./confine.js";

/** @type {(message: FromLab) => void} */
const post = postMessage.bind(self);

/** @param {MessageEvent<{files: Record<string, Asset>, reload: boolean}>} event */
self.onmessage = async ({ data: { files, reload } }) => {
  try {
    /**
     * @param {number} loaded
     * @param {number} total
     */
    const onProgress = (loaded, total) => post({ type: "loading", loaded, total });
    const names = ["library", "numpy", "lab", "datasets"];
    const { python } = await startPyodide(files, names, reload, onProgress, BARE);
    for (const name of names.slice(1)) python.FS.rename(name, `/${name}.zip`);
    const attempt = confine(python, (text) => post({ type: "output", text }), true);
    self.onmessage = (/** @type {MessageEvent<LabJob | CoreJob>} */ { data }) => {
      try {
        post({ type: "done", ...attempt(data) });
      } catch (error) {
        post(failureOf(error));
      }
    };
    post({ type: "ready" });
  } catch (error) {
    post(failureOf(error));
  }
};
