/** The board in play: pawns, the die, and what each event looks like. */

import { Die } from "../../kit/dice/die.js";
import { Pawn, stack } from "../../kit/dice/pawn.js";
import { footsteps, layTable } from "../../kit/dice/table.js";
import { setAttribute, svg } from "../../kit/dom.js";
import { t } from "../../kit/i18n.js";
import { COLOURS } from "../../kit/marks.js";
import { pause, prefersStill } from "../../kit/motion.js";
import { drawBoard } from "./art.js";
import { anchorOf, LEDGE, SIDE, spineOf, spotOf } from "./geometry.js";

/** @typedef {import("./types.js").Types} Types */

/** @type {import("../contract.js").GameModule<Types>["mount"]} */
export function mount(stage, shell) {
  const die = new Die(t("snakes.roll"), () => shell.act({ type: "roll" }));
  const size = { label: t("snakes.board"), width: SIDE, height: SIDE + LEDGE };
  const [art, pieces] = [svg("g"), svg("g")];
  const { table, board } = layTable(stage, size, die.button);
  board.append(
    svg("rect", { class: "snakes-pen", y: SIDE + 10, width: 520, height: LEDGE, rx: 20 }),
    svg("text", { class: "snakes-start", x: 420, y: SIDE + 58 }, t("snakes.start")),
    art,
    pieces,
  );
  const pawns = COLOURS.map((colour) => new Pawn(colour));
  let drawnJumps = "";
  let afterLastEvent = "";

  return {
    draw({ view, legal }) {
      const jumps = JSON.stringify(view.jumps);
      if (jumps !== drawnJumps) art.replaceChildren(...drawBoard(view.jumps));
      drawnJumps = jumps;

      view.positions.forEach((square, seat) => {
        pawns[seat].place(spotOf(square, seat));
        setAttribute(pawns[seat].node, "data-at", square);
        setAttribute(pawns[seat].node, "data-active", seat === view.turn);
      });
      const inPlay = (/** @type {Pawn} */ _, /** @type {number} */ seat) =>
        seat < view.positions.length && !view.out.includes(seat);
      stack(pieces, pawns.filter(inPlay));

      setAttribute(table, "data-over", view.turn === null);
      die.offer(legal.length > 0);
      // Moves were missed, so the roll on show is not the last one.
      if (JSON.stringify(view) !== afterLastEvent) die.clear();
    },

    async animate(event, next, signal) {
      afterLastEvent = JSON.stringify(next.view);
      die.offer(false);
      const pawn = pawns[event.seat];
      switch (event.type) {
        case "rolled":
          shell.sound("roll");
          return die.tumble(event.die, COLOURS[event.seat], signal);
        case "walked":
          return pawn.walk(event.path.map(anchorOf), footsteps(shell, signal), signal);
        case "stepped":
          await beat(signal);
          return pawn.walk(event.path.map(anchorOf), footsteps(shell, signal), signal);
        case "overshot":
          return pawn.refuse(signal);
        case "jumped":
          await beat(signal);
          shell.sound(event.by === "ladder" ? "up" : "down");
          if (event.by === "ladder") return pawn.glide([anchorOf(event.end)], 650, signal);
          return pawn.glide(spineOf(event.start, event.end), 900, signal);
      }
    },

    destroy() {},
  };
}

/**
 * A short stop on the square that was rolled, so that players see why the pawn moves on.
 * @param {AbortSignal} signal
 */
async function beat(signal) {
  if (!prefersStill()) await pause(200, signal);
}
