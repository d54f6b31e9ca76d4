// The Build view: a link and a form that follow one another.
import { banner, button, byId, el, fill, keepingFocus } from "../dom.js";
import { python } from "../engines.js";
import { announce, copy, toast } from "../feedback.js";
import { live, onTyping } from "../live.js";
import { openIn, views } from "../tabs.js";
import { drawOutput } from "./build-output.js";
import { drawRows, focusLastRow, showRowFacts } from "./build-rows.js";

/** @typedef {import("./build-rows.js").Row} Row */

const UNDO_STEPS = 100;
const PAUSE_MS = 1000;
const box = byId("build-url");
const json = byId("build-json");
let replacesAll = false;
let isApplied = true;
/** @type {HTMLInputElement[]} */
const fieldBoxes = Array.from(document.querySelectorAll("[data-part]"));

const blank = () => ({
  // The link in the box, the one that the form was loaded from, and the one that changes are measured against.
  url: "",
  loaded: "",
  original: "",
  /** @type {number[]} The positions of the parameters that are opened, from the outside in. */
  trail: [],
  /** @type {string[]} Their keys, which still name them after the rows have moved. */
  keys: [],
  /** @type {Record<string, string> | null} Null until the form is loaded from the link. */
  fields: null,
  /** @type {Row[]} */
  rows: [],
  /** @type {Record<string, [number, Row][]>} Switched-off rows are in no link, so they wait here, by keys. */
  parked: {},
});
let state = blank();
/** @type {{ undo: (typeof state)[], redo: (typeof state)[] }} */
const steps = { undo: [], redo: [] };
let lastChange = { what: "", time: 0 };

function showSteps() {
  byId("build-undo").disabled = !steps.undo.length;
  byId("build-redo").disabled = !steps.redo.length;
}

/** @param {string} what Typing on in the same place is one step. */
function remember(what) {
  const goesOn = what && what === lastChange.what && performance.now() - lastChange.time < PAUSE_MS;
  lastChange = { what, time: performance.now() };
  if (!goesOn) steps.undo = [...steps.undo.slice(1 - UNDO_STEPS), structuredClone(state)];
  steps.redo = [];
  showSteps();
}

function drawForm() {
  for (const field of fieldBoxes) field.value = state.fields?.[field.dataset.part ?? ""] ?? "";
  drawRows(state.rows, rowActions);
}

/** @param {() => void} redraw */
function keepingCaret(redraw) {
  const boxes = () => [...byId("build").querySelectorAll("input, textarea")];
  const index = boxes().indexOf(document.activeElement);
  const fromEnd = index < 0 ? 0 : boxes()[index].value.length - boxes()[index].selectionEnd;
  redraw();
  const heir = index < 0 ? null : (boxes()[index] ?? box);
  heir?.focus();
  if (!heir || heir.type === "checkbox") return;
  const caret = Math.max(heir.value.length - fromEnd, 0);
  heir.setSelectionRange(caret, caret);
}

/**
 * @param {"undo" | "redo"} from
 * @param {"undo" | "redo"} to
 */
function travel(from, to) {
  const earlier = steps[from].pop();
  if (!earlier) return;
  steps[to].push(state);
  state = earlier;
  lastChange.what = "";
  keepingCaret(() => {
    box.value = state.url;
    drawForm();
  });
  showSteps();
  refresh();
}

/**
 * @param {string} url
 * @param {number[]} trail
 * @param {string[]} keys
 */
function loadForm(url, trail, keys = state.keys.slice(0, trail.length)) {
  if (state.fields) {
    const off = state.rows.flatMap((row, index) => (row.on ? [] : [/** @type {[number, Row]} */ ([index, row])]));
    state.parked[JSON.stringify(state.keys)] = off;
  }
  Object.assign(state, { url, loaded: url, trail, keys, fields: null });
  if (box.value !== url) box.value = url;
  refresh();
}

/** @param {string} url */
function replaceLink(url) {
  remember("");
  loadForm(url, []);
}

/** @param {string[]} crumbs */
function drawTrail(crumbs) {
  const names = ["← Whole link", ...crumbs];
  const back = names.slice(0, -1).map((name, depth) => {
    const close = async () => {
      if (!(await applied())) return;
      loadForm(state.url, state.trail.slice(0, depth));
      fieldBoxes[0].focus();
    };
    return button(name, close, { look: "link" });
  });
  byId("build-trail").hidden = !crumbs.length;
  fill(byId("build-trail"), back, el("strong", "Editing inside ", crumbs.at(-1)));
}

