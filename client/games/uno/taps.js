/** What each tap asks for. One that comes while an action is on its way is kept until its answer. */

import { t } from "../../kit/i18n.js";
import { partnerOf } from "../../kit/places.js";
import { hasCalled, whyNot } from "./words.js";

/** @typedef {import("./index.js").Scene} Scene */
/** @typedef {import("./types.js").GameAction} Action */

/**
 * @typedef {object} Tap
 * @property {string} name two taps with one name ask for the same thing
 * @property {(action: Action, scene: Scene) => boolean} means
 * @property {(scene: Scene) => boolean} isOpen it may still count, while `legal` cannot tell
 * @property {(scene: Scene, exposures: import("./exposures.js").Exposures) => string | null} whyNot
 * @property {boolean} [isRace]
 */

/** @param {Scene} scene */
function isOnTurn({ view, you }) {
  return you !== null && view.turn === you;
}

/**
 * @param {string} card
 * @param {Scene} scene
 */
function isPlayable(card, { view }) {
  return view.turn !== null && view.hand.includes(card) && !(card in view.unplayable);
}

/**
 * @param {string} card
 * @returns {Tap}
 */
export function cardTap(card) {
  return {
    name: card,
    means: (action) => action.type === "play" && action.card === card,
    isOpen: (scene) => isPlayable(card, scene),
    whyNot: (scene) => whyNot(card, scene),
  };
}

/**
 * @param {"draw" | "pass" | "choose"} type
 * @returns {Tap}
 */
export function turnTap(type) {
  return {
    name: type,
    means: (action) => action.type === type,
    isOpen: isOnTurn,
    whyNot(scene) {
      const { turn, color, drawn } = scene.view;
      if (turn === null || drawn) return null;
      if (!isOnTurn(scene)) return t("uno.why.not_your_turn");
      return t(color ? "uno.why.no_draw" : "uno.why.choose_first");
    },
  };
}

/**
 * A tap that has been narrowed down to one action in a picker.
 * @param {Tap} tap
 * @param {Action} chosen
 * @returns {Tap}
 */
export function choiceTap(tap, chosen) {
  return { ...tap, means: (action) => JSON.stringify(action) === JSON.stringify(chosen) };
}

/** @type {Tap} */
export const CALL = {
  name: "uno",
  isRace: true,
  means: (action) => action.type === "uno",
  isOpen(scene) {
    const { hand, exposed } = scene.view;
    const isAhead = hand.length === 2 && hand.some((card) => isPlayable(card, scene));
    return isAhead || exposed.some((seat) => seat === scene.you);
  },
  whyNot({ view, you }, exposures) {
    if (you === null || hasCalled(view, you)) return null;
    if (exposures.missedCall(you)) return t("uno.why.late_call");
    return t(view.hand.length === 1 ? "uno.why.needless_call" : "uno.why.no_call");
  },
};

/** @type {Tap} */
export const CHALLENGE = {
  name: "challenge",
  // With no suspect, a challenge could only lose.
  means: (action, { view }) => action.type === "challenge" && view.suspect !== null,
  isOpen: (scene) => isOnTurn(scene) && scene.view.suspect !== null,
  whyNot: () => t("uno.why.no_challenge"),
};

/** @param {Scene} scene */
export function rivalsExposed({ view, you }) {
  return view.exposed.filter((seat) => seat !== you && partnerOf(view, seat) !== you);
}

/**
 * @param {number} seat
 * @returns {Tap}
 */
export function catchTap(seat) {
  return {
    name: `catch ${seat}`,
    isRace: true,
    means: (action) => action.type === "catch" && action.seat === seat,
    isOpen: ({ view }) => view.exposed.includes(seat),
    whyNot(scene) {
      const [early] = rivalsExposed(scene);
      if (early !== undefined) return t("uno.why.head_start", { name: scene.name(early) });
      const partner = scene.view.exposed.find((one) => one !== scene.you);
      if (partner !== undefined) return t("uno.why.partner", { name: scene.name(partner) });
      return t("uno.why.no_catch");
    },
  };
}
