// The names that the user adds to the trackers, and those to keep.
import { byId } from "../dom.js";
import { formView, views } from "../tabs.js";

export const nameBoxes = { remove: byId("build-remove"), keep: byId("build-keep") };

/** @returns {Py.CleaningNames} */
export function cleaningNames() {
  return { remove: nameBoxes.remove.value, keep: nameBoxes.keep.value };
}

/** Every view that cleans can listen for "cleaning-names-changed". */
export function startNames() {
  const changed = () => dispatchEvent(new Event("cleaning-names-changed"));
  for (const box of Object.values(nameBoxes)) box.addEventListener("input", changed);
  views.set("cleaning-names", formView(nameBoxes, changed));
}
