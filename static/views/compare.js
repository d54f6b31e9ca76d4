// The Compare view.
import { banner, byId, card, counted, el, fill, marked, prompt, table, withAttributes } from "../dom.js";
import { python } from "../engines.js";
import { announce } from "../feedback.js";
import { live, onTyping } from "../live.js";
import { formView, views } from "../tabs.js";

const output = byId("compare-output");
const controls = { first: byId("compare-first"), second: byId("compare-second") };

/** @param {Py.DifferenceRow} row */
function drawRow(row) {
  const sides = row.sides.map((side) => el("td", side ? marked(side) : el("span.hint", "absent")));
  return el("tr", el("td", el("code", row.where)), sides, el("td", row.message));
}

/** @param {Py.ComparisonView | null} view */
function draw(view) {
  if (!view) {
    const text =
      "A trailing slash, a capital letter or an invisible character is the usual cause of a “redirect_uri mismatch”.";
    return fill(output, card("Verdict", prompt("Paste two links to see how they differ.", text)));
  }
  const verdict = view.verdict[0].toUpperCase() + view.verdict.slice(1);
  const rest =
    view.total > view.rows.length && el("p.hint", "The first ", view.rows.length, " of ", view.total, " differences.");
  fill(
    output,
    withAttributes(card("Verdict", el("p.headline.words", el("strong", verdict)), el("p", view.meaning)), {
      "aria-label": "Verdict",
    }),
    view.total > 0 &&
      card(
        "Differences",
        table("differences", ["Where", "First", "Second", "What differs"], view.rows.map(drawRow)),
        rest,
      ),
  );
  announce(`${verdict}. ${counted(view.total, "difference")}.`);
}

export function startCompare() {
  async function ask() {
    const { first, second } = form.save();
    return first && second ? python.call("compare_links", { first, second }) : null;
  }
  const refresh = live(output, ask, draw, (message) => fill(output, banner("danger", message)));
  const form = formView(controls, refresh);
  for (const box of Object.values(controls)) onTyping(box, refresh);
  views.set("compare", form);
  refresh();
}
