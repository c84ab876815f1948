// node in_pyodide.mjs WORK JOB: runs one job of prepare.py in the Python that the page will use.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [work, job] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(work, "pyodide", "pyodide.mjs")));
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/work", work);
try {
  pyodide.runPython(readFileSync(new URL("prepare.py", import.meta.url), "utf8"));
  pyodide.globals.get(job)();
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