/** @param {Py.EditorView} view */
function draw(view) {
  const rows = view.form?.rows;
  if (rows) {
    Object.assign(state, { fields: view.form?.fields, rows: [...rows] });
    const parked = state.parked[JSON.stringify(state.keys)] ?? [];
    for (const [index, row] of parked) state.rows.splice(index, 0, row);
    drawForm();
  }
  state.url = view.url;
  if (box.value !== view.url) box.value = view.url;
  isApplied = true;
  if (document.activeElement !== json) {
    json.value = view.json;
    fill(byId("build-json-notes"));
  }
  showRowFacts(rows ?? state.rows, view.row_facts);
  keepingFocus(byId("build"), () => {
    drawTrail(view.crumbs);
    fill(byId("build-output"), drawOutput(view, replaceLink));
  });
  const problem = view.problem && `A browser would not open this link. ${view.problem}`;
  fill(byId("build-notes"), view.signature && banner("warning", view.signature), problem && banner("warning", problem));
  if (view.url) announce(view.signature ?? problem ?? "The link is up to date.");
}

async function ask() {
  const { loaded: url, original, trail, fields, rows } = state;
  return python.call("edit_link", { url, original, trail, form: fields && { fields, rows } });
}

const refresh = live(byId("build-output"), ask, draw, (message) => {
  isApplied = false;
  fill(byId("build-notes"), banner("danger", `Not applied. ${message}`));
  announce(message);
});

/** While a change is refused, the link is not what the form shows, and must not be used. */
async function applied() {
  await refresh();
  if (!isApplied) toast("A change is not applied. Mend or undo it first.");
  return isApplied;
}

/** @type {import("./build-rows.js").RowActions} */
const rowActions = {
  remember,
  changed: () => refresh(),
  async open(row) {
    if (!(await applied())) return;
    const inLink = state.rows.filter((each) => each.on && (each.key || each.value || each.raw?.includes("=")));
    loadForm(state.url, [...state.trail, inLink.indexOf(row)], [...state.keys, row.key]);
    fieldBoxes[0].focus();
  },
};

const applyJson = live(
  byId("build-json-notes"),
  () => python.call("rows_from_json", { text: json.value, rows: state.rows }),
  (/** @type {Row[]} */ rows) => {
    remember("json");
    state.rows = rows;
    fill(byId("build-json-notes"));
    drawRows(state.rows, rowActions);
    refresh();
  },
  (message) => fill(byId("build-json-notes"), banner("danger", message)),
);

/** @param {InputEvent | Event} event */
function linkTyped(event) {
  if (event.type !== "input") return;
  remember("url");
  // Pasting over everything starts a new link, against which changes are then measured.
  const isNew = !state.url || !box.value || (event instanceof InputEvent && replacesAll);
  if (isNew) state = { ...blank(), original: box.value.length > 1 ? box.value : "" };
  loadForm(box.value, []);
}

function typedFields() {
  return Object.fromEntries(fieldBoxes.map((each) => [each.dataset.part, each.value]));
}

/** @param {HTMLInputElement} field */
function fieldTyped(field) {
  remember(field.dataset.part ?? "");
  state.fields = typedFields();
  refresh();
}

/** @param {(url: string) => unknown} use Gets the link once every change has reached it. */
function withLink(use) {
  return async () => {
    if (await applied()) use(state.url);
  };
}

export function startBuild() {
  onTyping(box, linkTyped);
  box.addEventListener("beforeinput", () => {
    replacesAll = box.selectionEnd - box.selectionStart === box.value.length;
  });
  for (const field of fieldBoxes) field.addEventListener("input", () => fieldTyped(field));
  json.addEventListener("input", applyJson);
  byId("build-add").addEventListener("click", () => {
    remember("");
    state.fields ??= typedFields();
    state.rows.push({ key: "", value: null, raw: null, on: true });
    drawRows(state.rows, rowActions);
    focusLastRow();
    refresh();
  });
  byId("build-undo").addEventListener("click", () => travel("undo", "redo"));
  byId("build-redo").addEventListener("click", () => travel("redo", "undo"));
  byId("build").addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || event.target === json) return;
    event.preventDefault();
    if (event.shiftKey || key === "y") travel("redo", "undo");
    else travel("undo", "redo");
  });
  byId("build-copy").addEventListener("click", withLink(copy));
  byId("build-crack").onclick = withLink((url) => openIn("crack", { url }));
  for (const control of byId("build").querySelectorAll("[data-snippet]")) {
    control.onclick = withLink((url) => copy(python.call("snippet", { url, language: control.dataset.snippet })));
  }
  views.set("build", {
    save: () => ({ url: state.url }),
    load({ url = "" }) {
      if (state.url) remember("");
      state = { ...blank(), original: String(url) };
      loadForm(String(url), []);
    },
  });
  drawForm();
}
