// The Build view: a link and a form that follow one another.
import { banner, button, byId, el, fill, keepingFocus, setText } from "../dom.js";
import { python } from "../engines.js";
import { announce, copy, toast } from "../feedback.js";
import { live, onTyping } from "../live.js";
import { openIn, views } from "../tabs.js";
import { drawJson, jsonBox, showJsonOfState, startJson } from "./build-json.js";
import { cleaningNames, startNames } from "./build-names.js";
import { drawCleaning, drawOutput, drawRefusal, warningsOf } from "./build-output.js";
import { RowList } from "./build-rows.js";
import {
  closeWithValue,
  emptyState,
  openValue,
  outerDraft,
  remember,
  setDraft,
  state,
  takeLoaded,
  takeStep,
  unload,
} from "./build-state.js";
import { savedTable, startTable } from "./build-table.js";
import { keepingCaret, listenForUndo } from "./build-undo.js";

const box = byId("build-url");
/** @type {HTMLInputElement[]} */
const fieldBoxes = Array.from(document.querySelectorAll("[data-part]"));
let replacesAll = false;
/** @type {Py.EditorView | null} Null while the link is not what the form shows. */
let current = null;

/** @type {import("./build-rows.js").RowActions} */
const rowActions = {
  remember(what) {
    remember(what);
    state.rowsBeforeJson = null;
  },
  changed: formChanged,
  async open(row, position) {
    const depth = state.opened.length;
    // A second click may have waited for the same answer as the first.
    const found = (await applied()) && depth === state.opened.length && position();
    if (typeof found !== "number") return;
    openValue(row, found);
    reload();
    fieldBoxes[0].focus();
  },
  async reread(row, charset) {
    if (!(await applied())) return drawForm();
    remember();
    row.charset = charset;
    unload(state.url, state.opened.length);
    reload();
  },
};
const queryRows = new RowList("build-rows", "build-add", { row: "parameter", key: "Key", value: "Value" }, rowActions);
const fragmentRows = new RowList(
  "build-fragment-rows",
  "build-add-fragment",
  { row: "fragment parameter", key: "Fragment key", value: "Fragment value" },
  rowActions,
);

/** @param {boolean} isShown */
function showFragmentRows(isShown) {
  byId("build-fragment").hidden = !isShown;
  byId("build-start-fragment").hidden = isShown;
}

/** @param {Py.EditorView} [view] */
function drawForm(view) {
  for (const field of fieldBoxes) setText(field, state.form.fields[field.dataset.part ?? ""] ?? "");
  queryRows.draw(state.form.rows, view?.row_facts);
  fragmentRows.draw(state.form.fragment_rows, view?.fragment_row_facts);
  showFragmentRows(state.form.fragment_rows.length > 0);
}

/** After the state has let go of its form. What is shown of it stays until the new one is there. */
function reload() {
  setText(box, state.url);
  if (state.earlier || state.opened.length) {
    queryRows.disable(state.form.rows);
    fragmentRows.disable(state.form.fragment_rows);
  } else drawForm();
  refresh();
}

/** @param {string} url */
function replaceLink(url) {
  remember();
  state.original ||= state.loaded;
  unload(url, 0);
  reload();
}

/**
 * @param {string} url Changes are measured against it from now on.
 * @param {string | null} draft
 */
function startAnew(url, draft = outerDraft()) {
  Object.assign(state, emptyState(), { url, loaded: url, original: url });
  setDraft(draft);
  reload();
}

/** @param {string[]} crumbs */
function drawTrail(crumbs) {
  const names = ["← Whole link", ...crumbs];
  const back = names.slice(0, -1).map((name, depth) => {
    const close = async () => {
      if (!(await applied())) return;
      unload(state.url, depth);
      reload();
      fieldBoxes[0].focus();
    };
    return button(name, close, { look: "link" });
  });
  byId("build-trail").hidden = !crumbs.length;
  fill(byId("build-trail"), back, el("strong", "Editing inside ", crumbs.at(-1)));
}

/** @param {Py.EditorView} view */
function draw(view) {
  Object.assign(state, { url: view.url, signed: view.signed });
  if (view.form && !state.isLoaded) {
    const isTypedAhead = takeLoaded(view.form);
    keepingCaret(() => drawForm(view));
    if (isTypedAhead) return formChanged();
  } else if (view.form) {
    state.form = view.form;
    drawForm(view);
  } else {
    queryRows.showFacts(view.row_facts);
    fragmentRows.showFacts(view.fragment_row_facts);
  }
  current = view.refusal ? null : view;
  setText(box, view.url);
  for (const field of fieldBoxes) {
    field.setAttribute("aria-invalid", String(view.refusal?.fields.includes(field.dataset.part ?? "") ?? false));
  }
  byId("build-escapes").hidden = !view.shows_escapes;
  const warnings = warningsOf(view);
  // While the JSON is being typed, a banner up there would come and go, and move the box.
  if (view.json_problem && document.activeElement !== jsonBox)
    warnings.push("The JSON is not valid, and is not in the link.");
  keepingFocus(byId("build"), () => {
    drawJson(view, refresh);
    drawTrail(view.crumbs);
    fill(
      byId("build-notes"),
      warnings.map((warning) => banner("warning", warning)),
    );
    fill(byId("build-refusal"), view.refusal && drawRefusal(view.refusal, useTyped, useParts));
    fill(byId("build-output"), drawOutput(view, replaceLink));
    fill(byId("build-cleaning"), drawCleaning(view, cleaningActions));
  });
  if (view.url || view.refusal) announce(view.refusal?.message ?? warnings[0] ?? "The link is up to date.");
}

