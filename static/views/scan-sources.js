// What is to be scanned, beside the text box: dropped and picked files, and rich or very long pastes.
import { button, byId, el, fill } from "../dom.js";
import { showView } from "../tabs.js";

// A text box with more than this is slow to draw, so such a paste is kept as a file.
const BOX_LENGTH = 300_000;

/** @typedef {Py.PlannedSource & { content: File | string, passwords: string[] }} Source */

/**
 * Only a name's printable characters, since it has not been through Python.
 * @param {string} name
 */
export function printable(name) {
  return name.replace(/\p{C}/gu, "\ufffd");
}

export class Sources {
  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
    /** @type {File[]} */
    this.files = [];
    // A source keeps its key for as long as it stays the same, and Python its results.
    /** @type {WeakMap<File, number>} */
    this.keys = new WeakMap();
    this.typed = { text: "", key: 0 };
    this.lastKey = 0;
    /** @type {Map<number, string[]>} */
    this.passwords = new Map();
    const picker = byId("scan-files");
    byId("scan-pick").addEventListener("click", () => picker.click());
    picker.addEventListener("change", () => {
      this.set([...this.files, ...picker.files]);
      picker.value = "";
    });
    byId("scan-text").addEventListener("paste", (/** @type {ClipboardEvent} */ event) => this.pasted(event));
    // Left to itself, the browser would open a dropped file, which may be the very page under suspicion.
    for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
      addEventListener(type, (event) => this.dragged(event));
    }
  }

  /**
   * @param {string} text What the box holds.
   * @returns {Source[]}
   */
  all(text) {
    if (text !== this.typed.text) this.typed = { text, key: ++this.lastKey };
    const files = this.files.map((file) => {
      const key = this.keys.get(file) ?? ++this.lastKey;
      this.keys.set(file, key);
      return { key, name: file.name, size: file.size, content: file };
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
  unlock({ content, passwords }, password) {
    const key = ++this.lastKey;
    if (typeof content === "string") this.typed.key = key;
    else this.keys.set(content, key);
    this.passwords.set(key, [...passwords, password]);
    this.changed();
  }

  /** @param {File[]} files */
  set(files) {
    this.files = files;
    const chips = files.map((file) => {
      const remove = () => {
        this.set(files.filter((other) => other !== file));
        byId("scan-pick").focus();
      };
      const name = printable(file.name);
      return el("li", el("bdi", name), button("✕", remove, { name: `Remove ${name}`, look: "tiny" }));
    });
    fill(byId("scan-sources"), chips);
    this.changed();
  }

  /** @param {ClipboardEvent} event */
  pasted(event) {
    const [html, text] = ["text/html", "text/plain"].map((type) => event.clipboardData?.getData(type) ?? "");
    const files = [...(event.clipboardData?.files ?? [])];
    // The mark in front says that the bytes are UTF-8, whatever the markup declares.
    if (/<a\s[^<>]{0,2000}href/i.test(html))
      files.splice(0, files.length, new File(["\ufeff", html], "Pasted rich text.html"));
    else if (text.length > BOX_LENGTH) files.push(new File(["\ufeff", text], "Pasted text"));
    else if (text || !files.length) return;
    event.preventDefault();
    this.set([...this.files, ...files]);
  }

  /** @param {DragEvent} event */
  dragged(event) {
    const hasFiles = event.dataTransfer?.types.includes("Files");
    const isOnBox = event.target instanceof HTMLTextAreaElement || event.target instanceof HTMLInputElement;
    if (isOnBox && (!hasFiles || event.target.type === "file")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", hasFiles && event.type === "dragover");
    if (event.type !== "drop" || !hasFiles) return;
    showView("scan");
    this.set([...this.files, ...(event.dataTransfer?.files ?? [])]);
  }
}
