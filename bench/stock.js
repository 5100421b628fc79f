/** A worker that starts Pyodide and NumPy's wheel as they are published. */

const here = new URL("./", import.meta.url).href;
const wheel = fetch("numpy.whl").then((response) => response.arrayBuffer());
const { loadPyodide } = await import(`${here}pyodide.mjs`);
const python = await loadPyodide();
python.unpackArchive(await wheel, "wheel", { extractDir: "/lib/python3.14/site-packages" });
python.runPython("import numpy");
postMessage("ready");
