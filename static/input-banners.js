// Banners about a view's input. They are seen only with that view, and end when its input changes.
import { showBanner } from "./feedback.js";
import { currentView, views } from "./tabs.js";

/**
 * @param {string} topic
 * @param {"note" | "warning"} tone
 * @param {import("./dom.js").Child | import("./dom.js").Child[]} message
 */
export function showInputBanner(topic, tone, message) {
  const view = currentView();
  const input = () => Object.values(views.get(view)?.save() ?? {});
  const [element, before] = [showBanner(topic, tone, message), input()];
  element.scrollIntoView({ block: "nearest" });
  addEventListener("view-changed", function check() {
    element.hidden = currentView() !== view;
    if (input().some((value, index) => value !== before[index])) element.remove();
    if (!element.isConnected) removeEventListener("view-changed", check);
  });
}
