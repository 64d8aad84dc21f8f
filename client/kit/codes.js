/** Room codes, as people type, paste and read them. */

// The letters that the server makes codes of. It reads digits in any script.
const THREE = "[ACDEFGHJKMNPQRTWXY\\p{Nd}]{3}";
const GAP = "[^\\p{L}\\p{N}]{0,3}";
const CODE = `(${THREE}${GAP}${THREE}${GAP}${THREE})(?![A-Za-z\\p{N}])`;
const AMONG_WORDS = `(^|[^A-Za-z\\p{N}])(?=${CODE})`;
/** The surest first. Some mail filters write a link's slashes as underscores. */
const PLACES = [
  new RegExp(`([/_](?:r|tv|my-seat)[/_])${CODE}`, "giu"),
  new RegExp(AMONG_WORDS, "gu"),
  new RegExp(AMONG_WORDS, "giu"),
];

/**
 * Finds the code in a link or among other words, in any letter case, with spaces or dashes. If
 * there is none, it gives the letters and digits that there are.
 * @param {string} typed
 */
export function readCode(typed) {
  const text = unwrapped(typed).normalize("NFKC");
  const found = PLACES.map((place) => [...text.matchAll(place)].at(-1)?.[2]).find(Boolean);
  return (found ?? text.replace(/.*\/r\//is, "")).toUpperCase().replace(/[^\p{L}\p{N}]/gu, "");
}

/**
 * The address below the site's root, if the text holds a link that carries more than a room's code.
 * @param {string} typed
 */
export function readPrivateLink(typed) {
  return unwrapped(typed).match(/\/(my-seat\/\w+#[\w-]+(?:,[\w-]{20,})*|tv\/\d{6}\b)/)?.[1];
}

/**
 * A mail or social site escapes a link inside one of its own, and the next does so again.
 * @param {string} text
 * @returns {string}
 */
function unwrapped(text) {
  const plain = text.replace(/(%[\da-f]{2})+/gi, (bytes) => {
    return new URLSearchParams(`text=${bytes}`).get("text") ?? "";
  });
  return plain === text ? text : unwrapped(plain);
}

/**
 * In threes, to be read aloud.
 * @param {string} code
 */
export function spaced(code) {
  return code.replace(/.{3}(?=.)/g, "$& ");
}
