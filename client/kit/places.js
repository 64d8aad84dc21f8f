/** Partners and places, as any game's view tells them. */

/** @typedef {Pick<import("../protocol.js").View, "teams" | "places" | "finished" | "out">} Standing */

/**
 * @param {Standing} view
 * @param {number} seat
 */
export function partnerOf({ teams }, seat) {
  return teams?.find((team) => team.includes(seat))?.find((other) => other !== seat) ?? null;
}

/**
 * From 1, once it is settled. Null until then, and for someone who resigned.
 * @param {Standing} view
 * @param {number} seat
 */
export function placeOf({ places, finished, teams, out }, seat) {
  if (out.includes(seat)) return null;
  if (places) return places.findIndex((sharing) => sharing.includes(seat)) + 1 || null;
  // One partner who is done has won nothing yet.
  return !teams && finished.includes(seat) ? finished.indexOf(seat) + 1 : null;
}

/**
 * The letter of a seat's team, or nothing.
 * @param {Standing} view
 * @param {number} seat
 */
export function teamOf({ teams }, seat) {
  return "ABCDE".charAt(teams?.findIndex((team) => team.includes(seat)) ?? -1);
}

/**
 * Neither resigned nor finished.
 * @param {Standing} view
 * @param {number} seat
 */
export function isPlaying({ out, finished }, seat) {
  return !out.includes(seat) && !finished.includes(seat);
}
