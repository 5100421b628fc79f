/** What is wired into every widget. Each finds its own markup, and does nothing without it. */

import { wireControls } from "../figure/controls.js";
import { wireChooser } from "./chooser.js";
import { wireDecoding } from "./decoding.js";
import { wireEditing } from "./editing.js";
import { wireFiles } from "./files.js";
import { wireHighlight } from "./highlight.js";
import { wirePicking } from "./picking.js";
import { wirePinning } from "./pinning.js";
import { wirePlayback } from "./playback.js";
import { wireRows } from "./rows.js";
import { wireSaving } from "./saving.js";
import { wireSharing } from "./sharing.js";
import { wireSuggestions } from "./suggestions.js";
import { wireTries } from "./tries.js";
import { wireTurning } from "./turning.js";

// Listeners run in the order in which they were added, so this order matters.
export const FEATURES = [
  wireControls,
  wireChooser,
  wireEditing,
  wireFiles,
  wireHighlight,
  wirePlayback,
  wireSaving,
  wireSharing,
  wireSuggestions,
  wireTries,
  wireTurning,
  wireRows, // After turning, since its rings follow the marks
  wireDecoding,
  wirePicking,
  wirePinning,
];
