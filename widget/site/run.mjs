// node run.mjs STAGE CODE: runs Python code in the Pyodide that node.py has laid out in STAGE.
import { pathToFileURL } from "node:url";

const [stage, code] = process.argv.slice(2);
try {
  const { loadPyodide } = await import(pathToFileURL(`${stage}/pyodide/pyodide.mjs`).href);
  const python = await loadPyodide({
    stdLibURL: `${stage}/stdlib.zip`,
    // A fixed hash seed makes the compiled files the same on every build.
    env: { PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1" },
  });
  python.mountNodeFS("/stage", stage);
  python.runPython("import sys; sys.path.append('/stage/site-packages')");
  python.runPython(code);
} catch (error) {
  console.error(String(error));
  process.exitCode = 1;
}
