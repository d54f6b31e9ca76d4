// Starts Python from the bytes that the page hands over, and passes requests to it.
import { loadPyodide } from "pyodide";
// @ts-expect-error The package has no types for this module.
import createModule from "pyodide/pyodide.asm.mjs";
import { ADD_REST, CORE, ENVIRONMENT } from "./python.js";

// Pyodide wants addresses. Nothing is at this one: the fetch below answers for it.
const HOME = "https://pyodide.invalid/";
/** @type {(request: string, data?: Uint8Array) => string} */
let handle;

/**
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {string} type
 */
function inflated(bytes, type) {
  const body = new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(body, { headers: { "Content-Type": type } });
}

/** @param {{ files: Record<string, Uint8Array<ArrayBuffer>>, snapshot?: ArrayBuffer }} message */
async function start({ files, snapshot }) {
  const answers = new Map([
    [`${HOME}pyodide.asm.wasm`, inflated(files.wasm, "application/wasm")],
    [`${HOME}python_stdlib.zip`, inflated(files.core, "application/zip")],
  ]);
  const guardedFetch = self.fetch;
  self.fetch = async (address, options) => answers.get(String(address)) ?? guardedFetch(address, options);
  // Pyodide reports a Wasm module that fails to start with a warning, and then waits for ever.
  const warn = console.warn;
  console.warn = (cause) => (cause instanceof Error ? self.postMessage({ crash: String(cause) }) : warn(cause));

  const pyodide = await loadPyodide({
    ...ENVIRONMENT,
    indexURL: HOME,
    lockFileContents: await inflated(files.lock, "application/json").text(),
    _loadSnapshot: snapshot,
    createPyodideModule: async (/** @type {any} */ settings) => {
      const created = await createModule(settings);
      // The snapshot's heap has grown, and must find room.
      if (snapshot) created.growMemory(settings.INITIAL_MEMORY);
      return created;
    },
  });
  if (!snapshot) pyodide.runPython(CORE);
  if (files.rest) {
    const rest = await inflated(files.rest, "application/zip").arrayBuffer();
    pyodide.FS.writeFile("/rest.zip", new Uint8Array(rest));
    pyodide.runPython(ADD_REST);
  }
  handle = pyodide.globals.get("handle");
}

self.onmessage = async ({ data: message }) => {
  self.postMessage({ alive: true });
  try {
    self.postMessage({ answer: message.files ? await start(message) : handle(message.request, message.data) });
  } catch (error) {
    const cause = error instanceof Error ? error.message.trim().split("\n").at(-1) : "";
    self.postMessage({ crash: cause || String(error) });
  }
};
