/** A game's options as a form holds them: read from their JSON Schema, typed, and read back. */

import { hasText, t } from "../../kit/i18n.js";
import { Refusal } from "../../net/api.js";

/** @typedef {Record<string, any>} Schema */
/** @typedef {"choice" | "switch" | "number" | "pairs" | "text"} Kind */
/** @typedef {{ name: string, key: string, label: string, kind: Kind, schema: Schema }} Option */
/** @typedef {Record<string, any>} Draft what each control holds, by its option's name */
/** @typedef {{ id: number, from: string, to: string, copied?: boolean }} Row */

let rowsMade = 0;

/**
 * @param {string} key
 * @param {string} fallback
 */
export function textOr(key, fallback) {
  return hasText(key) ? t(key) : fallback;
}

/**
 * @param {import("../../protocol.js").GameInfo} game
 * @returns {Option[]}
 */
export function optionsOf(game) {
  return Object.entries(game.options.properties ?? {}).map(([name, property]) => {
    const schema = resolve(property, game.options);
    const key = `${game.id}.option.${name}`;
    return { name, key, label: textOr(key, schema.title ?? name), kind: kindOf(schema), schema };
  });
}

/**
 * Looks through a reference, and through "this or null".
 * @param {Schema} schema
 * @param {Schema} root
 * @returns {Schema}
 */
function resolve({ $ref, anyOf, ...rest }, root) {
  /** @type {Schema[]} */
  const kinds = $ref ? [root.$defs[$ref.split("/").pop()]] : (anyOf ?? []);
  const kind = kinds.find(({ type }) => type !== "null");
  return kind ? { ...resolve(kind, root), ...rest } : rest;
}

/**
 * @param {Schema} schema
 * @returns {Kind}
 */
function kindOf(schema) {
  if (schema.enum) return "choice";
  if (schema.type === "boolean") return "switch";
  if (schema.type === "integer") return "number";
  const hasNumberKeys = Object.keys(schema.default ?? {}).every((key) => /^-?\d+$/.test(key));
  return schema.additionalProperties?.type === "integer" && hasNumberKeys ? "pairs" : "text";
}

/**
 * @param {Option[]} options
 * @param {Record<string, any>} values what is left out starts from its default
 * @returns {Draft}
 */
export function draftOf(options, values) {
  return Object.fromEntries(
    options.map(({ name, kind, schema }) => {
      const value = values[name] ?? schema.default ?? null;
      if (kind === "choice") return [name, value ?? schema.enum[0]];
      if (kind === "switch") return [name, Boolean(value)];
      if (kind === "pairs") return [name, value && rowsOf(value)];
      const isText = value === null || schema.type === "string";
      return [name, isText ? (value ?? "") : JSON.stringify(value)];
    }),
  );
}

/**
 * @param {Record<string, number | string>} pairs
 * @param {boolean} [copied] from the set that another option chooses, and not yet touched
 * @returns {Row[]}
 */
export function rowsOf(pairs, copied) {
  return Object.entries(pairs).map(([from, to]) => ({ id: rowsMade++, from, to: `${to}`, copied }));
}

/**
 * Throws a `Refusal` whose details name the option, for what cannot be sent.
 * @param {Option[]} options
 * @param {Draft} draft
 */
export function valuesOf(options, draft) {
  return Object.fromEntries(options.map((one) => [one.name, readOption(one, draft[one.name])]));
}

/**
 * @param {Option} option
 * @param {any} held
 */
function readOption(option, held) {
  const { kind, schema } = option;
  if (kind === "choice" || kind === "switch") return held;
  if (kind === "pairs") return held && readPairs(option, held);
  if (!held.trim()) return schema.default;
  if (kind === "number") return readNumber(option, held);
  try {
    return schema.type === "string" ? held.trim() : JSON.parse(held);
  } catch {
    // The server judges it.
    return held;
  }
}

/**
 * @param {Option} option
 * @param {string} typed
 */
function readNumber({ name, label, schema: { minimum: min, maximum: max } }, typed) {
  const number = wholeNumber(typed);
  if (number === null)
    throw new Refusal({ reason: "whole_number", details: { option: name, label } });
  const hasRange = min !== undefined && max !== undefined;
  if (!hasRange || (number >= min && number <= max)) return number;
  throw new Refusal({ reason: "option_range", details: { option: name, min, max } });
}

/**
 * @param {Option} option
 * @param {Row[]} rows
 */
function readPairs({ label }, rows) {
  /** @type {Record<number, number>} */
  const pairs = {};
  for (const row of rows.filter(({ from, to }) => (from + to).trim())) {
    const [number, to] = [wholeNumber(row.from), wholeNumber(row.to)];
    const details = { label, row: row.id, number: number ?? "" };
    if (number === null || to === null) throw new Refusal({ reason: "whole_number", details });
    if (number in pairs) throw new Refusal({ reason: "repeated", details });
    pairs[number] = to;
  }
  return pairs;
}

/** @param {string} typed */
export function wholeNumber(typed) {
  // Arabic, Persian and Devanagari digits each run from a code point that ends in 0 or 6.
  const digits = typed
    .normalize("NFKC")
    .replace(/[٠-٩۰-۹]/g, (digit) => String(digit.charCodeAt(0) % 16))
    .replace(/[०-९]/g, (digit) => String((digit.charCodeAt(0) % 16) - 6))
    .trim();
  return /^-?\d{1,9}$/.test(digits) ? Number(digits) : null;
}

/**
 * Whether a draft says the same as these values.
 * @param {Option[]} options
 * @param {Draft} draft
 * @param {Record<string, unknown>} values
 */
export function holds(options, draft, values) {
  try {
    const [one, other] = [draft, draftOf(options, values)].map((each) => valuesOf(options, each));
    return JSON.stringify(one) === JSON.stringify(other);
  } catch {
    return false;
  }
}

/**
 * The draft once one control has changed, with the others that must follow it.
 * @param {Option[]} options
 * @param {Draft} draft
 * @param {Option} changed
 * @param {unknown} held
 * @returns {Draft}
 */
export function withChange(options, draft, changed, held) {
  const next = { ...draft, [changed.name]: held };
  for (const { name, schema } of options) {
    if (held === true && changed.schema.needs?.includes(name)) next[name] = true;
    if (held === false && schema.needs?.includes(changed.name)) next[name] = false;
    if (schema.starts_from?.option !== changed.name) continue;
    /** @type {Row[]} */
    const rows = draft[name] ?? [];
    // Rows that were added to a set go along to the new one. A set of one's own is replaced whole.
    const isAddedTo = rows.some(({ copied }) => copied);
    const set = rowsOf(schema.starts_from.values[String(held)] ?? {}, true);
    next[name] = isAddedTo ? [...set, ...rows.filter(({ copied }) => !copied)] : null;
  }
  return next;
}

/**
 * An option of which something that was typed or saved would be lost.
 * @param {Option[]} options
 * @param {Draft} draft
 * @param {Draft} next
 */
export function lostBy(options, draft, next) {
  return options.find(({ name, kind, schema }) => {
    if (kind === "text")
      return draft[name] !== next[name] && draft[name] !== (schema.default ?? "");
    /** @type {Row[]} */
    const own = kind === "pairs" ? (draft[name] ?? []) : [];
    return own.some((row) => !row.copied && row.from && !next[name]?.includes(row));
  });
}
