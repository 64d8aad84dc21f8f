/** The sheet and the tray of dice. The sheet follows whoever is throwing, unless you look away. */

import { h, setAttribute } from "../../kit/dom.js";
import { t } from "../../kit/i18n.js";
import { flourish, loadFlourishes, pause, play } from "../../kit/motion.js";
import { Tray } from "../../kit/tray.js";
import { Sheet } from "./sheet.js";
import { boxName } from "./words.js";

/** @import { Module, Scene } from "./index.js" */

const DICE = 5;
/** How long a box that was just filled stays in view, before the sheet turns to the next player. */
const READING_TIME = 900;
const STAMP = { transform: ["scale(2.2)", "scale(0.9)", "none"] };

/** @type {Module["mount"]} */
export function mount(stage, shell) {
  /** @type {Scene} */
  let scene;
  /** @type {number | undefined} whose column the player has asked to see */
  let chosen;
  const tray = new Tray(DICE, (keep) => shell.act({ type: "roll", keep }));
  const sheet = new Sheet(fill, (seat) => {
    chosen = seat;
    sheet.draw(scene, seat);
  });
  const table = h("div", { class: "yacht", "data-board": true }, sheet.node, tray.node);
  stage.append(table);

  /** @param {import("./words.js").Box} box */
  function fill(box) {
    const { view, legal, you } = scene;
    if (you === null || view.turn === null) return;
    if (view.turn !== you) return shell.hint(t("yacht.why.not_your_turn"));
    if ((chosen ?? you) !== you) return shell.hint(t("yacht.why.not_yours"));
    const action = legal.find((one) => one.type === "score" && one.box === box);
    if (action) shell.act(action);
    else if (box in view.cards[you]) shell.hint(t("yacht.why.filled", { box: boxName(box) }));
    else if (view.dice.length === 0) shell.hint(t("yacht.why.throw_first"));
  }

  /** @param {Scene} next */
  function draw(next) {
    const { view, you, legal } = next;
    const hasMoved = view.turn !== scene?.view.turn || view.throws_left !== scene.view.throws_left;
    if (hasMoved && view.turn === you) chosen = undefined;
    scene = next;
    setAttribute(table, "data-over", view.turn === null);
    sheet.draw(next, chosen ?? view.turn ?? next.side);
    tray.draw({
      dice: view.dice,
      kept: view.kept,
      id: view.throws_left,
      canThrow: legal.some(({ type }) => type === "roll"),
      label: view.dice.length ? t("yacht.again", { count: view.throws_left }) : t("yacht.throw"),
    });
  }

  /**
   * @param {import("./words.js").Box | "bonus"} box
   * @param {number} seat
   * @param {Scene} next
   * @param {AbortSignal} signal
   */
  async function stamp(box, seat, next, signal) {
    sheet.draw({ ...next, legal: [] }, chosen ?? seat);
    const cell = sheet.cell(box, seat);
    const score = box === "bonus" ? next.view.bonuses[seat] : next.view.cards[seat][box];
    const isRare = score > 0 && (box === "bonus" || box === "yacht");
    shell.sound(isRare ? "up" : score ? "mark" : "down");
    if (isRare && cell.offsetParent)
      flourish(table, cell, { mood: "good", word: boxName(box) }, signal);
    play(cell, STAMP, { duration: 320, easing: "ease-out" }, signal);
    if (next.view.turn !== seat) await pause(READING_TIME, signal);
  }

  return {
    draw,

    async animate(event, next, signal) {
      scene = { ...scene, legal: [] };
      switch (event.type) {
        case "threw":
          loadFlourishes();
          shell.sound("roll");
          return tray.tumble(event.dice, event.kept, signal);
        case "filled":
          tray.rest();
          return stamp(event.box, event.seat, next, signal);
        case "bonus":
          return stamp("bonus", event.seat, next, signal);
      }
    },

    destroy() {},
  };
}
