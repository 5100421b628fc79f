/** Runs students' code under Deno. It prints "ready", and then a line of JSON for each job. */

import { BARE, confine } from "./confine.js";

const runtimeFolder = Deno.cwd();
const { log } = console; // Taken now, before any student's code could replace it
const { loadPyodide } = await import(new URL("pyodide.mjs", import.meta.url).href);
const python = await loadPyodide({
  ...BARE,
  indexURL: `${runtimeFolder}/`,
  stdLibURL: `${runtimeFolder}/library.zip`,
});
for (const name of ["lab.zip", "numpy.zip"])
  python.FS.writeFile(`/${name}`, Deno.readFileSync(name));
const attempt = confine(python, () => {}, false);
self.onmessage = ({ data }) => log(JSON.stringify(attempt(JSON.parse(data))));
log("ready");
