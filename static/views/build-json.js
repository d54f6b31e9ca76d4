// The query as JSON, in Build.
import { banner, button, byId, fill, setText } from "../dom.js";
import { remember, state } from "./build-state.js";

export const jsonBox = byId("build-json");
// The box follows the link even though it has the focus.
let mustFollow = false;

/**
 * @param {Py.EditorView} view
 * @param {() => void} changed
 */
export function drawJson({ json, json_problem }, changed) {
  const discard = () => {
    remember();
    state.json = null;
    setText(jsonBox, json);
    jsonBox.focus();
    changed();
  };
  state.isJsonInvalid = json_problem !== null;
  if (!state.isJsonInvalid) state.json = null;
  // JSON that is being typed, or cannot be applied, is the user's own.
  if (state.json !== null || document.activeElement !== jsonBox || mustFollow) setText(jsonBox, state.json ?? json);
  mustFollow = false;
  fill(byId("build-json-notes"), json_problem && banner("danger", json_problem, button("Discard", discard)));
}

/** After the state has been replaced as a whole. */
export function showJsonOfState() {
  mustFollow = state.json === null;
  setText(jsonBox, state.json ?? jsonBox.value);
}

/** @param {() => void} changed */
export function startJson(changed) {
  jsonBox.addEventListener("input", () => {
    remember("json");
    if (state.isLoaded) state.rowsBeforeJson ??= state.form.rows;
    Object.assign(state, { json: jsonBox.value, isJsonInvalid: false });
    changed();
  });
}
