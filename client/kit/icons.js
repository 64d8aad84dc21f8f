/** Line icons on a 24 unit grid. They are decoration: the control carries the name. */

import { h, svg } from "./dom.js";

const PATHS = {
  bot: "M5 9h14v10H5zM12 9V5h.01M9 13v2M15 13v2M2 13v2M22 13v2",
  chat: "M4 5h16v11H10l-4 4v-4H4z",
  close: "M6 6l12 12M18 6L6 18",
  eye: "M2 12q10-13 20 0q-10 13-20 0M12 10a2 2 0 1 0 .01 0",
  link: "M9 15l6-6M11 6l1-1a5 5 0 0 1 7 7l-1 1M13 18l-1 1a5 5 0 0 1-7-7l1-1",
  menu: "M4 6h16M4 12h16M4 18h16",
  people: "M9 5a3 3 0 1 0 .01 0M3 20a6 6 0 0 1 12 0M16 5a3 3 0 0 1 0 6M18 15q3 1 3 5",
};

/** @param {keyof typeof PATHS} name */
export function icon(name) {
  const props = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", props, svg("path", { d: PATHS[name] }));
}

/**
 * @param {keyof typeof PATHS} name
 * @param {string} label
 * @param {() => unknown} onclick
 */
export function iconButton(name, label, onclick) {
  const props = { type: "button", class: "button quiet", "aria-label": label, title: label };
  return h("button", { ...props, onclick }, icon(name));
}
