/** Plays states on a board in order, and skips the animation whenever it falls behind. */

/** @import { Board, Scene } from "../../games/contract.js" */
/** @import { Step } from "../../state/room-state.js" */

/**
 * @typedef {object} Listener
 * @property {(step: Step) => Scene} sceneOf
 * @property {(step: Step) => void} starting
 * @property {(step: Step, event: any, scene: Scene) => void} happened
 * @property {() => void} drawn
 */

export class Playback {
  /** @type {Step | undefined} what the board shows */
  shown;
  /** @type {Step | undefined} what it shows, or is on its way to showing */
  current;
  busy = false;
  /** @type {(Step & { animated: boolean, repeat: boolean })[]} */
  #queue = [];
  #lastSeq = 0;
  #skipping = new AbortController();
  #board;
  #listener;

  /**
   * @param {() => Board | undefined} board there is none while it is covered
   * @param {Listener} listener
   */
  constructor(board, listener) {
    this.#board = board;
    this.#listener = listener;
  }

  /** @param {Step} step */
  add(step) {
    const { afterGap } = step;
    const { seq } = step.state;
    if (seq < this.#lastSeq && !afterGap) return;
    const follows = !afterGap && (this.#lastSeq === 0 || seq === this.#lastSeq + 1);
    if (afterGap || this.#queue.length > 1) this.skip();
    this.#queue.push({ ...step, animated: follows, repeat: seq === this.#lastSeq });
    this.#lastSeq = seq;
    if (!this.busy) this.#run();
  }

  /** Cuts short all that is playing or waiting. */
  skip() {
    this.#skipping.abort();
    for (const step of this.#queue) step.animated = false;
  }

  redraw() {
    if (!this.shown || !this.current) return;
    if (this.busy) this.#board()?.offer?.(this.#listener.sceneOf(this.current));
    else this.#board()?.draw(this.#listener.sceneOf(this.shown));
  }

  stop() {
    this.#queue = [];
    this.#skipping.abort();
    this.shown = this.current = undefined;
    this.#lastSeq = 0;
  }

  /**
   * A round's opening, such as a deal, has no earlier scene to start from.
   * @param {Step} step
   * @param {Scene} scene
   */
  #setStage(step, scene) {
    this.shown = step;
    this.#board()?.draw({ ...scene, legal: [] });
    this.#listener.drawn();
  }

  async #run() {
    this.busy = true;
    for (let step = this.#queue.shift(); step; step = this.#queue.shift()) {
      this.#skipping = new AbortController();
      const { signal } = this.#skipping;
      const scene = this.#listener.sceneOf(step);
      this.current = step;
      if (step.animated && !this.shown) this.#setStage(step, scene);
      if (step.animated) this.#board()?.offer?.(scene);
      if (!step.repeat) this.#listener.starting(step);
      for (const event of step.repeat ? [] : step.state.events) {
        if (step.animated && !signal.aborted && !document.hidden) {
          // A fault in an animation must not keep the truth off the board.
          await this.#board()?.animate(event, scene, signal).catch(reportError);
          if (this.#lastSeq === 0) return;
        }
        this.#listener.happened(step, event, scene);
      }
      this.shown = step;
      this.busy = this.#queue.length > 0;
      if (this.busy) this.#board()?.draw(this.#listener.sceneOf(step));
      this.#listener.drawn();
    }
  }
}
