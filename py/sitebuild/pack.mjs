// Runs packing.py inside Pyodide, so that the bytecode matches, then takes a memory snapshot.
// Usage: node pack.mjs OUTPUT_FOLDER WHEEL...
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { loadPyodide } from "pyodide";
import { CORE, ENVIRONMENT } from "../../static/python.js";

// Node would print the line that threw, which is all of Pyodide.
process.on("uncaughtException", (error) => {
  console.error(error.message);
  process.exit(1);
});

const [output, ...wheels] = process.argv.slice(2);
/** @param {string} name */
const source = (name) => readFileSync(new URL(name, import.meta.url), "utf8");

// A fixed hash seed gives the same bytecode on every build; without column numbers it is a tenth smaller.
const builder = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" }, jsglobals: {} });
builder.FS.mkdirTree("/wheels");
for (const wheel of wheels) builder.FS.writeFile(`/wheels/${basename(wheel)}`, readFileSync(wheel));
for (const name of ["packing.py", "sitecustomize.py", "warm_up.py"]) builder.FS.writeFile(name, source(name));
await builder.runPythonAsync("import sys\nat_start = set(sys.modules)\nimport packing\nawait packing.main(at_start)");
for (const name of builder.FS.readdir("/out").filter((/** @type {string} */ each) => !each.startsWith("."))) {
  writeFileSync(join(output, name), builder.FS.readFile(`/out/${name}`));
}

const settings = { ...ENVIRONMENT, stdLibURL: join(output, "core.zip"), _makeSnapshot: true };
const warm = await loadPyodide(settings);
warm.runPython(`${source("warm_up.py")}\nwarm_up()\n${CORE}`, { globals: warm.globals });
writeFileSync(join(output, "snapshot"), warm.makeMemorySnapshot());
