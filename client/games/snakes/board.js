/** The board in play: pawns, the die, and what each event looks like. */

import { Die } from "../../kit/dice/die.js";
import { Note } from "../../kit/dice/note.js";
import { footsteps, layTable } from "../../kit/dice/table.js";
import { setAttribute, svg } from "../../kit/dom.js";
import { t } from "../../kit/i18n.js";
import { flourish, loadFlourishes, pause, prefersStill } from "../../kit/motion.js";
import { drawBoard } from "./art.js";
import { anchorOf, LEDGE, SIDE, spineOf, spotAfterFinishing } from "./geometry.js";
import { Pieces } from "./pieces.js";

/** @typedef {import("./types.js").Types} Types */

/** @type {import("../contract.js").GameModule<Types>["mount"]} */
export function mount(stage, shell) {
  const die = new Die(t("snakes.roll"), () => shell.act({ type: "roll" }));
  const size = { label: t("snakes.board"), width: SIDE, height: SIDE + LEDGE };
  const { table, ground, pawns, above } = layTable(stage, size, die.button);
  const [art, pieces, note] = [svg("g"), new Pieces(pawns), new Note()];
  ground.append(pieces.pen, art);
  above.append(pieces.medals);
  table.append(note.node);
  let drawnJumps = "";

  return {
    draw(scene) {
      const { view, legal, colourOf } = scene;
      const jumps = JSON.stringify(view.jumps);
      if (jumps !== drawnJumps) art.replaceChildren(...drawBoard(view.jumps));
      drawnJumps = jumps;
      pieces.draw(scene);
      setAttribute(table, "data-over", view.turn === null);
      die.offer(legal.length > 0);
      if (view.last_roll) die.show(view.last_roll[1], colourOf(view.last_roll[0]));
      else die.clear();
      note.clear(view);
    },

    async animate(event, next, signal) {
      die.offer(false);
      if (!("seat" in event)) return;
      const pawn = pieces.pawns[event.seat];
      switch (event.type) {
        case "rolled":
          note.clear();
          loadFlourishes();
          shell.sound("roll");
          return die.tumble(event.die, next.colourOf(event.seat), signal);
        case "stuck":
          await pawn.refuse(signal);
          if (event.reason === "third_six")
            await note.show(t("snakes.stuck.third_six"), next.view, signal);
          return;
        case "rolls_again":
          return die.nudge(signal);
        case "finished":
          shell.sound("up");
          flourish(table, pawn.node, { mood: "good" }, signal);
          await pawn.cheer(signal);
          return pawn.glide([spotAfterFinishing(event.place - 1, event.place)], 600, signal);
        case "walked":
          return pawn.walk(event.path.map(anchorOf), footsteps(shell, signal), signal);
        case "stepped":
          await beat(signal);
          return pawn.walk(event.path.map(anchorOf), footsteps(shell, signal), signal);
        case "overshot":
          return pawn.refuse(signal);
        case "jumped": {
          const squares = event.end - event.start;
          await beat(signal);
          if (event.by === "snake") {
            shell.sound("down");
            flourish(table, pawn.node, { mood: "bad", word: `−${-squares}` }, signal);
            return pawn.glide(spineOf(event.start, event.end), 900, signal);
          }
          shell.sound("up");
          await pawn.glide([anchorOf(event.end)], 650, signal);
          return flourish(table, pawn.node, { mood: "good", word: `+${squares}` }, signal);
        }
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
