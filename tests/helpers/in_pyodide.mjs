// Runs a Python script inside Pyodide, on the bytecode that the page gets, and prints its last value.
// Usage: node in_pyodide.mjs < script.py
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide({
  stdLibURL: fileURLToPath(new URL("../../.cache/packs/core.zip", import.meta.url)),
});
// For the benchmark, whose peer runs in this same engine.
pyodide.globals.set("import_js", (/** @type {string} */ name) => import(name));
console.log(await pyodide.runPythonAsync(await text(process.stdin)));
