// Each trial takes a started rig, the options and a scenario, and returns its figures.

import { isDeepStrictEqual } from "node:util";
import { playAtRate, playFlatOut, playMoves, within } from "./load.js";
import { cpuSeconds } from "./machine.js";
import { USUAL_ROUND_LENGTH } from "./peers/snakes.js";
import { percentile, sum } from "./statistics.js";

export const CLUB_ROOMS = 5;
const WARMUP_ROOMS = 50;
const MOVES_BEFORE_WEIGHING = 4;
const SETTLE_SECONDS = 0.5;
const MOVES_BEFORE_KILL = 4;
const REJOIN_SECONDS = 5;
const THINKING_SECONDS = 3;

export async function throughput(rig, options, scenario) {
  return costOfPlay(rig, await rig.open(options.rooms, scenario), options);
}

/** A room stores one change at a time, so as many rooms make as many writes for each sync. */
export async function tables(rig, options, scenario) {
  const count = CLUB_ROOMS * (scenario.tablesPerRoom ?? 1);
  return costOfPlay(rig, await rig.open(count, scenario), options);
}

async function costOfPlay(rig, tables, timing) {
  const [before, after] = await playFlatOut(tables, timing, (moves) => ({
    moves,
    clock: performance.now() / 1000,
    server: sum(rig.nodes.map((node) => node.cpuSeconds)),
    redis: rig.redis?.cpuSeconds ?? 0,
    load: cpuSeconds(process.pid),
    down: sum(tables.map((table) => table.traffic.down)),
    up: sum(tables.map((table) => table.traffic.up)),
  }));
  const spent = (field) => after[field] - before[field];
  const moves = spent("moves");
  if (!moves || !spent("server")) throw new Error("Too little was played: raise --seconds");
  return {
    movesPerCpuSecond: moves / spent("server"),
    movesPerSecond: moves / spent("clock"),
    serverMicros: (1e6 * spent("server")) / moves,
    redisMicros: (1e6 * spent("redis")) / moves,
    serverBusy: (100 * spent("server")) / spent("clock"),
    loadBusy: (100 * spent("load")) / spent("clock"),
    bytesDown: spent("down") / moves,
    bytesUp: spent("up") / moves,
  };
}

export async function latency(rig, { rooms, warmup, warmupMoves, rate, latencySeconds }) {
  const tables = await rig.open(rooms);
  await playFlatOut(tables, { warmup, warmupMoves });
  globalThis.gc();
  // One unbroken run, of which the start is left out.
  const { latencies, lags } = await playAtRate(tables, rate, SETTLE_SECONDS + latencySeconds);
  const settled = (values) => values.subarray(Math.floor(SETTLE_SECONDS * rate));
  return {
    p50: percentile(settled(latencies), 0.5),
    p99: percentile(settled(latencies), 0.99),
    worst: percentile(settled(latencies), 1),
    lagP99: percentile(settled(lags), 0.99),
  };
}

/** Many slow rooms, where a heartbeat or a timer for each socket costs as much as the moves. */
export async function evening(rig, { eveningRooms, eveningSeconds, warmup, warmupMoves }) {
  const tables = await rig.open(eveningRooms);
  await playFlatOut(tables.slice(0, WARMUP_ROOMS), { warmup, warmupMoves });
  await spreadOverRound(tables, USUAL_ROUND_LENGTH);
  const rate = eveningRooms / THINKING_SECONDS;
  // Long enough for the rooms' moves and heartbeats to fall into their rhythm.
  await playAtRate(tables, rate, 2 * THINKING_SECONDS);

  const [server] = rig.nodes;
  const before = { cpu: server.cpuSeconds, clock: performance.now() };
  const { latencies } = await playAtRate(tables, rate, eveningSeconds);
  const seconds = (performance.now() - before.clock) / 1000;
  const cores = (server.cpuSeconds - before.cpu) / seconds;
  if (!cores) throw new Error("Too little was played: raise --evening-seconds");
  return {
    playersPerCore: sum(tables.map((table) => table.seats.length)) / cores,
    serverBusy: 100 * cores,
    movesPerSecond: latencies.length / seconds,
    p99: percentile(latencies, 0.99),
  };
}

/** Or with many rooms or long rounds all would be young, and none would come to a rematch. */
function spreadOverRound(tables, roundLength) {
  return playMoves(tables, (index) => Math.floor((roundLength * index) / tables.length));
}

/** The warm-up's rooms stay connected, so that no later room lives in memory that they freed. */
async function warmResidentKiB(rig, timing, scenario) {
  await playFlatOut(await rig.open(WARMUP_ROOMS, scenario), timing);
  return rig.nodes[0].residentKiB();
}

export async function memory(rig, { memoryRooms, warmup, warmupMoves }) {
  const before = await warmResidentKiB(rig, { warmup, warmupMoves });
  await playMoves(await rig.open(memoryRooms), () => MOVES_BEFORE_WEIGHING);
  const after = await rig.nodes[0].residentKiB();
  return { roomKiB: (after - before) / memoryRooms, warmMiB: before / 1024 };
}

export async function scaling(rig, { rooms, warmup, seconds }, scenario) {
  const count = Math.ceil(rooms * scenario.timesTheRooms);
  const before = await warmResidentKiB(rig, { warmup: warmup / 2 }, { options: scenario.options });
  const tables = await rig.open(count, scenario);
  await spreadOverRound(tables, scenario.roundLength);
  const cost = await costOfPlay(rig, tables, { warmup: SETTLE_SECONDS, seconds });
  return {
    ...cost,
    roomKiB: ((await rig.nodes[0].residentKiB()) - before) / count,
    movesInRound: sum(tables.map((table) => table.movesInRound)) / count,
  };
}

export async function crash(rig, { rooms }) {
  const [server] = rig.nodes;
  const tables = await rig.open(rooms);
  await playMoves(tables, () => 1);
  // Without this control, a broken driver would pass for a system that loses games.
  if (!(await isIntact(tables[0]))) throw new Error("A game looks lost before the kill");

  let movesLeft = rooms * MOVES_BEFORE_KILL;
  const playUntilKilled = async (table) => {
    while (!table.over) {
      await table.move();
      movesLeft -= 1;
      if (movesLeft === 0) server.kill();
    }
  };
  await Promise.allSettled(tables.map(playUntilKilled));
  if (movesLeft > 0) throw new Error("Play stopped before the kill");
  await server.kill();
  for (const table of tables) table.hangUp();

  await server.start();
  const verdicts = await Promise.all(tables.map((table) => isIntact(table).catch(() => false)));
  return { intact: verdicts.filter(Boolean).length, games: rooms };
}

/** The server has the last state that a player saw, or the one move that was under way. */
async function isIntact(table) {
  const { seen } = table;
  const found = await within(REJOIN_SECONDS, table.look());
  if (found.seq === seen.seq) return isDeepStrictEqual([...found.positions], seen.positions);
  return found.seq === seen.seq + 1;
}
