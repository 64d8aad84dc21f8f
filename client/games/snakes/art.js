/** Draws the squares, and whatever snakes and ladders the room has. */

import { STAR } from "../../kit/dice/table.js";
import { svg } from "../../kit/dom.js";
import { anchorOf, centreOf, SIDE, spineOf } from "./geometry.js";

/** @typedef {import("../../kit/dice/pawn.js").Spot} Spot */

const SKINS = 5;

/** @param {Spot[]} points */
function through(points) {
  return `M${points.map(({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L")}`;
}

/**
 * A transform that puts the origin on `from`, with the x axis pointing at `to`.
 * @param {Spot} from
 * @param {Spot} to
 */
function aimed(from, to) {
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  return `translate(${from.x} ${from.y}) rotate(${degrees})`;
}

/**
 * @param {number} start
 * @param {number} end
 */
function drawLadder(start, end) {
  const [foot, top] = [anchorOf(start), anchorOf(end)];
  const length = Math.hypot(top.x - foot.x, top.y - foot.y);
  const gaps = Math.round((length - 16) / 32);
  let rungs = "";
  for (let rung = 0; rung <= gaps; rung++) rungs += `M${8 + (rung * (length - 16)) / gaps} -17v34`;
  const rails = `M-8 -18H${length + 8}M-8 18H${length + 8}`;
  return svg(
    "g",
    { class: "ladder", transform: aimed(foot, top), "data-from": start, "data-to": end },
    svg("path", { class: "ladder-edge", d: rungs + rails }),
    svg("path", { class: "ladder-rungs", d: rungs }),
    svg("path", { class: "ladder-rails", d: rails }),
  );
}

/**
 * One side of a body that thins to the tip of its tail.
 * @param {Spot[]} spine
 * @param {number} width negative for the other side
 */
function flank(spine, width) {
  return spine.map((point, index) => {
    const before = spine[index - 1] ?? point;
    const after = spine[index + 1] ?? point;
    const angle = Math.atan2(after.y - before.y, after.x - before.x);
    const reach = width * (1.06 - (index / (spine.length - 1)) ** 3);
    return { x: point.x - Math.sin(angle) * reach, y: point.y + Math.cos(angle) * reach };
  });
}

/** @param {Spot[]} spine */
function drawHead(spine) {
  const eyes = [-11, 11].flatMap((cy) => [
    svg("circle", { class: "snake-eye", cx: -2, cy, r: 8 }),
    svg("circle", { class: "snake-pupil", cx: -4, cy, r: 4 }),
    svg("circle", { class: "snake-pupil", cx: -20, cy: cy / 2.4, r: 1.6 }),
  ]);
  return svg(
    "g",
    { class: "snake-head", transform: aimed(spine[0], spine[2]) },
    svg("path", { class: "snake-tongue", d: "M-26 0H-38l-7 -6M-38 0l-7 6" }),
    svg("path", {
      class: "snake-body",
      d: "M20 -13C10 -30 -28 -20 -28 0C-28 20 10 30 20 13",
    }),
    ...eyes,
  );
}

/**
 * @param {number} start
 * @param {number} end
 * @param {number} index
 */
function drawSnake(start, end, index) {
  const spine = spineOf(start, end);
  const outline = `${through([...flank(spine, 14), ...flank(spine, -14).reverse()])}Z`;
  const back = spine.slice(0, Math.round(spine.length * 0.84));
  return svg(
    "g",
    { class: "snake", "data-skin": index % SKINS, "data-from": start, "data-to": end },
    svg("path", { class: "snake-shadow", d: outline, transform: "translate(3 6)" }),
    svg("path", { class: "snake-body", d: outline }),
    svg("path", { class: "snake-pattern", d: through(back) }),
    drawHead(spine),
  );
}

/** @param {Record<string, number>} jumps */
export function drawBoard(jumps) {
  const squares = svg("g");
  // Last, so that no snake or ladder hides a number.
  const numbers = svg("g", { class: "snakes-numbers" });
  for (let square = 1; square <= 100; square++) {
    const { x, y } = centreOf(square);
    const shade = square === 100 ? "goal" : ["even", "odd"][square % 2];
    const box = { x: x - 50, y: y - 50, width: 100, height: 100 };
    squares.append(svg("rect", { class: `snakes-${shade}`, "data-square": square, ...box }));
    numbers.append(svg("text", { x: x - 45, y: y - 19 }, square));
  }
  const pairs = Object.entries(jumps).map(([start, end]) => [Number(start), end]);
  const ladders = pairs.filter(([start, end]) => end > start);
  const snakes = pairs.filter(([start, end]) => end < start);
  return [
    squares,
    svg("rect", { class: "snakes-rim", width: SIDE, height: SIDE }),
    svg("path", { class: "snakes-star", d: STAR, transform: "translate(58 67) scale(.95)" }),
    ...ladders.map(([start, end]) => drawLadder(start, end)),
    ...snakes.map(([start, end], index) => drawSnake(start, end, index)),
    numbers,
  ];
}
