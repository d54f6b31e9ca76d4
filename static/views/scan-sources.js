// What is to be scanned, beside the text box: dropped and picked files, and pastes that are kept as files.
import { button, byId, el, fill } from "../dom.js";
import { named, unreadableFiles } from "../dropped.js";

const SHOWN_CHIPS = 6;
// SQLite keeps the newest changes to NAME in NAME-wal, so the two are one source.
const LOG_SUFFIX = "-wal";

/** @typedef {Py.PlannedSource & { content: File | string, log?: File, passwords: string[] }} Source */

/**
 * Only a name's printable characters, since it has not been through Python.
 * @param {string} name
 */
export function printable(name) {
  return name.replace(/\p{C}/gu, "\ufffd");
}

/**
 * By each file, its write-ahead log. Where names repeat, the first log goes with the first file.
 * @param {File[]} files
 */
function logsOf(files) {
  const byName = Map.groupBy(files, ({ name }) => name);
  const others = files.filter(({ name }) => !name.endsWith(LOG_SUFFIX));
  return new Map(others.map((file) => [file, byName.get(file.name + LOG_SUFFIX)?.shift()]));
}

export class Sources {
  /**
   * @param {() => void} changed
   * @param {() => void} adding Called before files are added.
   */
  constructor(changed, adding) {
    this.changed = changed;
    this.adding = adding;
    /** @type {File[]} */
    this.files = [];
    // A source keeps its key for as long as it stays the same, and Python its results.
    /** @type {WeakMap<File, number>} */
    this.keys = new WeakMap();
    /** @type {WeakMap<File, File | undefined>} The log with which a file got its key. */
    this.logs = new WeakMap();
    this.typed = { text: "", key: 0 };
    this.lastKey = 0;
    /** @type {Map<number, string[]>} */
    this.passwords = new Map();
    /** @type {WeakMap<File, Blob>} */
    this.copies = new WeakMap();
    this.showsAll = false;
    for (const [opener, picker] of [
      [byId("scan-pick"), byId("scan-files")],
      [byId("scan-pick-folder"), byId("scan-folder")],
    ]) {
      opener.addEventListener("click", () => picker.click());
      picker.addEventListener("change", () => {
        const picked = [...picker.files].filter((file) => !file.webkitRelativePath.includes("/.git/"));
        picked.sort((a, b) => a.webkitRelativePath.localeCompare(b.webkitRelativePath, "en", { numeric: true }));
        this.add(picked.map((file) => (file.webkitRelativePath ? named(file, file.webkitRelativePath) : file)));
        picker.value = "";
      });
    }
  }

  /**
   * A browser refuses to read a file again once it has changed on disk, so the first reading is kept.
   * @param {File} file
   * @returns {Promise<Uint8Array<ArrayBuffer> | undefined>} Nothing if it cannot be read, which Python then reports.
   */
  async bytesOf(file) {
    if (unreadableFiles.has(file)) return undefined;
    const copy = this.copies.get(file);
    const buffer = await (copy ?? file).arrayBuffer().catch(() => undefined);
    if (buffer && !copy) this.copies.set(file, new Blob([buffer]));
    return buffer && new Uint8Array(buffer);
  }

  /**
   * @param {string} text What the box holds.
   * @returns {Source[]}
   */
  all(text) {
    if (text !== this.typed.text) this.typed = { text, key: ++this.lastKey };
    const logs = logsOf(this.files);
    const paired = new Set(logs.values());
    const files = this.files
      .filter((file) => !paired.has(file))
      .map((file) => {
        const log = logs.get(file);
        const key = (this.logs.get(file) === log && this.keys.get(file)) || ++this.lastKey;
        this.keys.set(file, key);
        this.logs.set(file, log);
        return { key, name: file.name, size: file.size + (log?.size ?? 0), content: file, log };
      });
    const all = text.trim() ? [{ key: this.typed.key, name: "", size: text.length, content: text }, ...files] : files;
    // The passwords of a source that is gone go with it.
    this.passwords = new Map(all.map(({ key }) => [key, this.passwords.get(key) ?? []]));
    return all.map((source) => ({ ...source, passwords: this.passwords.get(source.key) ?? [] }));
  }

  /**
   * Under a new key, the source is scanned again.
   * @param {Source} source
   * @param {string} password
   */
  addPassword({ content, passwords }, password) {
    const key = ++this.lastKey;
    if (typeof content === "string") this.typed.key = key;
    else this.keys.set(content, key);
    this.passwords.set(key, [...passwords, password]);
    this.changed();
  }

  /** @param {File[]} files */
  add(files) {
    this.adding();
    this.set([...this.files, ...files]);
  }

  /** @param {File[]} files */
  set(files) {
    this.files = files;
    this.drawChips();
    this.changed();
  }

  drawChips() {
    const { files } = this;
    this.showsAll &&= files.length > SHOWN_CHIPS;
    const chips = files.slice(0, this.showsAll ? undefined : SHOWN_CHIPS).map((file) => {
      const remove = () => {
        this.set(files.filter((other) => other !== file));
        byId("scan-pick").focus();
      };
      const name = printable(file.name);
      return el("li", el("bdi", name), button("✕", remove, { name: `Remove ${name}`, look: "tiny" }));
    });
    const toggle = () => {
      this.showsAll = !this.showsAll;
      this.drawChips();
      byId("scan-sources").querySelector(".more button").focus();
    };
    const words = this.showsAll ? "Show fewer" : ["and ", files.length - SHOWN_CHIPS, " more"];
    fill(
      byId("scan-sources"),
      chips,
      files.length > SHOWN_CHIPS && el("li.more", button(words, toggle, { look: "link" })),
    );
  }
}
