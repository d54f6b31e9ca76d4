// Showing a text that is to be passed on, and what is masked in it, before it is copied.
import { byId, el, fill, withAttributes } from "./dom.js";
import { copy } from "./feedback.js";

/**
 * @template {Py.Preview} Made
 * @param {string} title
 * @param {(keep: number[]) => Promise<Made>} make Masks all but the values with these numbers.
 * @param {(made: Made) => string} textToCopy
 */
export async function previewAndCopy(title, make, textToCopy) {
  /** @type {Set<number>} */
  const keep = new Set();
  let latest = make([]);

  /** @param {Py.MaskedValue} value */
  function drawValue({ number, name, is_kept }) {
    const box = Object.assign(withAttributes(el("input"), { type: "checkbox", "data-number": number }), {
      checked: is_kept,
    });
    box.addEventListener("change", async () => {
      if (!keep.delete(number)) keep.add(number);
      latest = make([...keep]);
      await draw();
      byId("preview-masked").querySelector(`[data-number="${number}"]`)?.focus();
    });
    return el("li", el("label.check", box, el("span", "Keep ", name)));
  }

  async function draw() {
    const { text, values } = await latest;
    byId("preview-text").value = text;
    const heading = values.length ? "Masked, unless you keep it" : "Nothing was masked. Read it before you pass it on.";
    fill(byId("preview-masked"), el("h3", heading), values.length > 0 && el("ul.masked", values.map(drawValue)));
  }

  await draw();
  fill(byId("preview-title"), title);
  byId("preview-copy").onclick = () => {
    byId("preview").close();
    copy(latest.then(textToCopy));
  };
  byId("preview").showModal();
}
