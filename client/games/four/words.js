/** The game in sentences: what happened, what to do, where things stand, and the rules. */

import { inSections, t } from "../../kit/i18n.js";

/** @import { Module, Scene } from "./index.js" */

/** @param {number[]} place */
function counted([column, row]) {
  return { column: column + 1, row: row + 1 };
}

/** @type {Module["tell"]} */
export function tell(event, { name }) {
  if (event.type !== "dropped") return null;
  return t("four.dropped", { name: name(event.seat), ...counted([event.column, event.row]) });
}

export const prompt = () => t("four.prompt");

/** @type {Module["advise"]} */
export const advise = ({ column }) => t("four.advice", { number: column + 1 });

export const standing = () => "";

/**
 * @param {Scene} scene
 * @param {number} column
 */
export function aboutColumn({ view, name }, column) {
  const discs = view.columns[column].map(name).join(", ");
  return t(discs ? "four.column" : "four.column.empty", { number: column + 1, discs });
}

/** @type {Module["describe"]} */
export function describe(scene) {
  const { columns, last, line } = scene.view;
  const places = line.map((place) => t("four.place", counted(place))).join("; ");
  return [
    ...(places ? [t("four.about.line", { places })] : []),
    ...(last ? [t("four.about.last", { place: t("four.place", counted(last)) })] : []),
    ...columns.map((_, column) => aboutColumn(scene, column)),
  ];
}

export function rules() {
  const sections = { aim: ["aim.text"], turn: ["turn.text", "keys"], slip: ["slip.text"] };
  return inSections(sections, (key) => t(`four.rules.${key}`));
}
