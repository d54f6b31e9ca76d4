// The Encode and Decode views, which differ only in their operation and in Decode's offers.
import { banner, button, byId, card, cardHead, el, fill, keepingFocus, prompt, table, withAttributes } from "../dom.js";
import { python } from "../engines.js";
import { announce, copy } from "../feedback.js";
import { live } from "../live.js";
import { formView, openIn, views } from "../tabs.js";

/**
 * @param {Py.DecodedView} view
 * @param {(change: object) => void} set
 */
function offers(view, set) {
  const charsets = view.others.map(([charset, sample]) =>
    button([`${charset}: `, el("bdi", sample)], () => set({ charset })),
  );
  const peel = button("Peel it", () => set({ text: view.result }));
  const legacy = button("Use legacy mode", () => set({ mode: "legacy" }));
  return [
    view.has_layer && banner("note", "Another layer of encoding remains.", peel),
    view.is_invalid && banner("warning", "Some bytes are not valid in this charset, and stay as escapes.", ...charsets),
    view.is_legacy && banner("note", "This has %uXXXX escapes, as JavaScript's old escape() writes them.", legacy),
    view.has_stray && !view.is_legacy && banner("note", "A % that starts no escape was left as it is."),
  ];
}

/** @param {string[][]} bytes */
function byteTable(bytes) {
  const rows = bytes.map((cells) =>
    el(
      "tr",
      cells.map((cell) => el("td", el("code", cell))),
    ),
  );
  return rows.length > 0 && card("Bytes", table("bytes", ["Character", "Code point", "Bytes", "Escape"], rows));
}

/**
 * @param {"encode" | "decode"} name
 * @param {string} title
 * @param {string} invitation
 */
function startOne(name, title, invitation) {
  const output = byId(`${name}-output`);
  const controls = Object.fromEntries(
    ["text", "mode", "charset", "safe"].map((part) => [part, byId(`${name}-${part}`)]),
  );
  controls.by_line = byId(`${name}-lines`);
  const defaults = { mode: controls.mode.value, charset: "utf-8" };

  /** @param {Py.EncodedView | Py.DecodedView | null} view */
  function draw(view) {
    if (!view) return fill(output, card(title, prompt(invitation, "The result appears here as you type.")));
    const other = name === "encode" ? "decode" : "encode";
    const { mode, charset, by_line } = form.save();
    const reverse = { text: view.result, charset, by_line, ...(mode === "form" && { mode }) };
    const buttons = [
      button("Copy", () => copy(view.result)),
      button(`Open in ${other[0].toUpperCase()}${other.slice(1)}`, () => openIn(other, reverse)),
      button("Open in Crack", () => openIn("crack", { url: view.result })),
    ];
    const result = el(
      "section.card",
      cardHead(title, buttons),
      withAttributes(el("p.result", view.shown), { tabindex: 0 }),
    );
    const set = (/** @type {object} */ change) => form.load({ ...form.save(), ...change });
    keepingFocus(output, () =>
      fill(
        output,
        withAttributes(result, { "aria-label": title }),
        "has_layer" in view ? offers(view, set) : [],
        byteTable(view.bytes),
      ),
    );
    announce(`${title}: ${view.shown.slice(0, 200)}`);
  }

  async function ask() {
    const { text, mode, charset, safe, by_line } = form.save();
    return text ? python.call(`${name}_text`, { text, mode, charset, safe, by_line }) : null;
  }
  const refresh = live(output, ask, draw, (message) => {
    fill(output, banner("danger", message));
    announce(message);
  });
  const form = formView(controls, refresh);

  /** @type {Promise<void> | undefined} */
  let listed;
  function listCharsets() {
    listed ??= python.call("charsets", {}).then((names) => {
      controls.charset.append(...names.slice(1).map((charset) => el("option", charset)));
    });
    return listed;
  }

  byId(name).addEventListener("input", refresh);
  views.set(name, {
    save: form.save,
    load: (fields) => listCharsets().then(() => form.load({ ...defaults, ...fields })),
    shown: listCharsets,
  });
  refresh();
}

export function startCoding() {
  startOne("encode", "Encoded", "Type text to make it safe inside a link.");
  startOne("decode", "Decoded", "Paste encoded text to undo one layer.");
}
