// The tabs, and the state that each view can give and take back.
import { byId } from "./dom.js";
import { followHistory, pushEntry } from "./history.js";

/**
 * @typedef {object} View
 * @property {() => Record<string, any>} save
 * @property {(fields: Record<string, any>) => unknown} load
 * @property {() => any} [savePrivate] What outlasts an update besides, and is never part of a share link.
 * @property {(saved: any) => void} [loadPrivate]
 * @property {() => any} [place] What the browser's Back and Forward return to.
 * @property {(place: any) => unknown} [returnTo]
 * @property {() => void} [shown]
 */

/** @type {Map<string, View>} */
export const views = new Map();
/** @type {HTMLElement[]} */
const tabs = Array.from(document.querySelectorAll("[role=tab]"));

/** @param {HTMLElement | undefined} tab */
function nameOf(tab) {
  return tab?.getAttribute("aria-controls") ?? "crack";
}

export function currentView() {
  return nameOf(tabs.find((tab) => tab.getAttribute("aria-selected") === "true"));
}

/** @param {string} name */
export function showView(name) {
  for (const tab of tabs) {
    const selected = nameOf(tab) === name;
    tab.setAttribute("aria-selected", String(selected));
    tab.tabIndex = selected ? 0 : -1;
    byId(nameOf(tab)).hidden = !selected;
  }
  views.get(name)?.shown?.();
  dispatchEvent(new Event("view-changed"));
}

/**
 * @param {string} name
 * @param {Record<string, any>} fields
 */
export function loadView(name, fields) {
  const loading = views.get(name)?.load(fields);
  showView(name);
  byId(`tab-${name}`).focus();
  scrollTo(0, 0);
  return loading;
}

/**
 * Hands something on to a view. The browser's Back returns to the view that it came from.
 * @param {string} name
 * @param {Record<string, any>} fields
 */
export function openIn(name, fields) {
  if (name !== currentView()) pushEntry(currentView(), null, name);
  loadView(name, fields);
}

/**
 * A view whose whole state is the values of some controls.
 * @param {Record<string, HTMLInputElement>} controls
 * @param {() => unknown} changed
 * @returns {View}
 */
export function formView(controls, changed) {
  const entries = Object.entries(controls);
  return {
    save: () =>
      Object.fromEntries(entries.map(([name, box]) => [name, box.type === "checkbox" ? box.checked : box.value])),
    load(fields) {
      for (const [name, box] of entries) {
        if (box.type === "checkbox") box.checked = fields[name] === true;
        else box.value = String(fields[name] ?? "");
      }
      changed();
    },
  };
}

export function startTabs() {
  followHistory(
    (view) => views.get(view)?.place?.(),
    ({ view, place }) => {
      showView(view);
      if (place) views.get(view)?.returnTo?.(place);
    },
  );
  tabs.forEach((tab, index) => {
    tab.addEventListener("click", () => showView(nameOf(tab)));
    tab.addEventListener("keydown", (event) => {
      const target = { ArrowRight: index + 1, ArrowLeft: index - 1, Home: 0, End: -1 }[event.key];
      if (target === undefined) return;
      event.preventDefault();
      const next = tabs.at(target % tabs.length);
      showView(nameOf(next));
      next?.focus();
    });
  });
}
