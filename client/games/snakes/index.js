/** Snakes & Ladders in words. The board itself is in board.js. */

import { inSections, t } from "../../kit/i18n.js";
import { COLOURS } from "../../kit/marks.js";
import { placeOf } from "../../kit/places.js";

export { mount } from "./board.js";
export { isNearWin } from "./pieces.js";

/** @typedef {import("../contract.js").GameModule<import("./types.js").Types>} Module */

/** @type {Module["tell"]} */
export function tell(event, scene) {
  const name = "seat" in event ? scene.name(event.seat) : "";
  switch (event.type) {
    case "rolled":
      return t("snakes.rolled", { name, die: event.die });
    case "walked": {
      const square = event.path[event.path.length - 1];
      return event.bounced ? t("snakes.bounced", { square }) : t("snakes.walked", { square });
    }
    case "overshot":
      return t("snakes.overshot", { needs: event.needs });
    case "stepped":
      return t("snakes.stepped", { square: event.path[event.path.length - 1] });
    case "jumped":
      return t(`snakes.took.${event.by}`, { square: event.end });
    case "stuck":
      return t(`snakes.stuck.${event.reason}`);
    case "rolls_again":
      return t("snakes.rolls_again");
    case "finished":
      return t("snakes.finished", { name, place: event.place });
    default:
      return null;
  }
}

/** @type {Module["prompt"]} */
export function prompt({ view, options }) {
  const isWaiting = options.six_to_start && view.positions[view.turn ?? 0] === 0;
  return isWaiting ? t("snakes.prompt_six") : t("snakes.prompt");
}

/** @type {Module["describe"]} */
export function describe({ view, name }) {
  const players = view.positions.flatMap((square, seat) => {
    if (view.out.includes(seat)) return [];
    const values = { name: name(seat), square };
    const place = placeOf(view, seat);
    if (place) return t("snakes.finished", { ...values, place });
    return square === 0 ? t("snakes.waiting", values) : t("snakes.standing", values);
  });
  const jumps = Object.entries(view.jumps).map(([start, end]) =>
    end > Number(start) ? t("snakes.ladder", { start, end }) : t("snakes.snake", { start, end }),
  );
  return [...players, ...jumps];
}

/** @type {Module["rules"]} */
export function rules(options) {
  const board = options.jumps ? "own" : options.board;
  const sections = {
    aim: ["race", `finish.${options.finish}`, options.play_on && "play_on"],
    turn: [
      options.six_again ? "roll_again" : "roll",
      options.six_to_start && "six_to_start",
      "jumps",
      `board.${board}`,
    ],
    ...(options.shared_squares ? { meeting: ["shared"] } : { sharing: ["bonus", "bonus_after"] }),
    placing: ["places"],
  };
  return inSections(sections, (key) => t(`snakes.rules.${key}`));
}

/** @type {Module["standing"]} */
export function standing({ view }, seat) {
  return view.out.includes(seat) ? "" : String(view.positions[seat]);
}

/** @type {NonNullable<Module["colourOf"]>} */
export function colourOf(seat) {
  return COLOURS[seat];
}

/** @type {NonNullable<Module["loadEnding"]>} */
export function loadEnding() {
  return import("./ending/index.js");
}

/** @type {NonNullable<Module["loadLesson"]>} */
export function loadLesson() {
  return import("./lesson/index.js");
}
