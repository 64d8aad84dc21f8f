/**
 * Picking a token. A cell is half a fingertip wide on a phone, so each token that can move gets a
 * number and a button beside the die, and a tap on the board goes to the nearest one.
 */

import { singlePress } from "../../kit/controls.js";
import { sameCell } from "../../kit/dice/crowd.js";
import { STAR } from "../../kit/dice/table.js";
import { h, setAttribute, svg } from "../../kit/dom.js";
import { drawSign } from "./art.js";
import { homeOf, YARD } from "./geometry.js";
import { countMoves, describeLanding } from "./words.js";

/** @typedef {import("../../kit/dice/pawn.js").Spot} Spot */
/** @typedef {import("./types.js").Landing} Landing */
/** @typedef {import("../contract.js").Scene<import("./types.js").Types>} Scene */

/** How far from a token, in CSS pixels, a tap still picks it. */
const REACH = 32;
/** How long the only possible move is shown before it plays itself. */
const BEAT = 550;

const SIGNS = {
  // A burst, since a cross on a button would read as "cancel".
  capture:
    "M0 -31 6 -14 22 -22 14 -6 31 0 14 6 22 22 6 14 0 31 -6 14 -22 22 -14 6 -31 0 -14 -6 -22 -22 -6 -14Z",
  home: "M0 -28L30 0H21V26H7V8H-7V26H-21V0H-30Z",
  enter: "M0 -28L26 2H9V26H-9V2H-26Z",
  safe: STAR,
  walk: "M-24 -2L0 -26L24 -2V12L0 -12L-24 12ZM-24 18L0 -6L24 18V32L0 8L-24 32Z",
};

/**
 * @param {Landing} landing
 * @param {number} start
 * @param {number} home
 */
function signFor({ captures, end, safe }, start, home) {
  if (captures.length > 0) return SIGNS.capture;
  if (end === home) return SIGNS.home;
  if (start === YARD) return SIGNS.enter;
  return safe ? SIGNS.safe : SIGNS.walk;
}

