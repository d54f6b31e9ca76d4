// One Python in one worker: starting it, asking it, and replacing it when it dies.
import { asset, forgetAsset, forgetAssets, inflatedText, release, storedSnapshot } from "./assets.js";
import { messageOf } from "./feedback.js";

const CORE_FILES = ["lock", "wasm", "core"];
const START_MS = 60_000;
const SNAPSHOT_START_MS = 10_000;
const SIGN_OF_LIFE_MS = 3000;
// How long a native library may go on once its result is no longer wanted.
const GRACE_MS = 1500;
/** @type {string | undefined} */
let workerBlob;

/**
 * @typedef {object} Settings
 * @property {boolean} [scans] Loads the file readers, and may take long over one request.
 * @property {(fraction: number) => void} [onProgress]
 * @property {() => void} [onReady]
 * @property {(cause: string, retry: () => void) => void} onFailedStart
 * @property {(cause: string) => void} onCrash
 */

/** Python ended in the middle of a request, and has forgotten everything. */
export class Stopped extends Error {
  /**
   * @param {string} reason
   * @param {string} fingerprint That of the file that a native library was reading, if any.
   */
  constructor(reason, fingerprint) {
    super(`Python stopped on this input: ${reason}.`);
    this.reason = reason;
    this.fingerprint = fingerprint;
  }
}

/**
 * @typedef {object} RequestState What is known of the request under way.
 * @property {string} fingerprint
 * @property {(cause: string) => void} end
 */

/**
 * @param {Worker} worker
 * @param {string} name
 */
async function sendPack(worker, name) {
  try {
    worker.postMessage({ pack: await asset(`late-${name}.bin`) });
  } catch (error) {
    forgetAsset(`late-${name}.bin`);
    worker.postMessage({ failure: messageOf(error) });
  }
}

/**
 * For a worker that cannot decode an image itself.
 * @param {{ bytes: Uint8Array<ArrayBuffer>, type: string }} image
 * @param {MessagePort} port
 */
async function sendBitmap({ bytes, type }, port) {
  try {
    const bitmap = await createImageBitmap(new Blob([bytes], { type }), { colorSpaceConversion: "none" });
    port.postMessage({ bitmap }, [bitmap]);
  } catch (error) {
    port.postMessage({ failure: messageOf(error) });
  }
}

/**
 * Python counts code points and JavaScript UTF-16 units; escaped JSON means the same to both.
 * @param {unknown} value
 */
function asciiJson(value) {
  const escaped = (/** @type {string} */ unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value).replace(/[\u007f-\uffff]/g, escaped);
}

/**
 * @param {Worker} worker
 * @param {object} message
 * @param {number} deadline In milliseconds.
 * @param {Transferable[]} moved
 * @param {RequestState} current
 * @returns {Promise<string>}
 */
function exchange(worker, message, deadline, moved = [], current = { fingerprint: "", end() {} }) {
  /** @type {ReturnType<typeof setTimeout>[]} */
  const timers = [];
  const answered = new Promise((resolve, reject) => {
    const giveUp = (/** @type {string} */ cause) => () => reject(new Error(cause));
    // Two steps, so that a page that was busy itself first reads what the worker has sent.
    const lastChance = () => timers.push(setTimeout(giveUp("it no longer answers"), 500));
    if (!("files" in message)) timers.push(setTimeout(lastChance, SIGN_OF_LIFE_MS));
    current.end = (cause) => giveUp(cause)();
    worker.onerror = (event) => reject(new Error(event.message || "the browser did not run it"));
    worker.onmessage = ({ data, ports }) => {
      if (data.image) return sendBitmap(data.image, ports[0]);
      timers.splice(0).forEach(clearTimeout);
      current.fingerprint = data.fingerprint ?? current.fingerprint;
      if (data.fingerprint)
        timers.push(setTimeout(giveUp(`one step took more than ${data.seconds} seconds`), data.seconds * 1000));
      else if (data.alive || "fingerprint" in data) timers.push(setTimeout(giveUp("it took too long"), deadline));
      else if (data.wants) sendPack(worker, data.wants);
      else if ("crash" in data) reject(new Error(data.crash));
      else resolve(data.answer);
    };
    if ("files" in message) timers.push(setTimeout(giveUp("it did not start"), deadline));
    worker.postMessage(message, moved);
  });
  return answered.finally(() => timers.forEach(clearTimeout));
}

/**
 * A worker from a blob: or data: URL inherits the page's policy. The first starts sooner. Only the second starts from
 * file://, and has no origin, which keeps the native libraries that read hostile files away from the page's storage.
 * @param {boolean} scans
 */
