/** The reader's language. Each part of the page keeps its strings in `texts/<language>.json`. */

import { urlOf } from "./assets.js";
import { recall, remember } from "./storage.js";

/** @type {Record<string, string>} */
export const LANGUAGES = {
  en: "English",
  es: "Español",
  pt: "Português",
  hi: "हिन्दी",
  ar: "العربية",
};

const wishes = [recall("language", ""), ...navigator.languages];
export const language =
  wishes.map((tag) => tag.toLowerCase().split("-")[0]).find((tag) => tag in LANGUAGES) ?? "en";
export const direction = language === "ar" ? "rtl" : "ltr";

/** A string, or one for each plural category, chosen by the value `count`. */
/** @typedef {string | Record<string, string>} Text */
/** @type {Map<string, Text>} */
const texts = new Map();
/** @type {Set<string>} */
const loaded = new Set();
const plurals = new Intl.PluralRules(language);

/** @param {string} folder relative to the client folder, as in `games/uno` */
export async function loadTexts(folder) {
  if (loaded.has(folder)) return;
  const response = await fetch(urlOf(`static/${folder}/texts/${language}.json`));
  if (!response.ok) throw new Error(`Could not load the texts of ${folder}`);
  for (const [key, text] of Object.entries(await response.json())) texts.set(key, text);
  loaded.add(folder);
}

/** @param {string} key */
export function hasText(key) {
  return texts.has(key);
}

/**
 * @param {string} key
 * @param {Record<string, string | number>} [values] for the `{placeholders}` in the text
 */
export function t(key, values = {}) {
  const text = texts.get(key);
  if (text === undefined) {
    console.error(`Missing text: ${key}`);
    return key;
  }
  const form =
    typeof text === "string" ? text : (text[plurals.select(Number(values.count))] ?? text.other);
  return form.replace(/\{(\w+)\}/g, (whole, name) => String(values[name] ?? whole));
}

/**
 * A game's rules, from the keys of their texts. A section with no paragraph is left out.
 * @param {Record<string, unknown[]>} sections by heading, keys, or something false for none
 * @param {(key: string) => string} textOf
 */
export function inSections(sections, textOf) {
  return Object.entries(sections).flatMap(([heading, keys]) => {
    const paragraphs = keys.flatMap((key) => (key ? textOf(String(key)) : []));
    return paragraphs.length ? { heading: textOf(heading), paragraphs } : [];
  });
}

/**
 * Fences off a player's text, so that its direction cannot reorder the sentence around it.
 * @param {string} text
 */
export function isolate(text) {
  return `\u2068${text.replace(/[\u2066-\u2069]/g, "")}\u2069`;
}

/** @param {string} choice a key of `LANGUAGES` */
export function switchLanguage(choice) {
  remember("language", choice);
  location.reload();
}

/**
 * As in "Ana, Ben and Cleo".
 * @param {string[]} items
 * @param {Intl.ListFormatType} [type] `disjunction` for "or"
 */
export function listOf(items, type) {
  return new Intl.ListFormat(language, { type }).format(items);
}

/**
 * As in "3 days", in the largest unit that says it fairly.
 * @param {number} seconds
 */
export function lengthOfTime(seconds) {
  const units = Object.entries({ week: 604_800, day: 86_400, hour: 3600, minute: 60 });
  const fits = units.find(([, size]) => seconds >= 3 * size || (seconds && seconds % size === 0));
  const [unit, size] = fits ?? ["second", 1];
  const format = new Intl.NumberFormat(language, { style: "unit", unit, unitDisplay: "long" });
  return format.format(Math.floor(seconds / size));
}
