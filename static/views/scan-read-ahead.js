// In a scan of many files, workers read some of them before the scanner gets there.

/** @typedef {import("./scan-sources.js").Source} Source */

// With fewer files, the scan is over before a worker has started.
const MANY_FILES = 100;
const LARGEST_FILE = 4_000_000;
// A worker takes no file nearer than this, so that the scanner has its own to read meanwhile.
const LEAD = 8;
// Results wait in memory until the scanner gets to them.
const MOST_AHEAD = 200;
// After this long, the scanner reads the file itself.
const WAIT_MS = 3000;

export class ReadAhead {
  /**
   * @param {Source[]} inputs
   * @param {boolean} bareDomains
   * @param {(file: File) => Promise<Uint8Array<ArrayBuffer> | undefined>} bytesOf
   */
  constructor(inputs, bareDomains, bytesOf) {
    this.inputs = inputs;
    this.bareDomains = bareDomains;
    this.bytesOf = bytesOf;
    // The place of the scanner among the inputs, and the first place that no worker has considered.
    this.at = 0;
    this.next = 0;
    /** @type {Map<number, Promise<string>>} By their place. */
    this.results = new Map();
    /** @type {PromiseWithResolvers<void>} */
    this.moved = Promise.withResolvers();
  }

  get isWorthwhile() {
    return this.inputs.length >= MANY_FILES;
  }

  /**
   * @param {import("../engine.js").Engine} engine
   * @param {Source} source
   */
  async read(engine, { name, content, size, passwords, log }) {
    if (typeof content === "string" || size > LARGEST_FILE || passwords.length || log) return "";
    const bytes = await this.bytesOf(content);
    return bytes ? engine.call("scan_read", { name, bare_domains: this.bareDomains }, bytes) : "";
  }

  /** @param {import("../engine.js").Engine} engine */
  async keepBusy(engine) {
    for (;;) {
      while (this.next > this.at + MOST_AHEAD) await this.moved.promise;
      const place = Math.max(this.next, this.at + LEAD);
      if (place >= this.inputs.length) return;
      this.next = place + 1;
      const result = this.read(engine, this.inputs[place]).catch((error) => {
        console.info("The scanner reads a file that a worker could not:", error);
        return "";
      });
      this.results.set(place, result);
      await result;
    }
  }

  /**
   * Moves the scanner to a place.
   * @param {number} place
   * @returns {Promise<string>} What a worker made of its file, or nothing.
   */
  async take(place) {
    this.moveTo(place);
    const result = this.results.get(place);
    this.results.delete(place);
    return result ? Promise.race([result, new Promise((resolve) => setTimeout(resolve, WAIT_MS, ""))]) : "";
  }

  /** @param {number} place */
  moveTo(place) {
    this.at = place;
    this.moved.resolve();
    this.moved = Promise.withResolvers();
  }

  stop() {
    this.moveTo(this.inputs.length);
  }
}
