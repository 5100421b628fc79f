// deno run run.js CODE: runs Python in the Pyodide that stage.py has laid out in this folder.
const stage = Deno.cwd();
const { loadPyodide } = await import(new URL("pyodide/pyodide.mjs", import.meta.url).href);
const python = await loadPyodide({
  indexURL: `${stage}/pyodide/`, // Otherwise it is guessed from a stack trace, which a ( defeats.
  stdLibURL: `${stage}/stdlib.zip`,
  // A fixed hash seed makes the compiled files the same on every build.
  // With no columns, which only underline a traceback's lines, they are a good deal smaller.
  env: { PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1", PYTHONNODEBUGRANGES: "1" },
});
python.mountNodeFS("/stage", stage);
python.runPython("import sys; sys.path.append('/stage/site-packages')");
try {
  python.runPython(Deno.args[0]);
} catch (error) {
  console.error(String(error));
  Deno.exit(1);
}
