// Starts Python from the bytes that the page hands over, and passes requests to it.
import { loadPyodide } from "pyodide";
// @ts-expect-error The package has no types for this module.
import createModule from "pyodide/pyodide.asm.mjs";
import { DecodedImage, decoding, findCodes, startCodeReader } from "./images.js";
import { ADD_REST, CORE, ENVIRONMENT } from "./python.js";

// Pyodide wants addresses. Nothing is at this one: the fetch below answers for it.
const HOME = "https://pyodide.invalid/";
/** @type {(request: string, data?: Uint8Array) => string} */
let handle;
/** @type {any} */
let globals;
/** @type {PromiseWithResolvers<{ pack?: Uint8Array<ArrayBuffer>, failure?: string }>} */
let awaitedPack;

/** @param {unknown} error */
function crash(error) {
  const cause = error instanceof Error ? error.message.trim().split("\n").at(-1) : "";
  self.postMessage({ crash: cause || String(error) });
}

// All that Python gets of JavaScript. The Python side is bridge/scan/page_runner.py.
const FOR_PYTHON = {
  reading: (/** @type {string} */ fingerprint, /** @type {number} */ seconds) =>
    self.postMessage({ fingerprint, seconds }),
  isDecoding: () => decoding.size > 0,
  openImage: (/** @type {any} */ bytes, /** @type {string} */ type, /** @type {boolean} */ isAnimated) =>
    new DecodedImage(bytes.toJs(), type, isAnimated),
  findCodes(
    /** @type {any} */ bytes,
    /** @type {number} */ width,
    /** @type {number} */ height,
    /** @type {string} */ formats,
  ) {
    const pixels = bytes.getBuffer();
    try {
      return findCodes(pixels.data, width, height, formats);
    } catch (error) {
      // A Wasm module that has failed cannot be trusted with the next image.
      crash(error);
      throw error;
    } finally {
      pixels.release();
    }
  },
};

/**
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {string} type
 */
function inflated(bytes, type) {
  const body = new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(body, { headers: { "Content-Type": type } });
}

/**
 * Python calls C functions through Wasm where the engine can, and else through JavaScript, which is much slower.
 * The choice is a pointer in Python's memory, so the snapshot would replace this browser's with that of the build's Node.
 * @param {any} created Pyodide's module.
 * @param {ArrayBuffer} snapshot
 */
function keepOwnTrampoline({ HEAPU32, __PyRuntime, __PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET }, snapshot) {
  const pointer = __PyRuntime + HEAPU32[__PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET / 4];
  const [, heapStart] = new Uint32Array(snapshot, 0, 2);
  new Uint32Array(snapshot, heapStart)[pointer / 4] = HEAPU32[pointer / 4];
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
      if (snapshot) {
        // The snapshot's heap has grown, and must find room.
        created.growMemory(settings.INITIAL_MEMORY);
        keepOwnTrampoline(created, snapshot);
      }
      return created;
    },
  });
  if (!snapshot) pyodide.runPython(CORE);
  if (files.rest) {
    const rest = await inflated(files.rest, "application/zip").arrayBuffer();
    pyodide.FS.writeFile("/rest.zip", new Uint8Array(rest));
    pyodide.runPython(ADD_REST);
    pyodide.FS.unlink("/rest.zip");
    pyodide.globals.get("install")(FOR_PYTHON);
  }
  globals = pyodide.globals;
  handle = globals.get("handle");
}

/** @param {string} name */
async function addPack(name) {
  awaitedPack = Promise.withResolvers();
  self.postMessage({ wants: name });
  const { pack, failure } = await awaitedPack.promise;
  if (pack && name === "zxing") await startCodeReader(await inflated(pack, "application/wasm").arrayBuffer());
  else if (pack) globals.get("unpack")(pack);
  globals.get("note_added")(name, failure ?? "");
}

/** @param {{ request: string, data?: Uint8Array }} message */
async function answer({ request, data }) {
  let answered = handle(request, data);
  while (answered.startsWith('{"wants"')) {
    await addPack(JSON.parse(answered).wants);
    answered = handle(request, data);
  }
  await Promise.all(decoding);
  return answered;
}

self.onmessage = async ({ data: message }) => {
  self.postMessage({ alive: true });
  if ("pack" in message || "failure" in message) return awaitedPack.resolve(message);
  try {
    self.postMessage({ answer: message.files ? await start(message) : await answer(message) });
  } catch (error) {
    crash(error);
  }
};
