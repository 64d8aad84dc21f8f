/** The table: the line, the boneyard and your hand, and the tiles that fly between them. */

import { enable, singlePress } from "../../kit/controls.js";
import { h, setAttribute, setText } from "../../kit/dom.js";
import { Felt } from "../../kit/felt.js";
import { Hand } from "../../kit/hand.js";
import { t } from "../../kit/i18n.js";
import { loadFlourishes, pause } from "../../kit/motion.js";
import { PLAYERS_LABEL } from "../../kit/plates.js";
import { TILE, tileArt, tileBack, tileName } from "../../kit/tile.js";
import { Line } from "./line.js";
import { platesOf, playsOf, whyNot } from "./words.js";

/** @import { End, Scene, Tile } from "./index.js" */

/** Long enough to see how the line ended, before the result covers it. */
const LAST_LOOK = 1200;
const ONE_ROW = 8;

/** @type {import("./index.js").Module["mount"]} */
export function mount(stage, shell) {
  /** @type {Scene} */
  let scene;
  /** @type {Tile | null} one that fits both ends, until its end is chosen */
  let lifted = null;

  const hand = new Hand({
    label: t("dominoes.hand"),
    shape: TILE,
    draw: tileArt,
    name: tileName,
    onPick: pick,
  });
  const line = new Line(playAt);
  const main = h("button", { type: "button", class: "kit-button", ...singlePress(drawOrPass) });
  const count = h("b", { class: "dominoes-count" });
  const pile = h("div", {}, tileBack(), tileBack(), tileBack());
  const boneyard = h(
    "div",
    { class: "dominoes-boneyard", "aria-hidden": "true", ...singlePress(drawOrPass) },
    pile,
    count,
  );
  const parts = { hand, back: tileBack, buttons: [main], inRow: true };
  const felt = new Felt(stage, { class: "dominoes", label: PLAYERS_LABEL, ...parts });
  felt.middle.append(line.node);
  felt.table.append(boneyard);
  felt.node.addEventListener("keydown", ({ key }) => key === "Escape" && lifted && putDown());

  /** @param {Tile} tile */
  function pick(tile) {
    const { ends, line: laid, lead } = scene.view;
    const plays = playsOf(scene, tile);
    if (String(tile) === String(lifted)) return putDown();
    if (plays.length > 1 && ends?.[0] !== ends?.[1]) {
      lift(tile);
      return shell.hint(t("dominoes.prompt.end"));
    }
    lift(null);
    // Between ends that are alike there is nothing to choose, and the shorter arm needs less room.
    const play = plays.at(lead < laid.length / 2 - 0.5 ? 0 : -1);
    if (play) shell.act(play);
    else explain(whyNot(scene, tile));
  }

  /** @param {End} end */
  function playAt(end) {
    const play = lifted && playsOf(scene, lifted).find((one) => one.end === end);
    putDown();
    if (play) shell.act(play);
  }

  function drawOrPass() {
    const action = scene.legal.find(({ type }) => type !== "play");
    if (action) shell.act(action);
    else explain(whyNot(scene, null));
  }

  /** @param {string | null} reason */
  function explain(reason) {
    if (reason) shell.hint(reason);
  }

  /** @param {Tile | null} tile */
  function lift(tile) {
    if (lifted) hand.find(lifted)?.removeAttribute("aria-pressed");
    if (tile) hand.find(tile)?.setAttribute("aria-pressed", "true");
    lifted = tile;
    line.ask(tile !== null);
  }

  function putDown() {
    if (lifted) hand.find(lifted)?.focus();
    lift(null);
  }

  /** @param {Scene} next */
  function draw(next) {
    scene = next;
    const { view, options, legal } = scene;
    felt.draw(scene, platesOf(scene));
    line.draw(view);
    setAttribute(felt.node, "data-grown", view.hand.length > ONE_ROW);
    hand.hold(view.hand);
    hand.mark((tile) => playsOf(scene, tile).length > 0, legal.length > 0);
    if (!lifted || playsOf(scene, lifted).length < 2) lift(null);

    boneyard.hidden = !options.draw || view.counts.length === 4;
    setAttribute(boneyard, "data-empty", view.boneyard === 0);
    setText(count, String(view.boneyard));
    setText(main, t(options.draw && view.boneyard ? "dominoes.draw" : "dominoes.pass"));
    const isStuck = legal.some(({ type }) => type !== "play");
    enable(main, isStuck);
    setAttribute(boneyard, "data-ready", isStuck && view.boneyard > 0);
  }

  /**
   * @param {import("./types.js").Played} event
   * @param {Scene} next
   * @param {AbortSignal} signal
   */
  async function playTile({ seat, tile }, { view }, signal) {
    loadFlourishes();
    const place = line.draw(view);
    if (place) {
      const { node, angle } = place;
      // It leaves the hand as it was held there, with its lower half on top.
      const spin = place.tile[0] === tile[0] ? 0 : Math.sign(angle || 1) * 180;
      node.classList.add("arriving");
      await felt.play(seat, tile, tileArt(place.tile), node, signal, { spin, angle });
      node.classList.remove("arriving");
    }
    shell.sound("clack");
    if (view.counts[seat] === 1) shell.sound("last");
    if (view.counts[seat] > 0) return;
    felt.shout(seat, "good", t("dominoes.domino"), signal);
    await pause(LAST_LOOK, signal);
  }

  return {
    draw,

    async animate(event, next, signal) {
      switch (event.type) {
        case "dealt":
          draw({ ...next, legal: [] });
          shell.sound("roll");
          return felt.deal(next.view.counts, line.node, signal);
        case "played":
          return playTile(event, next, signal);
        case "drew":
          shell.sound("step");
          if (!event.cards) return felt.pass(1, pile, felt.handOf(event.seat), signal);
          hand.hold(next.view.hand);
          return felt.receive(next.view.hand.slice(-1), tileArt, pile, signal);
        case "passed":
          shell.sound("down");
          return felt.shout(event.seat, "bad", t("dominoes.pass"), signal);
        case "blocked":
          shell.sound("strike");
          return pause(LAST_LOOK, signal);
      }
    },

    destroy() {
      felt.destroy();
      line.destroy();
    },
  };
}
