/**
 * Where things are on a board of four arms or six. A cell is 100 units wide, and both boards are
 * 15 cells across. One arm is laid out here, pointing down from the middle with its yard on the
 * left. The others are that arm turned clockwise.
 */

/** @typedef {import("../../kit/dice/pawn.js").Spot} Spot */

export const WIDTH = 1500;
export const YARD = -1;
/** The square just before a token's own start, which it reaches only by going round again. */
export const BEFORE_START = -2;
/** The squares of the track from one start to the next. */
export const LEG = 13;
const ARM_LENGTH = 6;
const COLUMN_LENGTH = 5;

/**
 * @typedef {object} Plan what differs between the two boards, measured from the middle
 * @property {number} hub how far out the arms begin
 * @property {Spot} lawn
 * @property {number} inset how far a lawn moves up or down, to make room for a name
 * @property {Spot} nest a yard's four are this far from the middle of its lawn, each way
 * @property {Spot[]} homes one for each token
 * @property {Spot} [mitred] the centre of an arm's innermost right cell, if a corner is cut off it
 */

/** @type {Record<number, Plan>} by the number of arms */
const PLANS = {
  4: {
    hub: 150,
    lawn: { x: -450, y: 450 },
    nest: { x: 105, y: 98, scale: 1.45 },
    inset: 58,
    homes: [
      { x: 0, y: 52, scale: 0.72 },
      { x: -64, y: 114, scale: 0.72 },
      { x: 64, y: 114, scale: 0.72 },
      { x: 0, y: 118, scale: 0.72 },
    ],
  },
  // The arms are pushed into each other, which keeps their cells as large as those of the cross.
  6: {
    hub: 180,
    lawn: { x: -300, y: 520 },
    nest: { x: 56, y: 56, scale: 1.12 },
    inset: 0,
    homes: [
      { x: 0, y: 84, scale: 0.6 },
      { x: -53, y: 146, scale: 0.6 },
      { x: 53, y: 146, scale: 0.6 },
      { x: 0, y: 148, scale: 0.6 },
    ],
    mitred: { x: 82, y: 236 },
  },
};

/**
 * The progress of a token that is home.
 * @param {{track: number}} view
 */
export function homeOf({ track }) {
  return track - 1 + COLUMN_LENGTH;
}

export class Layout {
  width = WIDTH;

  /** @param {number} track how many squares it has */
  constructor(track) {
    this.track = track;
    this.arms = track / LEG;
    this.plan = PLANS[this.arms];
    this.height = 2 * (this.plan.hub + ARM_LENGTH * 100);
  }

  /** @param {number} turns clockwise, an arm at a time */
  degrees(turns) {
    return (turns * 360) / this.arms;
  }

  /**
   * Where a spot of the first arm lies on the board, once turned to another arm.
   * @param {Spot} spot
   * @param {number} turns
   * @returns {Spot}
   */
  turned(spot, turns) {
    const angle = this.degrees(turns);
    const [sin, cos] = [Math.sin, Math.cos].map((ratio) => ratio((angle * Math.PI) / 180));
    // Rounded, so that a spot on an axis stays exactly on it.
    const [x, y] = [spot.x * cos - spot.y * sin, spot.x * sin + spot.y * cos].map(Math.round);
    return { ...spot, x: x + this.width / 2, y: y + this.height / 2, angle };
  }

  /**
   * @param {number} lane -1 is the left one, and 0 the home column
   * @param {number} depth 0 is nearest the middle
   * @returns {Spot}
   */
  cell(lane, depth) {
    const { hub, mitred } = this.plan;
    if (mitred && lane !== 0 && depth === 0)
      return { x: lane * mitred.x, y: mitred.y, scale: 0.78 };
    // Slanted cells leave an upright pawn less room.
    return { x: lane * 100, y: hub + 50 + depth * 100, scale: mitred ? 1 : 1.1 };
  }

  /**
   * @param {number} turns how far the token's own arm is turned
   * @param {number} progress
   * @param {number} token
   * @returns {Spot}
   */
  spotOf(turns, progress, token) {
    const home = homeOf(this);
    if (progress === YARD) return this.nest(turns, token);
    if (progress === home) return this.turned(this.plan.homes[token], turns);
    if (progress >= home - COLUMN_LENGTH) {
      return this.turned(this.cell(0, home - 1 - progress), turns);
    }
    const square = progress === BEFORE_START ? this.track - 1 : progress;
    const { lane, depth, arm } = placeInLeg(square % LEG);
    return this.turned(this.cell(lane, depth), turns + Math.floor(square / LEG) + arm);
  }

  /**
   * The middle of a yard's lawn.
   * @param {number} turns
   * @returns {Spot}
   */
  lawn(turns) {
    const { x, y } = this.turned(this.plan.lawn, turns);
    return { x, y: y - Math.sign(y - this.height / 2) * this.plan.inset };
  }

  /**
   * A yard's nests stay in upright rows, however the yard is turned.
   * @param {number} turns
   * @param {number} token
   * @returns {Spot}
   */
  nest(turns, token) {
    const lawn = this.lawn(turns);
    const { x, y, scale } = this.plan.nest;
    return { x: lawn.x + (token % 2 ? x : -x), y: lawn.y + (token < 2 ? -y : y), scale };
  }
}

/**
 * A leg runs in along its own arm (0), then out along the next (1) and round the tip of it.
 * @param {number} step from the start square
 */
export function placeInLeg(step) {
  if (step < 5) return { arm: 0, lane: -1, depth: 4 - step };
  if (step < 11) return { arm: 1, lane: 1, depth: step - 5 };
  return { arm: 1, lane: 11 - step, depth: 5 };
}
