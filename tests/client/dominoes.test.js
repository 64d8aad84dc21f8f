import assert from "node:assert/strict";
import { test } from "node:test";
import { layOut } from "../../client/games/dominoes/geometry.js";

// What the line has on a phone of 360 by 640, on the same phone sideways, and on a desktop.
const ROOMS = [
  { width: 332, height: 250, least: 15 },
  { width: 410, height: 165, least: 14 },
  { width: 900, height: 430, least: 30 },
];
const SLACK = 1e-6;

let seed = 1;
function below(bound) {
  seed = (seed * 48271) % 2147483647;
  return seed % bound;
}

/** All 28, end to end. */
function wholeLine() {
  const tiles = [0, 1, 2, 3, 4, 5, 6].flatMap((high) =>
    Array.from({ length: high + 1 }, (_, low) => [low, high]),
  );
  const line = [];
  for (let end = below(7); tiles.length; end = line.at(-1)[1]) {
    const fitting = tiles.filter((tile) => tile.includes(end));
    if (!fitting.length) return wholeLine();
    const [[low, high]] = tiles.splice(tiles.indexOf(fitting[below(fitting.length)]), 1);
    line.push([end, low + high - end]);
  }
  return line;
}

/** The middles of a tile's first half and its second. */
function halvesOf({ x, y, angle }, unit) {
  const turn = (angle * Math.PI) / 180;
  return [-0.5, 0.5].map((along) => ({
    x: x - Math.sin(turn) * along * unit,
    y: y + Math.cos(turn) * along * unit,
  }));
}

const apart = (one, other) => Math.max(Math.abs(one.x - other.x), Math.abs(one.y - other.y));

function* layouts() {
  for (let round = 0; round < 200; round++) {
    const line = wholeLine().slice(0, round % 2 ? 28 : 1 + below(28));
    const lead = below(line.length);
    for (const room of ROOMS) yield { line, room, ...layOut(line, lead, room, room.width / 10) };
  }
}

test("each tile touches the next by the halves that match", () => {
  for (const { line, unit, spots } of layouts())
    for (let at = 1; at < line.length; at++) {
      // A double may be joined at either half, or at its waist.
      const joints = (nth, half) => {
        const halves = halvesOf(spots[nth], unit);
        return line[nth][0] === line[nth][1] ? [...halves, spots[nth]] : [halves[half]];
      };
      const gaps = joints(at - 1, 1).flatMap((one) =>
        joints(at, 0).map((other) => Math.hypot(one.x - other.x, one.y - other.y)),
      );
      assert.ok(Math.abs(Math.min(...gaps) - unit) < SLACK, `${at} in ${line.join(" ")}`);
    }
});

test("no tile or end covers another, or leaves the table", () => {
  for (const { line, room, unit, spots, ends } of layouts()) {
    const squares = [...spots.flatMap((spot) => halvesOf(spot, unit)), ...ends];
    squares.forEach((one, at) => {
      assert.ok(Math.abs(one.x) + unit / 2 <= room.width / 2 + SLACK, line.join(" "));
      assert.ok(Math.abs(one.y) + unit / 2 <= room.height / 2 + SLACK, line.join(" "));
      const nearest = Math.min(...squares.slice(0, at).map((other) => apart(one, other)));
      assert.ok(nearest > unit - SLACK, line.join(" "));
    });
  }
});

test("the pips stay large enough to read, wherever the lead lies among 28 tiles", () => {
  for (const { room, unit } of layouts()) assert.ok(unit >= room.least, `${unit} of ${room.least}`);
});
