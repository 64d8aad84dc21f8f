/** Moves a board through the steps of a finished round. */

import { pause, prefersStill } from "../kit/motion.js";

/** @typedef {{scene: import("../games/contract.js").Scene, events: any[]}} Frame */

const BETWEEN_MOVES_MS = 500;
// With no motion to follow, there must be time to read.
const BETWEEN_STILL_MOVES_MS = 1400;

export class Projector {
  step = 0;
  playing = false;
  #board;
  #frames;
  #changed;
  #interrupt = new AbortController();
  #work = Promise.resolve();

  /**
   * @param {import("../games/contract.js").Board} board
   * @param {Frame[]} frames the opening, then each move
   * @param {() => void} changed called when `step` or `playing` has
   */
  constructor(board, frames, changed) {
    this.#board = board;
    this.#frames = frames;
    this.#changed = changed;
    this.last = frames.length - 1;
  }

  /**
   * Stops playing. The next step is animated, and any other shown at once.
   * @param {number} wanted
   */
  go(wanted) {
    const step = Math.max(0, Math.min(wanted, this.last));
    const isNext = step === this.step + 1;
    this.#set(step, false);
    this.#instead((signal) => this.#show(step, isNext ? signal : AbortSignal.abort()));
  }

  play() {
    const from = this.step === this.last ? 0 : this.step;
    this.#set(from, true);
    this.#instead(async (signal) => {
      while (!signal.aborted) {
        const step = this.step + 1;
        this.#set(step, step < this.last);
        await this.#show(step, signal);
        if (step === this.last) return;
        await pause(prefersStill() ? BETWEEN_STILL_MOVES_MS : BETWEEN_MOVES_MS, signal);
      }
    });
  }

  close() {
    this.#instead(async () => this.#board.destroy());
  }

  /**
   * @param {number} step
   * @param {boolean} playing
   */
  #set(step, playing) {
    this.step = step;
    this.playing = playing;
    this.#changed();
  }

  /**
   * Cuts short what is running, and waits for it, so that it cannot draw over what follows.
   * @param {(signal: AbortSignal) => Promise<void>} task
   */
  #instead(task) {
    this.#interrupt.abort();
    this.#interrupt = new AbortController();
    const { signal } = this.#interrupt;
    this.#work = this.#work
      .then(() => (signal.aborted ? undefined : task(signal)))
      .catch(reportError);
  }

  /**
   * Always by way of the step's events, since they carry what no view does, such as the die.
   * @param {number} step
   * @param {AbortSignal} signal
   */
  async #show(step, signal) {
    const { scene, events } = this.#frames[step];
    if (step > 0) {
      this.#board.draw(this.#frames[step - 1].scene);
      for (const event of events) await this.#board.animate(event, scene, signal);
    }
    this.#board.draw(scene);
  }
}
