// Further Pythons that assess links for a large scan. Their other side is bridge/assessing.py.
import { Engine } from "../engine.js";
import { scanner } from "../engines.js";

// Each takes well over 100 MB.
const MOST = 2;
// The scanner lends only between its steps, and with fewer an assessor runs dry during a long one.
const LOANS_EACH = 4;

export class Assessors {
  constructor() {
    /** @type {Engine[]} */
    this.engines = [];
    /** @type {Engine[]} Once for each loan that it can take. */
    this.free = [];
    /** @type {Set<Promise<unknown>>} */
    this.busy = new Set();
    /** @type {Py.PackedLoan[]} */
    this.repaid = [];
  }

  /** The scan does not wait for them, nor need them: it assesses what they do not. */
  start() {
    while (this.engines.length < Math.min(navigator.hardwareConcurrency - 1, MOST)) {
      const failed = (/** @type {string} */ cause) => console.info("The scan goes on without an assessor:", cause);
      const engine = new Engine({ onFailedStart: failed, onCrash: failed });
      engine.setup = scanner.setup;
      this.engines.push(engine);
      engine
        .call("scan_assess", { loan: { number: 0, packed: "" } })
        .then(() => this.free.push(...Array(LOANS_EACH).fill(engine)), failed);
    }
  }

  /** @param {Py.PackedLoan[]} loans */
  lend(loans) {
    for (const loan of loans) {
      const engine = /** @type {Engine} */ (this.free.shift());
      const work = engine
        .call("scan_assess", { loan })
        .then(
          (result) => {
            this.repaid.push(result);
            this.free.push(engine);
          },
          () => this.repaid.push({ number: loan.number, packed: "" }),
        )
        .finally(() => this.busy.delete(work));
      this.busy.add(work);
    }
  }

  async oneRepaid() {
    if (!this.repaid.length && this.busy.size) await Promise.race(this.busy);
  }

  /** Gives their memory back, once they have answered. */
  stop() {
    for (const engine of this.engines) engine.queue.then(async () => (await engine.started)?.terminate());
  }
}
