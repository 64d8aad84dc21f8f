/** What a fair die does, worked out exactly. */

const ONE_FACE = 1 / 6;
// Cut from each end, so that at least 95 in 100 counts fall within the usual range.
const TAIL = 0.025;

/**
 * The lowest and the highest usual count of one face in so many rolls.
 * @param {number} rolls
 */
export function usualRange(rolls) {
  // In logarithms, since the chance of none at all underflows in a very long round.
  let logChance = rolls * Math.log(1 - ONE_FACE);
  let atMost = 0;
  let low = 0;
  for (let count = 0; count < rolls; count++) {
    atMost += Math.exp(logChance);
    if (atMost <= TAIL) low = count + 1;
    if (atMost >= 1 - TAIL) return { low, high: count };
    logChance += Math.log(((rolls - count) / (count + 1)) * (ONE_FACE / (1 - ONE_FACE)));
  }
  return { low, high: rolls };
}

/**
 * The most rolls in a row without a six.
 * @param {number[]} dice
 */
export function longestDrought(dice) {
  let longest = 0;
  let run = 0;
  for (const die of dice) {
    run = die === 6 ? 0 : run + 1;
    longest = Math.max(longest, run);
  }
  return longest;
}

/**
 * The chance that so many rolls hold a run without a six that is at least this long.
 * @param {number} length one or more
 * @param {number} rolls
 */
export function chanceOfDrought(length, rolls) {
  // The chance of being each number of rolls into a run, with none long enough so far.
  let runs = [1];
  for (let roll = 0; roll < rolls; roll++) {
    const longer = runs.map((chance) => chance * (1 - ONE_FACE));
    runs = [sum(runs) * ONE_FACE, ...longer].slice(0, length);
  }
  return 1 - sum(runs);
}

/** @param {number[]} numbers */
function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}