export class Picker {
  /** Under the tokens: where each would go. */
  trails = svg("g");
  buttons = [0, 1, 2, 3].map((token) =>
    h("button", {
      type: "button",
      class: "ludo-choice",
      hidden: true,
      "data-token": token,
      ...singlePress(() => this.#pick(token)),
    }),
  );
  /** @type {{token: number, spot: Spot}[]} where a tap picks which token */
  #targets = [];
  /** @type {import("../../kit/dice/pawn.js").Pawn[]} */
  #numbered = [];
  /** @type {number | undefined} */
  #timer;
  #drawn = "";
  #pieces;
  #die;
  #move;

  /**
   * @param {import("./pieces.js").Pieces} pieces
   * @param {HTMLElement} die
   * @param {(token: number, unasked: boolean) => void} move
   */
  constructor(pieces, die, move) {
    this.#pieces = pieces;
    this.#die = die;
    this.#move = move;
  }

  /** @param {Scene} scene */
  draw(scene) {
    const { view, legal } = scene;
    // Presence and chat redraw the scene too, and must not restart the beat or move the focus.
    const drawn = JSON.stringify([view, legal, scene.side]);
    if (drawn === this.#drawn) return;
    this.clear();
    this.#drawn = drawn;
    const seat = view.owner;
    if (seat === null) return;

    const offered = view.landings.filter(({ token }) =>
      legal.some((action) => action.type === "move" && action.token === token),
    );
    this.#targets = this.#targetsOf(seat, offered);
    const moves = countMoves(view, offered);
    // The furthest first, so that no trail runs over another's end.
    for (const landing of [...view.landings].sort((a, b) => b.end - a.end || b.token - a.token)) {
      this.#drawTrail(seat, landing, moves > 1);
    }
    if (moves === 1) this.#playSoon(offered[0].token);
    if (moves > 1) {
      this.#numbered = this.#pieces.pawnsOf(seat);
      for (const { token } of offered) this.#numbered[token].number(token + 1);
      this.#offer(scene, offered, view.tokens[seat]);
    }
  }

  clear() {
    clearTimeout(this.#timer);
    this.#drawn = "";
    this.#targets = [];
    setAttribute(this.#die, "data-only-move", false);
    this.trails.replaceChildren();
    for (const pawn of this.#numbered) pawn.number(null);
    this.#numbered = [];
    if (this.buttons.some((button) => button === document.activeElement)) this.#die.focus();
    for (const button of this.buttons) setAttribute(button, "hidden", true);
  }

  /**
   * @param {MouseEvent} event
   * @param {SVGSVGElement} board
   */
  tap(event, board) {
    // What is under the finger comes first: another token's landing may lie nearer its middle.
    const touched = /** @type {Element} */ (event.target).closest("[data-active]");
    if (touched) return this.#pick(Number(touched.getAttribute("data-token")));
    const toScreen = board.getScreenCTM() ?? undefined;
    const [nearest] = this.#targets
      .map(({ token, spot }) => {
        const { x, y } = new DOMPoint(spot.x, spot.y).matrixTransform(toScreen);
        return { token, distance: Math.hypot(x - event.clientX, y - event.clientY) };
      })
      .sort((one, other) => one.distance - other.distance);
    const reach = Math.max(REACH, board.getBoundingClientRect().width / 18);
    if (nearest?.distance <= reach) this.#pick(nearest.token);
  }

  /**
   * @param {number} token
   * @param {boolean} [unasked]
   */
  #pick(token, unasked = false) {
    if (!this.#targets.some((target) => target.token === token)) return;
    clearTimeout(this.#timer);
    this.#move(token, unasked);
  }

  /** @param {number} token */
  #playSoon(token) {
    setAttribute(this.#die, "data-only-move", true);
    // Nobody sees the beat in a hidden tab, where a timer may be held back for a minute.
    if (document.hidden) queueMicrotask(() => this.#pick(token, true));
    else this.#timer = setTimeout(() => this.#pick(token, true), BEAT);
  }

  /**
   * A token can be tapped where it stands, or where it would land unless another stands there.
   * @param {number} seat
   * @param {Landing[]} landings
   */
  #targetsOf(seat, landings) {
    const pieces = this.#pieces;
    const standing = landings.map(({ token }) => ({
      token,
      spot: pieces.pawn({ seat, token }).spot,
    }));
    const landing = landings
      .map(({ token, end }) => ({ token, spot: pieces.spot({ seat, token }, end) }))
      .filter(({ spot }) => !standing.some((other) => sameCell(other.spot, spot)));
    return [...standing, ...landing];
  }

  /**
   * @param {number} seat
   * @param {Landing} landing
   * @param {boolean} numbered
   */
  #drawTrail(seat, { token, end, path }, numbered) {
    const trail = svg("g", { class: "ludo-trail", "data-token": token, "data-end": end });
    for (const progress of path.slice(0, -1)) {
      const { x, y } = this.#pieces.spot({ seat, token }, progress);
      trail.append(svg("circle", { cx: x, cy: y, r: 12 }));
    }
    const { x, y, angle } = this.#pieces.spot({ seat, token }, end);
    const square = { x: x - 52, y: y - 52, width: 104, height: 104, rx: 26 };
    trail.append(svg("rect", { ...square, transform: `rotate(${angle} ${x} ${y})` }));
    if (numbered) trail.append(svg("text", { x, y: y + 22 }, token + 1));
    this.trails.append(trail);
  }

  /**
   * @param {Scene} scene
   * @param {Landing[]} landings
   * @param {number[]} progress of each of the tokens
   */
  #offer(scene, landings, progress) {
    landings.forEach((landing, index) => {
      const { token } = landing;
      const button = this.buttons[token];
      const shape = signFor(landing, progress[token], homeOf(scene.view));
      const sign = drawSign("", shape, { x: 32, y: 32 });
      button.replaceChildren(`${token + 1}`, svg("svg", { viewBox: "0 0 64 64" }, sign));
      button.title = describeLanding(landing, scene);
      setAttribute(button, "aria-label", button.title);
      // Half go on each side, so that the die stays under the thumb.
      setAttribute(button, "data-before", index < landings.length / 2);
      button.hidden = false;
    });
    if (document.activeElement === this.#die) this.buttons[landings[0].token].focus();
  }
}
