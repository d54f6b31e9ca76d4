// The browser's Back and Forward within the page. An entry of the browser's history holds only a number; what it stands
// for stays in this page's memory, and is gone with it.

/**
 * @typedef {object} Entry
 * @property {number} number One more than that of the entry before it.
 * @property {string} view
 * @property {any} place What that view showed. Null leaves the view as it is.
 */

/** @type {Map<number, Entry>} */
const entries = new Map();
/** @type {Entry | undefined} */
let current;

/**
 * @param {number} number
 * @param {string} view
 */
function addEntry(number, view) {
  current = { number, view, place: null };
  entries.set(number, current);
  return current;
}

/**
 * Called before something is opened. Gives the entry that Back returns to.
 * @param {string} view
 * @param {any} place
 * @param {string} nextView
 */
export function pushEntry(view, place, nextView = view) {
  // Entries outlive a reload, so each load counts on from a number of its own.
  const left = Object.assign(current ?? addEntry(Date.now(), view), { view, place });
  history.replaceState(left.number, "");
  history.pushState(addEntry(left.number + 1, nextView).number, "");
  return left;
}

/**
 * Called before a control of the page closes what was opened, so that the history follows.
 * @param {Entry | undefined} entry
 * @param {any} place What is shown now, for Forward.
 */
export function rewindTo(entry, place) {
  if (!entry || !current || entries.get(entry.number) !== entry) return;
  const steps = current.number - entry.number;
  // A gap in the numbers is a navigation that the page did not make.
  if (steps <= 0 || steps >= entries.size) return;
  Object.assign(current, { view: entry.view, place });
  current = entry;
  history.go(-steps);
}

/**
 * @param {(view: string) => any} placeOf
 * @param {(entry: Entry) => void} show
 */
export function followHistory(placeOf, show) {
  addEventListener("popstate", ({ state }) => {
    if (state === current?.number) return;
    if (current) current.place = placeOf(current.view);
    current = entries.get(state);
    if (current) show(current);
  });
}
