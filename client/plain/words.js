/** A game's data in words, with no knowledge of the game. */

import { hasText, t } from "../kit/i18n.js";

/** @import { Scene } from "../games/contract.js" */

/**
 * A view's `grid`, as `yourturn_engine.grid` declares it.
 * @typedef {{seat: number | null, kind: string | null, sign: string | null}} Piece
 * @typedef {object} Declared
 * @property {(string | null)[][]} squares
 * @property {Record<string, Piece>} pieces
 * @property {string[]} last
 * @property {boolean} checkered
 * @property {boolean} faces_seat
 */

// The shell shows these fields of every view itself.
const SHARED_FIELDS = ["turn", "winner", "out", "to_act", "finished", "teams", "places"];

/**
 * One of the game's own texts, if it has it.
 * @param {string} id
 * @param {string} name
 * @param {Record<string, string | number>} [values]
 */
export function textOf(id, name, values) {
  const key = `${id}.${name}`;
  return hasText(key) ? t(key, values) : undefined;
}

/**
 * The game's text `ID.word.NAME` if it has one, and otherwise the name with its spaces back.
 * @param {string} id
 * @param {string} name of a field, an action or an event
 */
function wordFor(id, name) {
  return textOf(id, `word.${name}`) ?? name.replaceAll("_", " ");
}

/**
 * @param {string} id
 * @param {string} name
 */
export function labelFor(id, name) {
  return wordFor(id, name).replace(/^./u, (letter) => letter.toUpperCase());
}

/**
 * @param {Scene} scene
 * @returns {Declared | undefined}
 */
export function gridOf({ view }) {
  return view.grid?.squares && view.grid.pieces ? view.grid : undefined;
}

/**
 * Those that neither the shell nor a grid shows.
 * @param {Scene} scene
 * @returns {[name: string, value: unknown][]}
 */
export function ownFields(scene) {
  const shown = gridOf(scene) ? [...SHARED_FIELDS, "grid"] : SHARED_FIELDS;
  return Object.entries(named(scene.view, scene)).filter(([name]) => !shown.includes(name));
}

/**
 * The same data, with the player's name in every field called `seat`.
 * @param {any} value
 * @param {Pick<Scene, "name">} scene
 * @returns {any}
 */
function named(value, scene) {
  if (Array.isArray(value)) return value.map((item) => named(item, scene));
  if (!value || typeof value !== "object") return value;
  const fields = Object.entries(value).map(([name, item]) => [
    name,
    name === "seat" && typeof item === "number" ? scene.name(item) : named(item, scene),
  ]);
  return Object.fromEntries(fields);
}

/**
 * @param {string} id
 * @param {unknown} value
 * @returns {string}
 */
export function inWords(id, value) {
  if (value === null || value === undefined) return "–";
  if (typeof value === "boolean") return value ? t("plain.yes") : t("plain.no");
  if (typeof value !== "object") return String(value);
  const nested = (/** @type {unknown} */ item) =>
    item && typeof item === "object" ? `(${inWords(id, item)})` : inWords(id, item);
  const items = Array.isArray(value)
    ? value.map(nested)
    : Object.entries(value).map(([name, item]) => `${wordFor(id, name)} ${nested(item)}`);
  return items.join(", ") || "–";
}

/**
 * An action or an event, as in "Drop: column 3".
 * @param {string} id
 * @param {object} deed
 * @param {Pick<Scene, "name">} scene
 */
export function deedInWords(id, deed, scene) {
  const { type, ...fields } = named(deed, scene);
  const given = Object.entries(fields).filter(([, value]) => value !== null);
  const label = labelFor(id, String(type));
  return given.length > 0 ? `${label}: ${inWords(id, Object.fromEntries(given))}` : label;
}

/**
 * As in "Ana king".
 * @param {string} id
 * @param {Piece} piece
 * @param {Scene} scene
 */
export function pieceInWords(id, { seat, kind, sign }, { name }) {
  const words = [seat !== null && name(seat), kind && wordFor(id, kind), sign];
  return words.filter(Boolean).join(" ") || t("plain.piece");
}

/** @param {Declared} grid */
export function lastMoveIn({ last }) {
  return last.length ? [t("plain.last_move", { squares: last.join(", ") })] : [];
}

/**
 * The last move, and where each player's pieces of each kind stand.
 * @param {string} id
 * @param {Scene} scene
 */
export function aboutGrid(id, scene) {
  const grid = gridOf(scene);
  if (!grid) return [];
  /** @type {Map<string, string[]>} */
  const squares = new Map();
  for (const [square, piece] of Object.entries(grid.pieces)) {
    const words = pieceInWords(id, piece, scene);
    squares.set(words, [...(squares.get(words) ?? []), square]);
  }
  const lines = [...squares].map(([piece, names]) => `${piece}: ${names.join(", ")}.`);
  return [...lastMoveIn(grid), ...lines];
}
