/** Snakes & Ladders in words. The board itself is in board.js. */

import { t } from "../../kit/i18n.js";
import { COLOURS } from "../../kit/marks.js";

export { mount } from "./board.js";

/** @typedef {import("../contract.js").GameModule<import("./types.js").Types>} Module */

/** @type {Module["tell"]} */
export function tell(event, scene) {
  const name = scene.name(event.seat);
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
    default:
      return null;
  }
}

/** @type {Module["prompt"]} */
export function prompt() {
  return t("snakes.prompt");
}

/** @type {Module["describe"]} */
export function describe({ view, name }) {
  const players = view.positions.flatMap((square, seat) => {
    if (view.out.includes(seat)) return [];
    const values = { name: name(seat), square };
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
  return [
    {
      heading: t("snakes.rules.aim"),
      paragraphs: [t("snakes.rules.race"), t(`snakes.rules.finish.${options.finish}`)],
    },
    {
      heading: t("snakes.rules.turn"),
      paragraphs: [
        t("snakes.rules.roll"),
        t("snakes.rules.jumps"),
        t(`snakes.rules.board.${board}`),
      ],
    },
    {
      heading: t("snakes.rules.sharing"),
      paragraphs: [t("snakes.rules.bonus"), t("snakes.rules.bonus_after")],
    },
  ];
}

/** @type {Module["standing"]} */
export function standing({ view }, seat) {
  return view.out.includes(seat) ? "" : String(view.positions[seat]);
}

/** @type {NonNullable<Module["colourOf"]>} */
export function colourOf(seat) {
  return COLOURS[seat];
}
