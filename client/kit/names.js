/** Names in boxes that may be too narrow for them. */

import { h } from "./dom.js";

// Names that start alike for this many letters could be cut short to the same.
const ALIKE = 4;
// Up to this many shared letters are kept with the end, so that it can be recognised.
const LEAD_IN = 2;

/** @param {string} name */
function lettersOf(name) {
  return [...(name.match(/\P{M}\p{M}*/gu) ?? [])];
}

/**
 * A name that is cut short at its end, unless another starts the same way. Then its start gives
 * way first, so that Alexandra and Alexander become "Al…ra" and "Al…er".
 * @param {string} name
 * @param {string[]} names everyone's, with or without this one
 */
export function distinctName(name, names) {
  const spans = splitName(name, names)?.map((part) => h("span", {}, part));
  return h("bdi", { class: "cut-name", "data-split": Boolean(spans) }, ...(spans ?? [name]));
}

/**
 * The start that it shares with another name, and the rest. Null if it starts unlike any.
 * @param {string} name
 * @param {string[]} names
 */
export function splitName(name, names) {
  const letters = lettersOf(name);
  const start = name.slice(0, ALIKE);
  const others = names.filter((other) => other !== name && other.startsWith(start)).map(lettersOf);
  const shared = others.map((other) => letters.findIndex((letter, at) => letter !== other[at]));
  const differsAt = Math.max(0, ...shared);
  if (differsAt < ALIKE) return null;
  const wordAt = letters.lastIndexOf(" ", differsAt - 1) + 1;
  const nearWord = differsAt - wordAt <= LEAD_IN;
  const split = nearWord ? wordAt : Math.min(differsAt, letters.length - LEAD_IN);
  return [letters.slice(0, split).join(""), letters.slice(split).join("")];
}
