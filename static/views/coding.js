// The Encode and Decode views, which differ only in their operation and in Decode's offers.
import { banner, button, byId, card, cardHead, el, fill, keepingFocus, prompt, table, withAttributes } from "../dom.js";
import { python } from "../engines.js";
import { announce, copy } from "../feedback.js";
import { live } from "../live.js";
import { formView, openIn, views } from "../tabs.js";

const UTF8 = { charset: "utf-8" };

/**
 * @param {Py.DecodedView} view
 * @param {(change: object) => void} set
 * @param {(change: object) => void} accept Sets what holds for this text, and not for the next one in UTF-8.
 * @param {() => void} useUtf8
 */
function offers(view, set, accept, useUtf8) {
  const { layer, as_utf8 } = view;
  const charsets = view.others.map(([charset, sample]) =>
    button([`${charset}: `, el("bdi", sample)], () => accept({ charset })),
  );
  const peels = layer && [
    button("Peel it", () => set({ text: layer.text })),
    layer.may_be_form && button("Peel it as a form: + is a space", () => set({ text: view.result })),
  ];
  const legacy = button("Use legacy mode", () => accept({ mode: "legacy" }));
  return [
    as_utf8 !== null &&
      banner(
        "warning",
        "This is also valid UTF-8, and reads differently in it.",
        button(["utf-8: ", el("bdi", as_utf8)], useUtf8),
      ),
    peels && banner("note", "Another layer of encoding remains.", ...peels),
    view.is_invalid && banner("warning", "Some bytes are not valid in this charset, and stay as escapes.", ...charsets),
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
  const defaults = { mode: controls.mode.value, ...UTF8 };
  let isAccepted = false;

  /** @param {object} change */
  function set(change) {
    form.load({ ...form.save(), ...change });
  }

  /** @param {object} change */
  function accept(change) {
    isAccepted = true;
    set(change);
  }

  function useUtf8() {
    isAccepted = false;
    set(controls.mode.value === "legacy" ? defaults : UTF8);
  }

  /** @param {Py.EncodedView | Py.DecodedView | null} view */
  function draw(view) {
    if (!view) return fill(output, card(title, prompt(invitation, "The result appears here as you type.")));
    const other = name === "encode" ? "decode" : "encode";
    if (isAccepted && "as_utf8" in view && view.as_utf8 !== null) return useUtf8();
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
        "layer" in view ? offers(view, set, accept, useUtf8) : changedCharacters(view),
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
  for (const menu of [controls.mode, controls.charset])
    menu.addEventListener("input", () => {
      isAccepted = false;
    });
  views.set(name, {
    save: form.save,
    load: (fields) =>
      listCharsets().then(() => {
        isAccepted = false;
        form.load({ ...defaults, ...fields });
      }),
    shown: listCharsets,
  });
  refresh();
}

export function startCoding() {
  startOne("encode", "Encoded", "Type text to make it safe inside a link.");
  startOne("decode", "Decoded", "Paste encoded text to undo one layer.");
}
