/**
 * Where things are on the board, which is 15 cells of 100 units each way. One quarter is laid out
 * here, with its yard at the bottom left. The other three are that quarter turned clockwise.
 */

/** @typedef {import("../../kit/dice/pawn.js").Spot} Spot */

export const SIDE = 1500;
export const YARD = -1;
export const HOME = 56;
export const FIRST_IN_COLUMN = 51;

/**
 * @param {number} column
 * @param {number} row
 * @returns {Spot}
 */
function cell(column, row) {
  return { x: column * 100 + 50, y: row * 100 + 50 };
}

/** From one start square up to the next. */
export const LEG = [
  ...[13, 12, 11, 10, 9].map((row) => cell(6, row)),
  ...[5, 4, 3, 2, 1, 0].map((column) => cell(column, 8)),
  cell(0, 7),
  cell(0, 6),
];
export const COLUMN = [13, 12, 11, 10, 9].map((row) => cell(7, row));
export const NESTS = [
  { x: 195, y: 1095 },
  { x: 405, y: 1095 },
  { x: 195, y: 1305 },
  { x: 405, y: 1305 },
];
const HOMES = [
  { x: 750, y: 802 },
  { x: 686, y: 864 },
  { x: 814, y: 864 },
  { x: 750, y: 868 },
];

/**
 * @param {Spot} spot
 * @param {number} quarters clockwise, about the middle of the board
 * @returns {Spot}
 */
export function turned(spot, quarters) {
  let { x, y } = spot;
  for (let turn = 0; turn < quarters; turn++) [x, y] = [SIDE - y, x];
  return { ...spot, x, y };
}

/**
 * @param {number} corner of the token's yard: 0 is the bottom left, and they count clockwise
 * @param {number} progress
 * @param {number} token
 * @returns {Spot}
 */
export function spotOf(corner, progress, token) {
  if (progress === YARD) return turned({ ...NESTS[token], scale: 1.45 }, corner);
  if (progress === HOME) return turned({ ...HOMES[token], scale: 0.72 }, corner);
  if (progress >= FIRST_IN_COLUMN) {
    return turned({ ...COLUMN[progress - FIRST_IN_COLUMN], scale: 1.1 }, corner);
  }
  const legs = Math.floor(progress / LEG.length);
  return turned({ ...LEG[progress % LEG.length], scale: 1.1 }, corner + legs);
}

/**
 * @param {Spot} one
 * @param {Spot} other
 */
export function sameCell(one, other) {
  return Math.abs(one.x - other.x) < 50 && Math.abs(one.y - other.y) < 50;
}

/**
 * Shrinks and fans out the spots that share a cell, so that every token there shows.
 * @param {Spot[]} spots
 * @returns {Spot[]}
 */
export function spread(spots) {
  return spots.map((spot) => {
    const crowd = spots.filter((other) => sameCell(spot, other));
    if (crowd.length === 1) return spot;
    const columns = Math.ceil(Math.sqrt(crowd.length));
    const rows = Math.ceil(crowd.length / columns);
    const pitch = 112 / columns;
    const place = crowd.indexOf(spot);
    return {
      x: spot.x + pitch * ((place % columns) - (columns - 1) / 2),
      y: spot.y + pitch * (Math.floor(place / columns) - (rows - 1) / 2),
      scale: (rows === 1 ? 1.7 : 1.45) / columns,
    };
  });
}
