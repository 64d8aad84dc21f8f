/** A passing remark, shown and read out. */

import { announce, topLayer } from "./announce.js";
import { h } from "./dom.js";

const bubble = h("p", { class: "toast", "aria-hidden": "true" });
let timer = 0;

/** @param {string} text */
export function toast(text) {
  bubble.textContent = text;
  topLayer().append(bubble);
  announce(text);
  clearTimeout(timer);
  timer = setTimeout(() => bubble.remove(), Math.min(2500 + text.length * 50, 9000));
}
