/**
 * A playing piece on a board whose squares are 100 units wide. It is an HTML element one square
 * wide, since browsers move those without painting, and whatever is inside an SVG with.
 */

import { h, refill, setAttribute, svg } from "../dom.js";
import { SHAPES } from "../marks.js";
import { pause, play, prefersStill } from "../motion.js";
import { drawPortrait } from "../portrait.js";

/** @typedef {{x: number, y: number, scale?: number, angle?: number}} Spot `angle` is the square's */

const OUTLINE = "M-15 14A34 34 0 1 1 15 14Q19 25 31 33A31 12 0 0 1 -31 33Q-19 25 -15 14Z";

const HOP = 165;
const HOP_EASINGS = ["ease-in", "ease-out"];
const CHEER = [1, 1.9, 1, 1.5, 1].map((size) => ({ transform: `scale(${size})` }));

/** @param {Spot} spot */
function standingOn({ x, y, scale = 1 }) {
  return { transform: `translate(${x}%, ${y}%) scale(${scale})` };
}

/**
 * One that stands still, inside an SVG.
 * @param {import("../marks.js").Colour} colour
 * @param {Spot} spot
 * @param {SVGElement} [head]
 */
export function drawPawn(colour, { x, y, scale = 1 }, head) {
  return svg(
    "g",
    { "data-colour": colour, transform: `translate(${x} ${y}) scale(${scale})` },
    svg("path", { class: "pawn-halo", d: OUTLINE }),
    svg("path", { class: "pawn-body", d: OUTLINE }),
    svg("path", { class: "pawn-shade", d: "M-15 14Q0 21 15 14L19 23Q0 29 -19 23Z" }),
    head,
    svg("path", { class: "pawn-mark", d: SHAPES[colour] }),
  );
}

export class Pawn {
  /** @type {Spot} */
  spot = { x: 0, y: 0 };
  #head = svg("g");
  #drawnHead = "";

  /** @param {import("../marks.js").Colour} colour */
  constructor(colour) {
    this.colour = colour;
    const art = svg("svg", { viewBox: "-50 -50 100 100" }, drawPawn(colour, this.spot, this.#head));
    this.figure = h("div", { class: "pawn-figure" }, art);
    this.node = h("div", { class: "pawn", "data-colour": colour }, this.figure);
  }

  /**
   * Gives it its player's face. The shape moves down to its foot.
   * @param {import("../portrait.js").Sitter} sitter
   */
  wear(sitter) {
    if (this.#drawnHead === JSON.stringify(sitter)) return;
    this.#drawnHead = JSON.stringify(sitter);
    this.#head.replaceChildren(drawPortrait(sitter, { y: -19, scale: 1.5 }));
    setAttribute(this.node, "data-has-face", true);
  }

  /**
   * Writes on its head, where no other piece is covered. The shape moves down to its foot.
   * @param {number | null} number
   */
  number(number) {
    const label = [svg("circle", { cy: -17, r: 29 }), svg("text", {}, number)];
    refill(this.#head, number !== null && svg("g", { class: "pawn-number" }, ...label));
    setAttribute(this.node, "data-has-face", number !== null);
  }

  /** @param {Spot} spot */
  place(spot) {
    this.spot = spot;
    this.node.style.setProperty("transform", standingOn(spot).transform);
  }

  /**
   * Moves smoothly through the spots, in front of every other pawn.
   * @param {Spot[]} spots
   * @param {number} duration
   * @param {AbortSignal} signal
   */
  glide(spots, duration, signal) {
    return this.#travel([this.spot, ...spots], { duration, easing: "ease-in-out" }, signal);
  }

  /**
   * Hops from spot to spot, so that the squares can be counted.
   * @param {Spot[]} spots
   * @param {() => void} onStep
   * @param {AbortSignal} signal
   */
  async walk(spots, onStep, signal) {
    const hops = spots.flatMap((spot, index) => {
      const from = spots[index - 1] ?? this.spot;
      const scale = (spot.scale ?? 1) * 1.12;
      return [{ x: (from.x + spot.x) / 2, y: (from.y + spot.y) / 2 - 28, scale }, spot];
    });
    if (!prefersStill())
      spots.forEach((_, index) => void pause(HOP * (index + 1), signal).then(onStep));
    await this.#travel([this.spot, ...hops], { duration: HOP * spots.length }, signal, HOP_EASINGS);
  }

  /**
   * @param {Spot[]} spots
   * @param {KeyframeAnimationOptions & {duration: number}} timing
   * @param {AbortSignal} signal
   * @param {string[]} [easings] for each leg, over and over
   */
  async #travel(spots, timing, signal, easings = ["linear"]) {
    const keyframes = spots.map((spot, leg) => ({
      ...standingOn(spot),
      easing: easings[leg % easings.length],
    }));
    this.place(spots[spots.length - 1]);
    this.node.style.zIndex = "1";
    await play(this.node, keyframes, timing, signal);
    this.node.style.zIndex = "";
  }

  /** @param {AbortSignal} signal */
  cheer(signal) {
    return play(this.figure, CHEER, { duration: 650 }, signal);
  }

  /**
   * Is knocked off its square, and tumbles through the air.
   * @param {Spot} spot
   * @param {AbortSignal} signal
   */
  async tumble(spot, signal) {
    const top = { x: (this.spot.x + spot.x) / 2, y: (this.spot.y + spot.y) / 2 - 120, scale: 1.9 };
    const spin = [{ transform: "rotate(0)" }, { transform: "rotate(-720deg)" }];
    await Promise.all([
      this.glide([top, spot], 600, signal),
      play(this.figure, spin, { duration: 600, easing: "ease-out" }, signal),
    ]);
  }

  /**
   * Shakes its head: the roll is of no use.
   * @param {AbortSignal} signal
   */
  refuse(signal) {
    const swings = [0, -14, 12, -9, 6, 0].map((angle) => ({ transform: `rotate(${angle}deg)` }));
    return play(this.figure, swings, { duration: 500 }, signal);
  }
}

/**
 * Puts nearer pawns in front. Nodes move only when they must, since that restarts their animation.
 * @param {Element} layer
 * @param {Pawn[]} pawns
 */
export function stack(layer, pawns) {
  const nodes = [...pawns].sort((a, b) => a.spot.y - b.spot.y).map((pawn) => pawn.node);
  nodes.forEach((node, index) => {
    const there = layer.children[index] ?? null;
    if (there !== node) layer.insertBefore(node, there);
  });
  while (layer.children.length > nodes.length) layer.lastChild?.remove();
}
