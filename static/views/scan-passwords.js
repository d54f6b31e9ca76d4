// Asking for the passwords of encrypted sources. They stay in memory, and only for as long as their source does.
import { button, byId, el, withAttributes } from "../dom.js";
import { printable } from "./scan-sources.js";

/** @typedef {import("./scan-sources.js").Source} Source */

export class PasswordPrompts {
  /** @param {(source: Source, password: string) => void} tryPassword */
  constructor(tryPassword) {
    this.tryPassword = tryPassword;
    /** @type {Map<number, HTMLElement>} */
    this.prompts = new Map();
    // Beside the summary, which is drawn anew while the user types.
    this.container = el("div.stack");
    byId("scan-emails").before(this.container);
    this.hadFocus = false;
  }

  /** @param {Source} source */
  ask(source) {
    if (this.prompts.has(source.key)) return;
    const name = printable(source.name) || "the pasted text";
    // Outside a form and without a name, so that the browser does not offer to save it.
    const box = /** @type {HTMLInputElement} */ (
      withAttributes(el("input"), { type: "password", autocomplete: "off" })
    );
    const submit = () => {
      if (!box.value) return box.focus();
      const password = box.value;
      box.value = "";
      this.hadFocus = true;
      byId("scan-text").focus();
      this.tryPassword(source, password);
    };
    box.addEventListener("keydown", (event) => event.key === "Enter" && submit());
    const hint = source.passwords.length
      ? "Something in it is still encrypted. Try another."
      : "It is used here and not saved.";
    const field = el("label.field", el("span", "Password for ", el("bdi", name)), box);
    const prompt = el(
      "div.card.password-prompt",
      field,
      button("Unlock", submit, { name: `Unlock ${name}`, look: "primary" }),
      el("p.hint", hint),
    );
    this.prompts.set(source.key, prompt);
    this.container.append(prompt);
    if (this.hadFocus && source.passwords.length) box.focus();
    this.hadFocus = false;
  }

  /** @param {Source[]} sources */
  keepOnly(sources) {
    const keys = new Set(sources.map(({ key }) => key));
    for (const [key, prompt] of this.prompts) {
      if (keys.has(key)) continue;
      prompt.remove();
      this.prompts.delete(key);
    }
  }
}
