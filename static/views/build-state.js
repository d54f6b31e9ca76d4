// What the Build view holds, and its steps back and forth.
import { byId } from "../dom.js";

const UNDO_STEPS = 100;
const PAUSE_MS = 1000;

/** @returns {Py.EditorForm} */
const emptyForm = () => ({ fields: {}, rows: [], fragment_rows: [], draft: null });

export const emptyState = () => ({
  // The link in the box, the one that the form was loaded from, and the one that changes are measured against.
  url: "",
  loaded: "",
  original: "",
  // The link that signatures are checked against. Python moves it on when a signed link comes in.
  signed: "",
  isKeystroke: false,
  /** Until it is loaded, it holds only what was typed ahead, which is then laid over the link's own form. */
  form: emptyForm(),
  isLoaded: false,
  /** @type {Py.EditorForm | null} The form before this load, which knows the rows that are switched off. */
  earlier: null,
  /** @type {{ form: Py.EditorForm, row: Py.EditorRow, position: number, loaded: string, draft: string | null }[]} Outermost first. */
  opened: [],
  /** @type {string | null} Typed as JSON, and not yet in the rows. */
  json: null,
  isJsonInvalid: false,
  /** @type {Py.EditorRow[] | null} The rows as they were before the JSON was edited. */
  rowsBeforeJson: null,
});

export const state = emptyState();
/** @type {{ undo: (typeof state)[], redo: (typeof state)[] }} */
const steps = { undo: [], redo: [] };
let lastChange = { what: "", time: 0 };

function showSteps() {
  byId("build-undo").disabled = !steps.undo.length;
  byId("build-redo").disabled = !steps.redo.length;
}

/**
 * Called before a change.
 * @param {string} what Typing on in the same place is one step.
 */
export function remember(what = "") {
  const goesOn = what && what === lastChange.what && performance.now() - lastChange.time < PAUSE_MS;
  lastChange = { what, time: performance.now() };
  if (!goesOn) steps.undo = [...steps.undo.slice(1 - UNDO_STEPS), structuredClone(state)];
  steps.redo = [];
  showSteps();
}

/**
 * @param {"undo" | "redo"} direction
 * @returns {boolean} Whether there was a step to take.
 */
export function takeStep(direction) {
  const other = steps[direction].pop();
  if (!other) return false;
  steps[direction === "undo" ? "redo" : "undo"].push({ ...state });
  Object.assign(state, other);
  lastChange.what = "";
  showSteps();
  return true;
}

/** The unfinished JSON of the form that is shown. */
function shownDraft() {
  return state.isJsonInvalid ? state.json : null;
}

/** The unfinished JSON of the whole link. */
export function outerDraft() {
  return state.opened.length ? state.opened[0].draft : shownDraft();
}

/** @param {string | null} draft Belongs to the form that is shown from now on. */
export function setDraft(draft) {
  Object.assign(state, { json: draft, isJsonInvalid: draft !== null, rowsBeforeJson: null });
}

/**
 * The form is to be loaded anew, from this link and with so many of the opened values still open.
 * @param {string} url
 * @param {number} depth
 */
export function unload(url, depth) {
  Object.assign(state, { url, loaded: url });
  // What was typed ahead still waits for the same form.
  if (!state.isLoaded && depth === state.opened.length) return;
  let earlier = state.isLoaded ? state.form : state.earlier;
  let draft = shownDraft();
  for (const outer of state.opened.splice(depth).reverse()) {
    outer.row.inside = earlier && { ...earlier, draft };
    ({ form: earlier, draft } = outer);
  }
  Object.assign(state, { form: emptyForm(), isLoaded: false, earlier });
  setDraft(draft);
}

/**
 * @param {Py.EditorRow} row
 * @param {number} position
 */
export function openValue(row, position) {
  state.opened.push({ form: state.form, row, position, loaded: state.loaded, draft: shownDraft() });
  unload(state.url, state.opened.length);
  state.earlier = row.inside;
  setDraft(row.inside?.draft ?? null);
}

/** @param {string} value Takes the place of the innermost value that is open. */
export function closeWithValue(value) {
  const [{ form, row, loaded, draft }] = state.opened.splice(-1);
  Object.assign(row, { value, inside: null });
  Object.assign(state, { form, loaded });
  setDraft(draft);
}

/**
 * @param {Py.EditorForm} form
 * @returns {boolean} Whether anything was typed ahead.
 */
export function takeLoaded(form) {
  const { fields, rows, fragment_rows } = state.form;
  state.form = {
    ...form,
    fields: { ...form.fields, ...fields },
    rows: [...form.rows, ...rows],
    fragment_rows: [...form.fragment_rows, ...fragment_rows],
  };
  Object.assign(state, { isLoaded: true, earlier: null });
  return Object.keys(fields).length + rows.length + fragment_rows.length > 0 || state.json !== null;
}
