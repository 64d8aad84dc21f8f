/** The rack in play: a button over each column, and discs that fall. */

import { drawDisc } from "../../kit/disc.js";
import { h } from "../../kit/dom.js";
import { Grid } from "../../kit/grid.js";
import { t } from "../../kit/i18n.js";
import { flourish, loadFlourishes, pause, play, prefersStill } from "../../kit/motion.js";
import { over, Rack, ROWS } from "./rack.js";
import { aboutColumn } from "./words.js";

/** @import { Module, Scene } from "./index.js" */

const FALLING = "cubic-bezier(0.4, 0, 0.9, 0.55)";
const BOUNCE = 170;

/** @type {Module["mount"]} */
export function mount(stage, shell) {
  /** @type {Scene | undefined} */
  let offered;
  /** @type {{colour: string | null, discs: Element[]}} those over the columns */
  let waiting = { colour: null, discs: [] };
  const rack = new Rack();
  const columns = new Grid(t("four.board"), pick);
  const table = h("div", { class: "four", "data-board": true }, rack.node);
  columns.node.addEventListener("keydown", ({ key, repeat, ctrlKey, altKey, metaKey }) => {
    if (repeat || ctrlKey || altKey || metaKey || !/^[1-7]$/.test(key)) return;
    columns.at(Number(key) - 1)?.focus();
    pick(Number(key) - 1);
  });
  rack.node.append(columns.node);
  stage.append(table);

  /** @param {number} column */
  function pick(column) {
    if (!offered) return;
    const { view, legal, you } = offered;
    const action = legal.find((drop) => drop.column === column);
    if (action) return shell.act(action);
    if (you === null || view.turn === null) return;
    if (view.turn !== you) shell.hint(t("four.not_your_turn"));
    else if (view.columns[column].length === ROWS)
      shell.hint(t("four.full", { number: column + 1 }));
  }

  /** @param {Scene} scene */
  function offer(scene) {
    offered = scene;
    const colour = scene.you === null ? null : scene.colourOf(scene.you);
    if (colour !== waiting.colour)
      waiting = { colour, discs: scene.view.columns.map(() => drawDisc(colour)) };
    const buttons = scene.view.columns.map((_, column) => ({
      value: column,
      label: aboutColumn(scene, column),
      enabled: scene.legal.some((drop) => drop.column === column),
      content: colour && waiting.discs[column],
    }));
    columns.draw([buttons]);
  }

  /**
   * @param {import("./types.js").Dropped} event
   * @param {Scene} next
   * @param {AbortSignal} signal
   */
  async function drop({ seat, column, row }, next, signal) {
    loadFlourishes();
    rack.mark(null, []);
    const disc = rack.put([column, row], next.colourOf(seat));
    const fall = 170 * Math.sqrt(ROWS - row);
    const [landing, duration] = [over([column, row]), fall + BOUNCE];
    const keyframes = [
      { transform: over([column, ROWS + 0.1]), easing: FALLING },
      { transform: landing, easing: "ease-out", offset: fall / duration },
      { transform: over([column, row + 0.05 * (ROWS - row)]), easing: "ease-in" },
      { transform: landing },
    ];
    pause(prefersStill() ? 0 : fall, signal).then(() => shell.sound("clack"));
    await play(disc, keyframes, { duration }, signal);
    if (next.view.line.length === 0) return;
    rack.draw(next.view, next.colourOf);
    flourish(table, disc, { mood: "good" }, signal);
    // The line is seen before the result takes the room.
    if (!prefersStill()) await pause(900, signal);
  }

  return {
    draw(scene) {
      rack.draw(scene.view, scene.colourOf);
      offer(scene);
    },
    offer,

    async animate(event, next, signal) {
      if (event.type === "dropped") return drop(event, next, signal);
      if (event.type !== "took_back") return;
      rack.mark(null, []);
      shell.sound("down");
      const lifts = rack.discsBeyond(next.view.columns).map(({ place, node }) => {
        const keyframes = { transform: [over(place), over([place[0], ROWS + 0.1])] };
        return play(node, keyframes, { duration: 450, easing: "ease-in-out" }, signal);
      });
      await Promise.all(lifts);
      rack.draw(next.view, next.colourOf);
    },

    destroy() {},
  };
}
