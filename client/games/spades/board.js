/** The table: the trick in the middle, each side's tally in a corner, your hand and your bid. */

import { CARD, cardArt, cardBack, cardName, drawSuit, sortCards } from "../../kit/deck.js";
import { h, refill, setText, svg } from "../../kit/dom.js";
import { Felt } from "../../kit/felt.js";
import { Hand } from "../../kit/hand.js";
import { t } from "../../kit/i18n.js";
import { loadFlourishes, pause } from "../../kit/motion.js";
import { teamOf } from "../../kit/places.js";
import { inStars, PLAYERS_LABEL } from "../../kit/plates.js";
import { Bidder } from "./bidder.js";
import { Trick } from "./trick.js";
import { contractOf, isBidding, platesOf, whyNot } from "./words.js";

/** @import { Scene } from "./index.js" */

/** Long enough to see all four cards, and which of them won. */
const TRICK_PAUSE = 750;

/**
 * @param {Scene} scene
 * @param {number} seat either of the side's
 */
function drawTally({ view, options }, seat) {
  const { bid, taken } = contractOf(view, seat);
  const team = teamOf(view, seat);
  const stars = h("bdi", { dir: "ltr" }, inStars(view.points[seat]));
  const bags = h("bdi", {}, t("spades.bags", { count: view.bags[seat] }));
  const hasBid = view.bids.some((one, other) => one !== null && teamOf(view, other) === team);
  const tally = isBidding(view)
    ? t("spades.bid", { count: bid })
    : t("spades.tricks", { taken, bid });
  return h(
    "div",
    { class: "spades-tally", "data-team": team },
    h(
      "div",
      {},
      h("b", { class: "kit-team" }, team),
      h("b", { dir: "auto" }, hasBid ? tally : "…"),
    ),
    options.match_points > 0 && h("small", { dir: document.dir }, stars, bags),
  );
}

/** @type {import("./index.js").Module["mount"]} */
export function mount(stage, shell) {
  /** @type {Scene} */
  let scene;
  const hand = new Hand({
    label: t("spades.hand"),
    shape: CARD,
    draw: cardArt,
    name: cardName,
    onPick: pick,
  });
  const trick = new Trick();
  const bidder = new Bidder(shell, () => hand.focus());
  const sign = svg("svg", { viewBox: "-11 -11 22 22", "aria-hidden": "true" }, drawSuit("S"));
  const question = h("p", { dir: "auto" });
  const tallies = h("div", { class: "spades-tallies", "aria-hidden": "true" });
  const parts = { hand, back: cardBack, buttons: bidder.buttons };
  const felt = new Felt(stage, { class: "spades", label: PLAYERS_LABEL, ...parts });
  felt.middle.append(h("div", { class: "spades-cloth" }, sign, question), trick.node);
  felt.table.append(tallies);

  /** @param {string} card */
  function playOf(card) {
    return scene.legal.find((action) => action.type === "play" && action.card === card);
  }

  /** @param {string} card */
  function pick(card) {
    const [play, reason] = [playOf(card), whyNot(scene)];
    if (play) shell.act(play);
    else if (reason) shell.hint(reason);
  }

  /** @param {Scene} next */
  function draw(next) {
    scene = next;
    const { view, side, legal } = scene;
    felt.draw(scene, platesOf(scene));
    refill(tallies, drawTally(scene, side), drawTally(scene, (side + 1) % 4));
    setText(question, isBidding(view) ? t("spades.question") : "");
    trick.draw(scene);
    hand.hold(sortCards(view.hand));
    hand.mark((card) => Boolean(playOf(card)), legal[0]?.type === "play");
    bidder.draw(scene);
  }

  /**
   * @param {import("./types.js").Played} event
   * @param {AbortSignal} signal
   */
  async function playCard({ seat, card, breaks_spades }, signal) {
    if (scene.view.trick.length === 0) trick.clear();
    await felt.play(seat, card, cardArt(card), trick.placeOf(seat), signal, { spin: -20 });
    trick.lay(seat, card, scene.view.trick.length);
    shell.sound(breaks_spades ? "strike" : "card");
    if (breaks_spades) felt.shout(seat, "good", t("spades.shout.broken"), signal);
  }

  /**
   * @param {import("./types.js").Took} event
   * @param {AbortSignal} signal
   */
  async function takeTrick({ seat, breaks_nil }, signal) {
    trick.crown(seat);
    await pause(TRICK_PAUSE, signal);
    shell.sound(breaks_nil ? "down" : "step");
    if (breaks_nil) felt.shout(seat, "bad", t("spades.nil_lost"), signal);
    else felt.shout(seat, "good", "+1", signal);
  }

  return {
    draw,

    async animate(event, next, signal) {
      loadFlourishes();
      switch (event.type) {
        case "dealt":
          draw({ ...next, legal: [] });
          shell.sound("card");
          return felt.deal(next.view.counts, sign, signal);
        case "bid": {
          const count = event.tricks;
          shell.sound(count ? "mark" : "call");
          const word = count ? t("spades.bid", { count }) : t("spades.nil");
          return felt.shout(event.seat, "good", word, signal);
        }
        case "played":
          return playCard(event, signal);
        case "took":
          return takeTrick(event, signal);
      }
    },

    destroy: () => felt.destroy(),
  };
}
