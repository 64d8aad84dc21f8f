/** The board in play: what each scene and each event looks like. */

import { singlePress } from "../../kit/controls.js";
import { Die } from "../../kit/dice/die.js";
import { Note } from "../../kit/dice/note.js";
import { footsteps, layTable } from "../../kit/dice/table.js";
import { setAttribute } from "../../kit/dom.js";
import { t } from "../../kit/i18n.js";
import { flourish, loadFlourishes } from "../../kit/motion.js";
import { WIDTH, YARD } from "./geometry.js";
import { Picker } from "./picker.js";
import { Pieces } from "./pieces.js";

/** @typedef {import("./types.js").Types} Types */

/** @type {import("../contract.js").GameModule<Types>["mount"]} */
export function mount(stage, shell) {
  const size = { label: t("ludo.board"), width: WIDTH, height: WIDTH };
  const { table, tray, layers, ground, board, pawns, above, resize } = layTable(stage, size);
  const pieces = new Pieces(pawns);
  const die = new Die(t("ludo.roll"), () => shell.act({ type: "roll" }));
  const picker = new Picker(pieces, die.button, (token, unasked) =>
    shell.act({ type: "move", token }, { unasked }),
  );
  const note = new Note("ludo-note");

  ground.append(pieces.ground, pieces.nameplates);
  board.append(picker.trails);
  above.append(pieces.medals);
  tray.append(die.button, ...picker.buttons);
  layers.addEventListener("click", singlePress((event) => picker.tap(event, board)).onclick);
  table.append(note.node);

  return {
    draw(scene) {
      const { view } = scene;
      pieces.draw(scene);
      resize(pieces.layout);
      picker.draw(scene);
      setAttribute(table, "data-over", view.turn === null);
      die.offer(scene.legal.some((action) => action.type === "roll"));
      if (view.last_roll) die.show(view.last_roll[1], scene.colourOf(view.last_roll[0]));
      else die.clear();
      note.clear(view);
    },

    async animate(event, next, signal) {
      picker.clear();
      pieces.calm();
      die.offer(false);
      switch (event.type) {
        case "rolled":
          note.clear();
          loadFlourishes();
          shell.sound("roll");
          return die.tumble(event.die, next.colourOf(event.seat), signal);
        case "moved": {
          const spots = event.path.map((progress) => pieces.spot(event, progress));
          if (event.start === YARD) return pieces.pawn(event).glide(spots, 380, signal);
          return pieces.pawn(event).walk(spots, footsteps(shell, signal), signal);
        }
        case "captured": {
          const victim = { seat: event.victim, token: event.token };
          const pawn = pieces.pawn(victim);
          shell.sound("capture");
          flourish(table, pawn.node, { mood: "bad", word: t("ludo.shout.captured") }, signal);
          return pawn.tumble(pieces.spot(victim, YARD), signal);
        }
        case "arrived": {
          const word = `${event.home}/${event.needed}`;
          shell.sound("up");
          flourish(table, pieces.pawn(event).node, { mood: "good", word }, signal);
          return pieces.pawn(event).cheer(signal);
        }
        case "finished":
          shell.sound("up");
          await Promise.all(pieces.pawnsOf(event.seat).map((pawn) => pawn.cheer(signal)));
          return;
        case "took_back":
          return pieces.rewind(next, signal);
        case "stuck":
          return note.show(t(`ludo.stuck.${event.reason}`), next.view, signal);
        case "rolls_again":
          return die.nudge(signal);
      }
    },

    destroy() {
      picker.clear();
    },
  };
}
