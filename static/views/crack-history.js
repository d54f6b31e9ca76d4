// The browser's Back and Forward along Crack's trail. An entry of the history holds only a number; what it stands for
// stays in this page's memory, and is gone with it.

/**
 * @template T
 * @param {() => T} save What is shown now.
 * @param {(shown: T) => void} load
 */
export function memoryHistory(save, load) {
  /** @type {Map<number, T>} */
  const remembered = new Map();
  // Entries outlive a reload, so each load counts on from a number of its own.
  let last = Date.now();
  /** @type {number | null} */
  let current = null;

  addEventListener("popstate", ({ state }) => {
    if (state === current) return;
    if (current !== null) remembered.set(current, save());
    const shown = remembered.get(state);
    current = shown ? state : null;
    if (shown) load(shown);
  });

  return {
    /** Leave what is shown for a new entry. Gives the number by which to return. */
    forward() {
      const left = current ?? ++last;
      if (current === null) history.replaceState(left, "");
      remembered.set(left, save());
      current = ++last;
      history.pushState(current, "");
      return left;
    },
    /**
     * @param {number} entry
     * @param {number} steps How far back it lies.
     */
    back(entry, steps) {
      if (current !== null) remembered.set(current, save());
      const shown = remembered.get(entry);
      if (!shown) return;
      current = entry;
      load(shown);
      history.go(-steps);
    },
  };
}
