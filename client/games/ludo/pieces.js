/** The board and its tokens, turned so that this screen's seat has the bottom left yard. */

import { sameCell, spread } from "../../kit/dice/crowd.js";
import { Pawn, stack } from "../../kit/dice/pawn.js";
import { setAttribute, svg } from "../../kit/dom.js";
import { COLOURS } from "../../kit/marks.js";
import { partnerOf, placeOf } from "../../kit/places.js";
import { sitterOf } from "../../kit/portrait.js";
import { drawArm, drawPlace } from "./art.js";
import { Layout, LEG } from "./geometry.js";
import { drawNameplate } from "./nameplates.js";
import { isNearWin, tokensInPlay } from "./words.js";

/** @typedef {import("../contract.js").Scene<import("./types.js").Types>} Scene */

export class Pieces {
  ground = svg("g");
  nameplates = svg("g");
  medals = svg("g");
  layout = new Layout(4 * LEG);
  /** @type {Pawn[][]} by seat, then by token */
  #pawns = [];
  /** @type {number[]} each seat's arm */
  #arms = [];
  /** The arm that points down. */
  #nearest = 0;
  #drawnGround = "";
  #drawnNameplates = "";

  /** @param {HTMLElement} layer for the pawns */
  constructor(layer) {
    this.layer = layer;
  }

  /** @param {number} seat */
  pawnsOf(seat) {
    return this.#pawns[seat];
  }

  /** @param {{seat: number, token: number}} piece */
  pawn({ seat, token }) {
    return this.#pawns[seat][token];
  }

  /**
   * @param {{seat: number, token: number}} piece
   * @param {number} progress
   */
  spot({ seat, token }, progress) {
    return this.layout.spotOf(this.#arms[seat] - this.#nearest, progress, token);
  }

  /** @param {Scene} scene */
  draw(scene) {
    const { view, side, colourOf } = scene;
    this.layout = new Layout(view.track);
    this.#arms = view.starts.map((start) => start / LEG);
    this.#nearest = this.#arms[side] ?? 0;
    this.#pawns = view.tokens.map((own, seat) => {
      const kept = this.#pawns[seat];
      return kept?.[0].colour === colourOf(seat) ? kept : own.map(() => new Pawn(colourOf(seat)));
    });
    this.#drawGround(scene);
    this.#drawNameplates(scene);

    const pieces = view.tokens.flatMap((_, seat) => tokensInPlay(scene, seat));
    const spots = spread(pieces.map((piece) => this.spot(piece, piece.progress)));
    const pawns = pieces.map((piece, index) => {
      const pawn = this.pawn(piece);
      const canMove =
        piece.seat === view.owner && view.landings.some(({ token }) => token === piece.token);
      pawn.place(spots[index]);
      setAttribute(pawn.node, "data-token", piece.token);
      setAttribute(pawn.node, "data-at", piece.progress);
      setAttribute(pawn.node, "data-active", canMove);
      return pawn;
    });
    stack(this.layer, pawns);
  }

  /**
   * Slides every token back to where an earlier scene has it.
   * @param {Scene} scene
   * @param {AbortSignal} signal
   */
  async rewind(scene, signal) {
    const before = this.#pawns.flat().map((pawn) => ({ pawn, from: pawn.spot }));
    this.draw(scene);
    const moved = before.filter(({ pawn, from }) => !sameCell(pawn.spot, from));
    const slides = moved.map(({ pawn, from }) => {
      const to = pawn.spot;
      pawn.place(from);
      return pawn.glide([to], 450, signal);
    });
    await Promise.all(slides);
  }

  /** No token stands out any more. */
  calm() {
    for (const pawn of this.#pawns.flat()) setAttribute(pawn.node, "data-active", false);
  }

  /** @param {Scene} scene */
  #drawGround(scene) {
    const { view } = scene;
    const arms = this.#describeArms(scene);
    const drawn = JSON.stringify([arms, view.safe]);
    if (drawn !== this.#drawnGround) {
      this.#drawnGround = drawn;
      this.ground.replaceChildren(...arms.map((arm) => drawArm(this.layout, arm, view.safe)));
      this.medals.replaceChildren(...arms.map((arm) => drawPlace(this.layout, arm)));
    }
    [...this.ground.children].forEach((node, arm) => {
      const seat = this.#arms.indexOf(arm);
      setAttribute(node, "data-empty", seat < 0 || view.out.includes(seat));
      setAttribute(node, "data-turn", seat === view.turn);
    });
  }

  /** @param {Scene} scene */
  #drawNameplates(scene) {
    const occupants = scene.seats.flatMap((player, seat) => {
      if (!player || !(seat in this.#arms)) return [];
      return { seat, name: player.name, sitter: sitterOf(player, isNearWin(scene, seat)) };
    });
    const drawn = JSON.stringify([occupants, this.#arms, this.#nearest]);
    if (drawn !== this.#drawnNameplates) {
      this.#drawnNameplates = drawn;
      const names = occupants.map(({ name }) => name);
      const plates = occupants.map((one) =>
        drawNameplate(this.layout, this.#arms[one.seat] - this.#nearest, one, names),
      );
      this.nameplates.replaceChildren(...plates);
    }
    occupants.forEach(({ seat }, index) => {
      const plate = this.nameplates.children[index];
      setAttribute(plate, "data-turn", seat === scene.view.turn);
      setAttribute(plate, "data-out", scene.view.out.includes(seat));
    });
  }

  /**
   * @param {Scene} scene
   * @returns {import("./art.js").Arm[]}
   */
  #describeArms({ view, colourOf }) {
    const inUse = view.tokens.map((_, seat) => colourOf(seat));
    const spare = COLOURS.filter((colour) => !inUse.includes(colour)).reverse();
    return Array.from({ length: this.layout.arms }, (_, index) => {
      const seat = this.#arms.indexOf(index);
      const partner = partnerOf(view, seat);
      return {
        index,
        turns: index - this.#nearest,
        colour: inUse[seat] ?? spare.pop(),
        partner: partner === null ? null : colourOf(partner),
        place: placeOf(view, seat),
        barred: view.must_capture.includes(seat),
      };
    });
  }
}
