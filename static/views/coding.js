// The Encode and Decode views, which differ only in their operation and in Decode's offers.
import { banner, button, byId, card, cardHead, el, fill, keepingFocus, prompt, table, withAttributes } from "../dom.js";
import { python } from "../engines.js";
import { announce, copy } from "../feedback.js";
import { live, watchForNewText } from "../live.js";
import { formView, openIn, views } from "../tabs.js";

/**
 * @param {Py.DecodedView} view
 * @param {string} mode
 * @param {(change: object) => void} set
 */
function offers(view, mode, set) {
  const { layer, cut, as_utf8, as_iso_2022_jp, as_form } = view;
  const reading = (/** @type {string} */ name, /** @type {string} */ sample, /** @type {object} */ change) =>
    button([`${name}: `, el("bdi", sample)], () => set(change));
  const charsets = view.others.map(([charset, sample]) => reading(charset, sample, { charset }));
  const peels = layer && [
    button("Peel it", () => set({ text: layer.text })),
    layer.may_be_form && button("Peel it as a form: + is a space", () => set({ text: view.result })),
  ];
  const trim = cut && button("Remove the incomplete character", () => set({ text: cut.text }));
  const legacy = button("Use legacy mode", () => set({ mode: "legacy" }));
  return [
    as_utf8 !== null &&
      banner(
        "warning",
        "This is also valid UTF-8, and reads differently in it.",
        reading("utf-8", as_utf8, { charset: "utf-8", ...(mode === "legacy" && { mode: "percent" }) }),
      ),
    as_iso_2022_jp !== null &&
      banner(
        "warning",
        "This has the escape sequences of ISO-2022-JP, a Japanese charset.",
        reading("iso-2022-jp", as_iso_2022_jp, { charset: "iso-2022-jp" }),
      ),
    peels && banner("note", "Another layer of encoding remains.", ...peels),
    cut?.is_sure
      ? banner("warning", "The text is cut in the middle of a character, whose bytes stay as they were written.", trim)
      : view.is_invalid &&
        banner("warning", "Some bytes are not valid in this charset, and stay as escapes.", ...charsets),
    cut?.is_sure === false && banner("note", "The text may also be cut in the middle of a character.", trim),
    as_form !== null &&
      banner(
        "note",
        "In a form or a web query, + stands for a space.",
        reading("As a form", as_form, { mode: "form" }),
      ),
    view.is_legacy && banner("note", "This has %uXXXX escapes, as JavaScript's old escape() writes them.", legacy),
    view.has_stray && !view.is_legacy && banner("note", "A % that starts no escape was left as it is."),
  ];
}

/** @param {Py.EncodedView} view */
function changedCharacters({ changed, charset }) {
  return changed.length > 0 && banner("note", `Browsers write ${charset} so that it reads back ${changed.join("; ")}.`);
}

/**
 * A text box turns a CR into a line feed, so one that is handed over stands in the box as ␍.
 * @param {import("../tabs.js").View} form
 * @returns {import("../tabs.js").View}
 */
function keepingReturns(form) {
  let handed = "";
  const inBox = () => handed.replaceAll("\r", "␍");
  return {
    save() {
      const fields = form.save();
      if (!handed.includes("\r")) return fields;
      return { ...fields, text: fields.text === inBox() ? handed : fields.text.replaceAll("␍", "\r") };
    },
    load(fields) {
      handed = String(fields.text ?? "");
      form.load({ ...fields, text: inBox() });
    },
  };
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
  // What the user picked in the menus. A setting from an offer, another view or a share link ends with its text.
  const picked = { ...defaults };

  /** @param {object} change */
  function set(change) {
    form.load({ ...form.save(), ...change });
  }

  /** @param {Py.EncodedView | Py.DecodedView | null} view */
  function draw(view) {
    if (!view) return fill(output, card(title, prompt(invitation, "The result appears here as you type.")));
    const other = name === "encode" ? "decode" : "encode";
    const { mode, by_line } = form.save();
    const reverse = { text: view.result, charset: view.charset, by_line, ...(mode === "form" && { mode }) };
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
    keepingFocus(output, () =>
      fill(
        output,
        withAttributes(result, { "aria-label": title }),
        "layer" in view ? offers(view, mode, set) : changedCharacters(view),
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
  const form = keepingReturns(formView(controls, refresh));

  /** @type {Promise<void> | undefined} */
  let listed;
  function listCharsets() {
    listed ??= python.call("charsets", {}).then((names) => {
      controls.charset.append(...names.slice(1).map((charset) => el("option", charset)));
    });
    return listed;
  }

  byId(name).addEventListener("input", refresh);
  const isNewText = watchForNewText(controls.text);
  controls.text.addEventListener("input", (/** @type {Event} */ event) => {
    if (!isNewText(event)) return;
    controls.mode.value = picked.mode;
    controls.charset.value = picked.charset;
  });
  for (const menu of /** @type {const} */ (["mode", "charset"]))
    controls[menu].addEventListener("input", () => {
      picked[menu] = controls[menu].value;
    });
  views.set(name, {
    save: form.save,
    load: (fields) => listCharsets().then(() => form.load({ ...defaults, ...fields })),
    savePrivate: () => picked,
    loadPrivate: (saved) => Object.assign(picked, saved),
    shown: listCharsets,
  });
  refresh();
}

export function startCoding() {
  startOne("encode", "Encoded", "Type text to make it safe inside a link.");
  startOne("decode", "Decoded", "Paste encoded text to undo one layer.");
}
