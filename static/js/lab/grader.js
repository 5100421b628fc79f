/**
 * Under Deno, for widget/lab/sandbox.py: passes each line of standard input to the worker that runs
 * students' code. This thread stays free, so the process ends as soon as its parent does.
 */

const worker = new Worker(new URL("grader-worker.js", import.meta.url), { type: "module" });
const input = Deno.stdin.readable.pipeThrough(new TextDecoderStream()).getReader();
let unfinished = "";
for (let chunk = await input.read(); !chunk.done; chunk = await input.read()) {
  const lines = (unfinished + chunk.value).split("\n");
  unfinished = lines.pop() ?? "";
  for (const line of lines) worker.postMessage(line);
}
Deno.exit(0);