async function newWorker(scans) {
  const source = await inflatedText(await asset("worker.bin"));
  if (release.folder && !scans) {
    workerBlob ??= URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
    return new Worker(workerBlob, { type: "module" });
  }
  // Only what must be is escaped, to stay well under the 2 MB that a URL may have in Chromium.
  const escaped = source.replace(/[^ -~]+|[%#?]/g, encodeURIComponent);
  return new Worker(`data:text/javascript,${escaped}`, { type: "module" });
}

export class Engine {
  /** @param {Settings} settings */
  constructor(settings) {
    this.settings = settings;
    /** @type {Promise<Worker> | null} */
    this.started = null;
    /** @type {Promise<unknown>} */
    this.queue = Promise.resolve();
    /** @type {string | null} A request that every new Python must get first. */
    this.setup = null;
    /** @type {RequestState} */
    this.current = { fingerprint: "", end() {} };
  }

  /**
   * @param {Promise<Record<string, Uint8Array<ArrayBuffer>>>} files
   * @param {Promise<ArrayBuffer | undefined>} [stored] The snapshot, if there is one.
   * @returns {Promise<Worker>}
   */
  async spawn(files, stored) {
    // The worker reads its own script while the other files are still arriving.
    const created = newWorker(this.settings.scans ?? false);
    /** @type {ArrayBuffer | undefined} */
    let snapshot;
    try {
      const [worker, bytes, found] = await Promise.all([created, files, stored]);
      snapshot = found;
      await exchange(
        worker,
        { files: bytes, snapshot },
        snapshot ? SNAPSHOT_START_MS : START_MS,
        snapshot && [snapshot],
      );
      if (this.setup) await exchange(worker, { request: this.setup }, START_MS);
      return worker;
    } catch (error) {
      (await created).terminate();
      if (!snapshot) throw error;
      console.info("The snapshot did not load, so Python starts afresh:", error);
      return this.spawn(files);
    }
  }

  boot() {
    const names = this.settings.scans ? [...CORE_FILES, "rest"] : CORE_FILES;
    const total = names.reduce((sum, name) => sum + release.sizes[`${name}.bin`], 0);
    let done = 0;
    const arrived = (/** @type {number} */ bytes) => {
      done += bytes;
      this.settings.onProgress?.(done / total);
    };
    const files = Promise.all(names.map(async (name) => [name, await asset(`${name}.bin`, arrived)])).then(
      (entries) => {
        this.settings.onProgress?.(1);
        return Object.fromEntries(entries);
      },
    );
    const stored = storedSnapshot().catch((error) => void console.info("No snapshot:", error));
    return this.spawn(files, stored);
  }

  /** Requests wait through a failed start, and are answered once a retry works. */
  async bootUntilItWorks() {
    for (;;) {
      try {
        const worker = await this.boot();
        this.settings.onReady?.();
        return worker;
      } catch (error) {
        forgetAssets();
        await new Promise((retry) => this.settings.onFailedStart(messageOf(error), () => retry(null)));
      }
    }
  }

  start() {
    this.started ??= this.bootUntilItWorks();
    return this.started;
  }

  /**
   * @param {string} request
   * @param {Uint8Array<ArrayBuffer> | undefined} data
   * @param {number} tries
   * @returns {Promise<string>}
   */
  async send(request, data, tries) {
    const worker = await this.start();
    const deadline = this.settings.scans ? 600_000 : 60_000;
    this.current = { fingerprint: "", end() {} };
    try {
      return await exchange(worker, { request, data }, deadline, data && [data.buffer], this.current);
    } catch (error) {
      worker.terminate();
      this.started = null;
      const cause = /memory/i.test(messageOf(error)) ? "it ran out of memory" : messageOf(error);
      this.settings.onCrash(cause);
      this.start();
      if (tries > 1) return this.send(request, data, tries - 1);
      throw new Stopped(cause, this.current.fingerprint);
    }
  }

  /** Python cannot be interrupted. So if a native library keeps the request under way waiting, it is replaced. */
  cancelSlowRequest() {
    const { current } = this;
    setTimeout(() => current.fingerprint && current.end("it was cancelled"), GRACE_MS);
  }

  /**
   * @template {keyof Py.Operations} Op
   * @param {Op} op An operation of urlcrack.bridge.
   * @param {Py.Operations[Op]["args"]} args
   * @param {Uint8Array<ArrayBuffer>} [data]
   * @returns {Promise<Py.Operations[Op]["result"]>}
   */
  async call(op, args, data) {
    const request = asciiJson({ op, args });
    const answer = this.queue.then(() => this.send(request, data, this.settings.scans ? 1 : 2));
    this.queue = Promise.allSettled([answer]);
    const { result, error } = JSON.parse(await answer);
    if (error) throw new Error(error.message);
    return result;
  }

  /**
   * A call whose effect outlasts a restart. A Python that has not started yet gets it when it does.
   * @template {keyof Py.Operations} Op
   * @param {Op} op
   * @param {Py.Operations[Op]["args"]} args
   */
  async configure(op, args) {
    this.setup = asciiJson({ op, args });
    return this.started && this.call(op, args);
  }
}
