import { median } from "./statistics.js";

const atLeast = (bound) => ({ goal: `at least ${bound}`, holds: (ratio) => ratio >= bound });
const atMost = (bound) => ({ goal: `at most ${bound}`, holds: (ratio) => ratio <= bound });
const ABOUT_FLAT = atMost(1.25);

/** Our figure over another system's. */
function versus(measure, figure, system, limit = {}, scenario = "") {
  const top = { system: "yourturn", scenario };
  return { measure, figure, top, bottom: { system, scenario }, ...limit };
}

/** Our figure in a larger scenario over our figure in a smaller one. */
function grown(figure, scenario, limit = ABOUT_FLAT, measure = "scaling", base = "base") {
  const top = { system: "yourturn", scenario };
  return { measure, figure, top, bottom: { ...top, scenario: base }, ...limit };
}

const TARGETS = [
  versus("throughput", "movesPerCpuSecond", "boardgame", atLeast(1)),
  versus("throughput", "movesPerCpuSecond", "against", atLeast(1.3)),
  versus("throughput", "bytesDown", "against", atMost(0.5)),
  versus("rooms", "movesPerCpuSecond", "against", atLeast(1), "notifications"),
  versus("rooms", "movesPerCpuSecond", "against", atLeast(1.3), "a bot"),
  versus("games", "movesPerCpuSecond", "against", atLeast(1.3), "UNO, 10 seats"),
  versus("evening", "playersPerCore", "boardgame", atLeast(1)),
  versus("memory", "roomKiB", "colyseus", atMost(0.8)),
  versus("latency", "p99", "boardgame", atMost(1)),
  grown("serverMicros", "10x rooms"),
  grown("roomKiB", "10x rooms"),
  grown("serverMicros", "10x round"),
  grown("roomKiB", "10x round"),
  grown("serverMicros", "10x history"),
  grown("serverMicros", "20, moves alone", ABOUT_FLAT, "tables", "1, moves alone"),
  // These have no bound.
  grown("serverMicros", "10x members", {}),
  grown("serverMicros", "20, whole rounds", {}, "tables", "1, whole rounds"),
  versus("throughput", "movesPerCpuSecond", "colyseus"),
  versus("throughput", "movesPerCpuSecond", "flatfile"),
  versus("evening", "playersPerCore", "colyseus"),
  versus("redis", "movesPerCpuSecond", "against", {}, "one node"),
  versus("evening", "playersPerCore", "against"),
  versus("memory", "roomKiB", "against"),
  versus("latency", "p99", "against"),
];

/** The targets that `results` bear on. Each ratio is taken within a round, then the median. */
export function judge(results) {
  return TARGETS.flatMap(({ holds, ...target }) => {
    const roundsOf = ({ system, scenario }) =>
      results.filter(
        (result) =>
          result.figures &&
          result.measure === target.measure &&
          result.system === system &&
          result.scenario === scenario,
      );
    const bottoms = roundsOf(target.bottom);
    const pairs = roundsOf(target.top).flatMap((top) => {
      const bottom = bottoms.find(({ round }) => round === top.round);
      return bottom ? [[top.figures[target.figure], bottom.figures[target.figure]]] : [];
    });
    if (!pairs.length) return [];
    const ratios = pairs.map(([top, bottom]) => top / bottom);
    const ratio = median(ratios);
    // Over too few rooms, memory can seem to shrink. Such a run proves nothing.
    const sound = pairs.flat().every((figure) => figure > 0);
    return [{ ...target, ratios, ratio, met: holds && sound ? holds(ratio) : null }];
  });
}