/** @param {string} url Pasted into a field. Inside an opened value, it takes that value's place. */
function useTyped(url) {
  remember();
  if (state.opened.length) {
    closeWithValue(url);
    drawForm();
    refresh();
  } else startAnew(url);
  box.focus();
}

/** @param {Record<string, string>} fields */
function useParts(fields) {
  remember();
  Object.assign(state.form.fields, fields);
  drawForm();
  fieldBoxes.find((field) => field.dataset.part === "host")?.focus();
  formChanged();
}

function ask() {
  const { loaded, original, signed, form, isLoaded, earlier, opened, isKeystroke } = state;
  return python.call("edit_link", {
    url: loaded,
    original,
    trail: opened.map(({ position }) => position),
    form: isLoaded ? form : null,
    earlier,
    json: state.json,
    rows_before_json: state.json === null ? null : state.rowsBeforeJson,
    signed,
    is_keystroke: isKeystroke,
    names: cleaningNames(),
  });
}

const refresh = live(byId("build-output"), ask, draw, (message) => {
  current = null;
  if (!state.isLoaded && state.opened.length) {
    // The value could not be opened, and the rows around it must not stay locked.
    toast(message);
    unload(state.url, state.opened.length - 1);
    return reload();
  }
  fill(byId("build-refusal"), banner("danger", `Not applied. ${message}`));
  announce(message);
});

function formChanged() {
  // A link that was typed by hand is finished once its parts are edited.
  state.original ||= state.loaded;
  refresh();
}

/** While a change is refused, the link is not what the form shows, and must not be used. */
async function applied() {
  state.isKeystroke = false;
  await refresh();
  if (!current) toast("A change is not applied. Mend or undo it first.");
  return current;
}

/** @param {(view: Py.EditorView) => unknown} use Gets the link once every change has reached it. */
function withLink(use) {
  return async () => {
    const view = await applied();
    if (view) use(view);
  };
}

/** After the state has been replaced as a whole. */
function showState() {
  keepingCaret(() => {
    setText(box, state.url);
    showJsonOfState();
    drawForm();
  });
  refresh();
}

/** @param {Event} event */
function linkTyped(event) {
  if (event.type !== "input") return;
  remember("url");
  if (!state.url && !state.isLoaded) {
    // What was typed ahead of the first link is kept.
    state.original = state.isKeystroke ? "" : box.value;
    unload(box.value, 0);
    reload();
  } else if (!state.url || !box.value || (event instanceof InputEvent && replacesAll)) {
    // Pasting over everything starts a new link.
    const { isKeystroke } = state;
    startAnew(box.value);
    Object.assign(state, { isKeystroke }, isKeystroke && { original: "" });
  } else {
    unload(box.value, 0);
    reload();
  }
}

/** @param {HTMLInputElement} field */
function fieldTyped(field) {
  const part = field.dataset.part ?? "";
  remember(part);
  state.form.fields[part] = field.value;
  formChanged();
}

/** @param {InputEvent} event */
function noteKindOfInput({ target, inputType, data }) {
  const { selectionStart, selectionEnd, value } = /** @type {HTMLInputElement} */ (target);
  const selected = (selectionEnd ?? 0) - (selectionStart ?? 0);
  replacesAll = selected === value.length;
  state.isKeystroke = inputType.startsWith("delete") ? selected === 0 : data?.length === 1;
}

/** @param {Py.EditorView} view */
function clean({ url, clean }) {
  if (clean.url !== url) replaceLink(clean.url);
  else if (clean.unwrapped) toast("A wrapper is not changed. Use “Unwrap and clean”.");
  else if (clean.nested) toast("The trackers are in nested links. Use “Clean nested links too”.");
  else toast(clean.notes.length ? "Nothing was removed." : "There is nothing to remove.");
}

const cleaningActions = {
  cleanNested: withLink(({ clean }) => clean.nested && replaceLink(clean.nested.url)),
  unwrap: withLink(({ clean }) => {
    if (!clean.unwrapped) return;
    remember();
    startAnew(clean.unwrapped.url);
  }),
};

export function startBuild() {
  byId("build").addEventListener("beforeinput", noteKindOfInput);
  onTyping(box, linkTyped);
  for (const field of fieldBoxes) field.addEventListener("input", () => fieldTyped(field));
  startJson(formChanged);
  for (const list of [queryRows, fragmentRows]) list.adder.addEventListener("click", () => list.add());
  byId("build-start-fragment").addEventListener("click", () => {
    showFragmentRows(true);
    fragmentRows.add();
  });
  listenForUndo((direction) => takeStep(direction) && showState());
  startNames();
  startTable();
  addEventListener("cleaning-names-changed", () => state.url && refresh());
  byId("build-clean").onclick = withLink(clean);
  byId("build-copy").onclick = withLink(({ url }) => copy(url));
  byId("build-crack").onclick = withLink(({ url }) => openIn("crack", { url }));
  for (const control of byId("build").querySelectorAll("[data-snippet]")) {
    control.onclick = withLink(({ url }) => copy(python.call("snippet", { url, language: control.dataset.snippet })));
  }
  views.set("build", {
    save: () => ({ url: state.url }),
    load({ url = "" }) {
      if (state.url) remember();
      startAnew(String(url), null);
    },
    savePrivate: () => ({ ...state, table: savedTable.save() }),
    loadPrivate({ table, ...saved } = {}) {
      savedTable.load(table);
      Object.assign(state, emptyState(), saved);
      showState();
    },
  });
  drawForm();
  fill(byId("build-cleaning"), drawCleaning(null, cleaningActions));
}
