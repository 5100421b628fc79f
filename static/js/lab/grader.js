/** Under Deno: reads jobs from standard input, and prints a line for each. See lab/sandbox.py. */

import { BARE, confine } from "./confine.js";

const here = Deno.cwd();
const { log } = console;
/** @type {LabJob[]} */
const jobs = await new Response(Deno.stdin.readable).json();
const { loadPyodide } = await import(new URL("pyodide.mjs", import.meta.url).href);
const python = await loadPyodide({
  ...BARE,
  indexURL: `${here}/`,
  stdLibURL: `${here}/library.zip`,
  env: { PYTHONDONTWRITEBYTECODE: "1" },
});
for (const name of ["lab.zip", "numpy.zip"])
  python.FS.writeFile(`/${name}`, Deno.readFileSync(name));
const attempt = confine(python);
log("ready");
for (const job of jobs) log(attempt(job, () => {}));
