/** The die, which is also the main button. It keeps showing the last roll, and whose it was. */

import { enable, singlePress } from "../controls.js";
import { h, refill, setAttribute, svg } from "../dom.js";
import { mark } from "../marks.js";
import { play } from "../motion.js";
import { drawPips } from "../pips.js";

/** The turn of the cube that shows each face. */
const FACES = [
  { x: 0, y: 0 },
  { x: 0, y: -90 },
  { x: -90, y: 0 },
  { x: 90, y: 0 },
  { x: 0, y: 90 },
  { x: 0, y: 180 },
];

/**
 * @param {(typeof FACES)[number]} face
 * @param {number} index
 */
function drawFace({ x, y }, index) {
  const pips = svg("svg", { viewBox: "0 0 100 100" }, drawPips(index + 1));
  const side = h("span", { class: "die-face" }, pips);
  side.style.setProperty("--facing", `rotateY(${-y}deg) rotateX(${-x}deg)`);
  return side;
}

/**
 * @param {number} value
 * @param {number} [spin] degrees still to tumble
 */
function showing(value, spin = 0) {
  const { x, y } = FACES[value - 1];
  return `rotateZ(${spin / 3}deg) rotateX(${x + spin}deg) rotateY(${y + spin / 2}deg)`;
}

export class Die {
  #cube = h("span", { class: "die-cube" }, ...FACES.map(drawFace));
  #roller = h("span", { class: "die-roller" });
  #holder = h("span", { class: "die-holder", "aria-hidden": "true" }, this.#cube, this.#roller);
  #ready = false;

  /**
   * @param {string} label
   * @param {() => void} roll
   */
  constructor(label, roll) {
    this.button = h(
      "button",
      { type: "button", class: "die", ...singlePress(() => this.#ready && roll()) },
      this.#holder,
      h("span", { class: "die-label" }, label),
    );
    this.offer(false);
    this.clear();
  }

  /** @param {boolean} ready */
  offer(ready) {
    this.#ready = ready;
    enable(this.button, ready);
  }

  /** Shows a die that nobody is known to have rolled. */
  clear() {
    setAttribute(this.button, "data-die", null);
    this.#cube.style.setProperty(
      "transform",
      "rotateX(-24deg) rotateY(-36deg) scale3d(.85,.85,.85)",
    );
    this.#roller.replaceChildren();
  }

  /**
   * @param {number} value
   * @param {import("../marks.js").Colour} colour the roller's
   */
  show(value, colour) {
    setAttribute(this.button, "data-die", value);
    this.#cube.style.setProperty("transform", showing(value));
    refill(this.#roller, mark(colour));
  }

  /**
   * A hop that says the same player rolls again.
   * @param {AbortSignal} signal
   */
  nudge(signal) {
    const hop = [1, 1.25, 1].map((size) => ({ transform: `scale(${size})` }));
    return play(this.#holder, hop, { duration: 220 }, signal);
  }

  /**
   * @param {number} value
   * @param {import("../marks.js").Colour} colour
   * @param {AbortSignal} signal
   */
  async tumble(value, colour, signal) {
    this.show(value, colour);
    const turns = [{ transform: showing(value, -560) }, { transform: showing(value) }];
    const bounces = [0, -22, 0, -8, 0, 0].map((y) => ({ transform: `translateY(${y}px)` }));
    await Promise.all([
      play(this.#cube, turns, { duration: 600, easing: "ease-out" }, signal),
      play(this.#holder, bounces, { duration: 600 }, signal),
    ]);
  }
}
