/** A renderer for any game. It stands in for whatever a game's own renderer lacks. */

import { t } from "../kit/i18n.js";
import { COLOURS } from "../kit/marks.js";
import { mountPlain } from "./board.js";
import { aboutGrid, deedInWords, gridOf, inWords, labelFor, ownFields, textOf } from "./words.js";

/**
 * @param {string} id
 * @param {boolean} hasOwnBoard which leaves out what only explains the plain board
 * @returns {import("../games/contract.js").GameModule}
 */
export function plainRenderer(id, hasOwnBoard) {
  return {
    mount: (stage, shell) => mountPlain(id, stage, shell),
    tell({ seat, ...event }, scene) {
      const deed = `${deedInWords(id, event, scene)}.`;
      return typeof seat === "number" ? `${scene.name(seat)} · ${deed}` : deed;
    },
    prompt: (scene) => textOf(id, "prompt") ?? (scene.legal.length ? t(promptFor(scene)) : ""),
    advise: (action, scene) => `${deedInWords(id, action, scene)}.`,
    describe: (scene) => [
      ...aboutGrid(id, scene),
      ...ownFields(scene).map(([name, value]) => `${labelFor(id, name)}: ${inWords(id, value)}.`),
    ],
    rules(options) {
      const rules = textOf(id, "rules", options) ?? (hasOwnBoard ? "" : t("plain.rules"));
      const paragraphs = [textOf(id, "blurb") ?? "", ...rules.split("\n")].filter(Boolean);
      return [{ heading: textOf(id, "title") ?? id, paragraphs }];
    },
    // With no grid, a view's bare numbers may stand for players.
    standing: (scene, seat) => (hasOwnBoard || gridOf(scene) ? "" : `#${seat}`),
    // Red and green are the pair that most people confuse.
    colourOf: hasOwnBoard ? undefined : (seat, seats) => COLOURS[seats === 2 ? seat * 3 : seat],
  };
}

/** @param {import("../games/contract.js").Scene} scene */
function promptFor(scene) {
  const all = (/** @type {string} */ field) =>
    gridOf(scene) && scene.legal.every((one) => one[field]);
  if (all("square")) return "plain.prompt.tap";
  return all("source") ? "plain.prompt.step" : "plain.prompt";
}
