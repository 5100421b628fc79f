/**
 * Runs students' code under Deno, for widget/lab/sandbox.py. It reads a JSON list of jobs from
 * standard input, prints "ready" once Python has started, and then a line of JSON for each job.
 */

import { BARE, confine } from "./confine.js";

const runtimeFolder = Deno.cwd();
const { log } = console; // Taken now, before any student's code could replace it
/** @type {LabJob[]} */
const jobs = await new Response(Deno.stdin.readable).json();
const { loadPyodide } = await import(new URL("pyodide.mjs", import.meta.url).href);
const python = await loadPyodide({
  ...BARE,
  indexURL: `${runtimeFolder}/`,
  stdLibURL: `${runtimeFolder}/library.zip`,
  env: { PYTHONDONTWRITEBYTECODE: "1" },
});
for (const name of ["lab.zip", "numpy.zip"])
  python.FS.writeFile(`/${name}`, Deno.readFileSync(name));
const attempt = confine(python);
log("ready");
const discardOutput = () => {};
for (const job of jobs) log(attempt(job, discardOutput));
