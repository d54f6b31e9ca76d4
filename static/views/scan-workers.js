// Workers for a large scan. They assess links (bridge/scan/worker.py), or read whole files (file_worker.py).
import { Engine } from "../engine.js";
import { scanner } from "../engines.js";

// Each takes well over 100 MB.
const MOST_WORKERS = 2;
// The scanner hands out tasks only between its steps. With fewer, a worker would be idle during a long step.
const TASKS_EACH = 4;

export class ScanWorkers {
  constructor() {
    /** @type {Engine[]} */
    this.engines = [];
    /** @type {Engine[]} Once for each task that it can take. */
    this.free = [];
    /** @type {Set<Promise<unknown>>} */
    this.busy = new Set();
    /** @type {Py.PackedTask[]} */
    this.finished = [];
  }

  /**
   * The scan does not wait for them, nor need them: it does what they do not.
   * @param {(engine: Engine) => void} [readFiles] Gives each worker files to read, in place of links.
   */
  start(readFiles) {
    while (this.engines.length < Math.min(navigator.hardwareConcurrency - 1, MOST_WORKERS)) {
      const failed = (/** @type {string} */ cause) => console.info("The scan goes on without a worker:", cause);
      const engine = new Engine({ scans: Boolean(readFiles), onFailedStart: failed, onCrash: failed });
      engine.setup = scanner.setup;
      this.engines.push(engine);
      const ready = () => (readFiles ? readFiles(engine) : this.free.push(...Array(TASKS_EACH).fill(engine)));
      engine.call("scan_assess", { task: { number: 0, packed: "" } }).then(ready, failed);
    }
  }

  /** @param {Py.PackedTask[]} tasks */
  run(tasks) {
    for (const task of tasks) {
      const engine = /** @type {Engine} */ (this.free.shift());
      const work = engine
        .call("scan_assess", { task })
        .then(
          (result) => {
            this.finished.push(result);
            this.free.push(engine);
          },
          () => this.finished.push({ number: task.number, packed: "" }),
        )
        .finally(() => this.busy.delete(work));
      this.busy.add(work);
    }
  }

  async waitForOne() {
    if (!this.finished.length && this.busy.size) await Promise.race(this.busy);
  }

  /** Frees their memory, once they have answered. */
  stop() {
    for (const engine of this.engines) engine.queue.then(async () => (await engine.started)?.terminate());
  }
}
