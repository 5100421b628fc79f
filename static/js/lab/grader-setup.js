/** Under Deno, for widget/lab/sandbox.py: makes the snapshot that each student's Python starts from. */

import { writeSnapshot } from "./snapshot.js";

await writeSnapshot();
Deno.exit(0);
