/** The air over a board, through which a piece flies from one place to another. */

import { h } from "./dom.js";
import { play, prefersStill } from "./motion.js";

const FLIGHT = 300;
/** The height that a piece is drawn at, before it is scaled. */
const HEIGHT = 88;

export class Air {
  /** Put it last in a positioned element. */
  node = h("div", { class: "kit-air", "aria-hidden": "true" });

  /**
   * Flies from middle to middle, and is gone. At each end it is as high as the element there.
   * @param {Element} piece a drawing made for this flight
   * @param {Element} from
   * @param {Element} to
   * @param {AbortSignal} signal
   * @param {{delay?: number, spin?: number, angle?: number}} [how] it leaves at the angle `spin`,
   *   and arrives at `angle`
   */
  async fly(piece, from, to, signal, { delay = 0, spin = 0, angle = 0 } = {}) {
    if (signal.aborted || prefersStill()) return;
    const air = this.node.getBoundingClientRect();
    const keyframes = [from, to].map((end, index) => {
      const { x, y, width, height } = end.getBoundingClientRect();
      const place = `${x + width / 2 - air.x}px, ${y + height / 2 - air.y}px`;
      // A whole hand is higher than one piece.
      const scale = Math.min(height, air.height / 4) / HEIGHT;
      const turn = index ? angle : spin;
      return { transform: `translate(${place}) rotate(${turn}deg) scale(${scale})` };
    });
    // Pieces that leave together are all measured first, or each would force a layout of its own.
    await Promise.resolve();
    const flier = h("div", {}, piece);
    this.node.append(flier);
    /** @type {KeyframeAnimationOptions} */
    const timing = { easing: "ease-out", fill: "both" };
    await play(flier, keyframes, { ...timing, duration: FLIGHT, delay }, signal);
    flier.remove();
  }
}
