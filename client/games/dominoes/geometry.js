/**
 * Where each tile of the line lies. From the lead, the right arm winds down the table in rows and
 * the left arm winds up it. Lengths are in halves of a tile.
 */

/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {angle: number}} Spot a tile's middle. At 0° it stands, first half on top */

const NARROWEST = 6;
/** Room all round for an end's marker, and for the ring on the latest tile. */
const MARGIN = 0.4;

/**
 * @param {number[][]} tiles from the lead outwards
 * @param {1 | -1} way 1 for the right arm
 * @param {number} start how far the lead reaches
 * @param {number} width
 * @param {Spot[]} doubles those that lie across the line. This arm's are added
 */
function layArm(tiles, way, start, width, doubles) {
  let [x, y, heading] = [way * start, 0, Number(way)];
  let isAtCorner = false;
  const spots = tiles.map(([one, other]) => {
    const across = { x: x + heading / 2, y, angle: 0 };
    // One that touched a double in the next row would seem to join it.
    const touches = doubles.some((it) => Math.abs(it.y - y) === 2 && Math.abs(it.x - across.x) < 2);
    const length = one === other && !isAtCorner && !touches ? 1 : 2;
    isAtCorner = x * heading + length > width / 2 - 1;
    if (isAtCorner) {
      const corner = { ...across, y: y + way / 2 };
      [x, y, heading] = [x + heading, y + 2 * way, -heading];
      return corner;
    }
    x += heading * length;
    if (length === 2) return { x: x - heading, y, angle: -90 * heading * way };
    doubles.push(across);
    return across;
  });
  return { spots, end: { x: x + heading * 0.6, y } };
}

/**
 * @param {number[][]} line
 * @param {number} lead
 * @param {number} width
 */
function lay(line, lead, width) {
  const first = { x: 0, y: 0, angle: line[lead][0] === line[lead][1] ? 0 : -90 };
  const doubles = first.angle ? [] : [first];
  const start = first.angle ? 1 : 0.5;
  const right = layArm(line.slice(lead + 1), 1, start, width, doubles);
  const left = layArm(line.slice(0, lead).reverse(), -1, start, width, doubles);
  return { spots: [...left.spots.reverse(), first, ...right.spots], ends: [left.end, right.end] };
}

/**
 * @param {(Point & {angle?: number})[]} things tiles, and the markers at the ends
 * @param {"x" | "y"} axis
 */
function spanOf(things, axis) {
  const edges = things.flatMap(({ angle, ...point }) => {
    const reach = angle !== undefined && (angle === 0) === (axis === "y") ? 1 : 0.5;
    return [point[axis] - reach, point[axis] + reach];
  });
  const [low, high] = [Math.min(...edges), Math.max(...edges)];
  return { middle: (low + high) / 2, length: high - low + MARGIN };
}

/**
 * The line with the largest tiles that fit, in pixels from the middle of the room.
 * @param {number[][]} line one tile or more, each turned as it lies
 * @param {number} lead the place in it of the first tile
 * @param {{width: number, height: number}} room
 * @param {number} largest half a tile at most, in pixels
 */
export function layOut(line, lead, room, largest) {
  // It widens in whole tiles, so that most moves leave the bends where they were.
  for (let width = Math.max(NARROWEST, Math.ceil(room.width / largest)); ; width += 2) {
    const unit = room.width / (width + MARGIN);
    const { spots, ends } = lay(line, lead, width);
    const [across, down] = [spanOf([...spots, ...ends], "x"), spanOf([...spots, ...ends], "y")];
    if (down.length * unit > room.height) continue;
    /** @type {<Thing extends Point>(thing: Thing) => Thing} */
    const placed = (thing) => ({
      ...thing,
      x: (thing.x - across.middle) * unit,
      y: (thing.y - down.middle) * unit,
    });
    return { unit, spots: spots.map(placed), ends: ends.map(placed) };
  }
}
