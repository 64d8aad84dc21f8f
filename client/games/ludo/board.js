/** The board in play: what each scene and each event looks like. */

import { Die } from "../../kit/dice/die.js";
import { footsteps, layTable, singlePress } from "../../kit/dice/table.js";
import { h, setAttribute } from "../../kit/dom.js";
import { t } from "../../kit/i18n.js";
import { pause, play } from "../../kit/motion.js";
import { SIDE, YARD } from "./geometry.js";
import { Picker } from "./picker.js";
import { Pieces } from "./pieces.js";

/** @typedef {import("./types.js").Types} Types */

/** How long a roll that cannot be played holds up the next one. */
const READING_TIME = 900;
const CHEER = [1, 1.9, 1, 1.5, 1].map((size) => ({ transform: `scale(${size})` }));

/** @type {import("../contract.js").GameModule<Types>["mount"]} */
export function mount(stage, shell) {
  const pieces = new Pieces();
  const die = new Die(t("ludo.roll"), () => shell.act({ type: "roll" }));
  const picker = new Picker(pieces, die.button, (token, unasked) =>
    shell.act({ type: "move", token }, { unasked }),
  );
  // The shell reads the same words out.
  const note = h("p", { class: "ludo-note", "aria-hidden": "true" });
  let notedFor = "";

  const size = { label: t("ludo.board"), width: SIDE, height: SIDE };
  const { table, board } = layTable(stage, size, die.button, ...picker.buttons);
  board.append(pieces.ground, picker.trails, pieces.layer, picker.numbers);
  board.addEventListener("click", singlePress((event) => picker.tap(event, board)).onclick);
  table.append(note);

  return {
    draw(scene) {
      const { view } = scene;
      pieces.draw(view, scene.side);
      picker.draw(scene);
      setAttribute(table, "data-over", view.turn === null);
      die.offer(scene.legal.some((action) => action.type === "roll"));
      if (view.last_roll) die.show(view.last_roll[1], pieces.colour(view.last_roll[0]));
      else die.clear();
      if (JSON.stringify(view) !== notedFor) note.replaceChildren();
    },

    async animate(event, next, signal) {
      picker.clear();
      pieces.calm();
      die.offer(false);
      switch (event.type) {
        case "rolled":
          note.replaceChildren();
          shell.sound("roll");
          return die.tumble(event.die, pieces.colour(event.seat), signal);
        case "moved": {
          const spots = event.path.map((progress) => pieces.spot(event, progress));
          if (event.start === YARD) return pieces.pawn(event).glide(spots, 380, signal);
          return pieces.pawn(event).walk(spots, footsteps(shell, signal), signal);
        }
        case "captured": {
          const victim = { seat: event.victim, token: event.token };
          shell.sound("down");
          await pieces.pawn(victim).refuse(signal);
          return pieces.pawn(victim).glide([pieces.spot(victim, YARD)], 500, signal);
        }
        case "arrived":
          shell.sound("up");
          return play(pieces.pawn(event).figure, CHEER, { duration: 650 }, signal);
        case "stuck":
          note.textContent = t(`ludo.stuck.${event.reason}`);
          notedFor = JSON.stringify(next.view);
          return pause(READING_TIME, signal);
      }
    },

    destroy() {
      picker.clear();
    },
  };
}
