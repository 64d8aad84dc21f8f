/** The card table: puts the parts together, and flies cards between them. */

import { cardBack } from "../../kit/card.js";
import { setAttribute } from "../../kit/dom.js";
import { Felt } from "../../kit/felt.js";
import { Hand } from "../../kit/hand.js";
import { t } from "../../kit/i18n.js";
import { flourish, loadFlourishes, play } from "../../kit/motion.js";
import { isPlaying } from "../../kit/places.js";
import { inPlace, PLAYERS_LABEL } from "../../kit/plates.js";
import { CARD, cardArt, cardName, partsOf, sorted } from "./cards.js";
import { Controls } from "./controls.js";
import { Piles } from "./piles.js";
import { platesOf } from "./words.js";

/** @typedef {import("./index.js").Scene} Scene */

const SLAM = [1.7, 0.92, 1.08, 1].map((size) => ({ transform: `scale(${size})` }));

/** @type {import("./index.js").Module["mount"]} */
export function mount(stage, shell) {
  /** @type {number[]} the cards in each hand, as last drawn */
  let counts = [];
  const piles = new Piles();
  const controls = new Controls(shell);
  const hand = new Hand({
    label: t("uno.hand"),
    shape: CARD,
    draw: cardArt,
    name: cardName,
    onPick: (card) => controls.pick(card),
    onEmptied: () => controls.main.focus(),
  });
  const parts = { hand, back: cardBack, buttons: controls.buttons };
  const felt = new Felt(stage, { class: "uno", label: PLAYERS_LABEL, ...parts });
  felt.middle.append(piles.node);
  felt.node.addEventListener("click", (click) => controls.dropRepeat(click), true);
  piles.pile.addEventListener("click", () => controls.drawFromPile());

  /** @param {Scene} scene */
  function draw(scene) {
    const { view, you } = scene;
    const running = view.turn !== null;
    counts = view.counts;
    felt.draw(scene, platesOf(scene));
    setAttribute(felt.node, "data-challenge", scene.options.challenge);
    piles.draw(scene);
    hand.hold(sorted(view.hand));
    hand.mark((card) => running && !(card in view.unplayable), running && view.turn === you);
    controls.draw(scene);
  }

  /** @param {Scene} next */
  function offer(next) {
    // A drawn card cannot be kept before it has been seen.
    controls.draw({ ...next, legal: next.legal.filter(({ type }) => type !== "pass") });
  }

  /**
   * @param {Scene} next
   * @param {AbortSignal} signal
   */
  async function deal(next, signal) {
    const view = { ...next.view, hand: [], counts: next.view.counts.map(() => 0), pending: 0 };
    draw({ ...next, legal: [], view });
    offer(next);
    piles.showTop(null, null);
    shell.sound("card");
    await Promise.all(counts.map((_, seat) => felt.pass(7, piles.pile, felt.handOf(seat), signal)));
    felt.draw(next, platesOf(next));
    hand.hold(sorted(next.view.hand));
  }

  /**
   * @param {import("./types.js").Played} event
   * @param {Scene} next
   * @param {AbortSignal} signal
   */
  async function playCard({ seat, card, color }, next, signal) {
    loadFlourishes();
    await felt.play(seat, card, cardArt(card, color), piles.top, signal);
    shell.sound("card");
    piles.showTop(card, color);
    if (signal.aborted) return;
    if (card === "wild4") {
      shell.sound("strike");
      flourish(felt.node, piles.top, { mood: "bad" }, signal);
      play(piles.top, SLAM, { duration: 450, easing: "ease-out" }, signal);
    }
    if (counts[seat] === 2 && next.view.counts[seat] === 1) {
      shell.sound("last");
      felt.shout(seat, "good", t("uno.flag.last"), signal);
    }
  }

  /**
   * @param {number[]} ring each seat's hand goes to the next one listed
   * @param {AbortSignal} signal
   */
  async function passHands(ring, signal) {
    const hands = ring.map((seat) => felt.handOf(seat));
    await Promise.all(
      hands.map((from, at) => felt.pass(4, from, hands[at + 1] ?? hands[0], signal)),
    );
  }

  return {
    draw,
    offer,

    async animate(event, next, signal) {
      switch (event.type) {
        case "dealt":
          return deal(next, signal);
        case "turned":
          await felt.air.fly(cardArt(event.card), piles.pile, piles.top, signal);
          shell.sound("card");
          return piles.showTop(event.card, partsOf(event.card).colour);
        case "played":
          return playCard(event, next, signal);
        case "drew": {
          const { seat, count, cards } = event;
          shell.sound("card");
          if (count > 1) felt.shout(seat, "bad", `+${count}`, signal);
          if (!cards) return felt.pass(count, piles.pile, felt.handOf(seat), signal);
          hand.hold(sorted(next.view.hand));
          return felt.receive(cards, cardArt, piles.pile, signal);
        }
        case "reshuffled":
          return felt.pass(4, piles.top, piles.pile, signal);
        case "swapped":
          return passHands([event.seat, event.target], signal);
        case "rotated": {
          const playing = [...counts.keys()].filter((seat) => isPlaying(next.view, seat));
          return passHands(event.direction === 1 ? playing : playing.reverse(), signal);
        }
        case "skipped":
          return felt.shout(event.seat, "bad", t("uno.shout.skipped"), signal);
        case "called":
          shell.sound("call");
          return felt.shout(event.seat, "good", t("uno.call"), signal);
        case "caught":
          shell.sound("down");
          return felt.shout(event.target, "bad", t("uno.shout.caught"), signal);
        case "finished":
          shell.sound("up");
          return felt.shout(event.seat, "good", inPlace(event.place), signal);
        case "challenged":
          return felt.shout(event.seat, "good", t("uno.challenge"), signal);
      }
    },

    destroy() {
      felt.destroy();
      controls.destroy();
    },
  };
}
