import { h, render } from "preact";
import { Rules } from "./rules/rules.jsx";

/**
 * @param {import("../games/contract.js").GameModule} game
 * @param {Record<string, unknown>} options
 * @param {"h2" | "h3"} Heading
 * @param {number} [version]
 */
export function rulesText(game, options, Heading, version) {
  const host = document.createElement("div");
  render(h(Rules, { game, options, Heading, version }), host);
  return host;
}
