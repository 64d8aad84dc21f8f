/** Paces the race between a forgotten call and a catch, so that it is no contest of ping times. */

/** The exposed player's head start. */
const HEAD_START = 1000;
/** The others' chance to catch a player who is on turn again, and could end the exposure at once. */
const CHANCE_TO_CATCH = 1500;

export class Exposures {
  /** @type {Map<number, {timers: number[], age: number}>} by exposed seat */
  #open = new Map();
  /** @type {Map<number, number>} by seat, the size that a hand had as its exposure ended */
  #uncalled = new Map();
  /** @type {number | null} */
  #turn = null;
  #aged;

  /** @param {() => void} aged called when an answer below may have changed with time */
  constructor(aged) {
    this.#aged = aged;
  }

  /** @param {{exposed: number[], turn: number | null, counts: number[]}} view */
  follow({ exposed, turn, counts }) {
    this.#turn = turn;
    for (const [seat, count] of this.#uncalled)
      if (count !== counts[seat]) this.#uncalled.delete(seat);
    for (const [seat, { timers }] of this.#open) {
      if (exposed.includes(seat)) continue;
      timers.forEach(clearTimeout);
      this.#open.delete(seat);
      this.#uncalled.set(seat, counts[seat]);
    }
    for (const seat of exposed) if (!this.#open.has(seat)) this.#begin(seat);
  }

  /**
   * Someone on turn gets no head start: their next card would end the race before it began.
   * @param {number} seat
   */
  mayBeCaught(seat) {
    const exposure = this.#open.get(seat);
    return exposure !== undefined && (seat === this.#turn || exposure.age >= HEAD_START);
  }

  /**
   * Whether a call is overdue, or was until the hand last changed.
   * @param {number} seat
   */
  missedCall(seat) {
    return this.#open.has(seat) || this.#uncalled.has(seat);
  }

  /**
   * Whether this seat's next move must wait, for the others to have their chance.
   * @param {number | null} seat
   */
  holdsBack(seat) {
    const exposure = seat === null ? undefined : this.#open.get(seat);
    return exposure !== undefined && seat === this.#turn && exposure.age < CHANCE_TO_CATCH;
  }

  /** @param {number} seat */
  #begin(seat) {
    const timers = [HEAD_START, CHANCE_TO_CATCH].map((age) =>
      setTimeout(() => {
        exposure.age = age;
        this.#aged();
      }, age),
    );
    const exposure = { timers, age: 0 };
    this.#open.set(seat, exposure);
  }
}
