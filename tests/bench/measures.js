// What is measured: each measure's trial, the cases that it is run on, and the columns it fills.

import { HOUSE, USUAL_ROUND_LENGTH } from "./peers/snakes.js";
import * as trials from "./trials.js";

// Two players need about 52 rolls in all on the house board and 535 on this one. Both have 16
// jumps and both are sent as `jumps`, so that only the length of the round differs.
const LONG_BOARD = {
  ...{ 7: 25, 18: 37, 26: 44, 28: 48, 13: 6, 31: 10, 32: 12, 45: 27, 47: 34 },
  ...{ 84: 64, 93: 73, 94: 14, 96: 15, 97: 16, 98: 80, 99: 17 },
};
// Only fifteen sixes in a row get through, so no round ends.
const ENDLESS_BOARD = Object.fromEntries(
  Array.from({ length: 89 }, (_, index) => [index + 7, 6]).filter(([square]) => square % 6),
);
const ENDLESS = { options: { jumps: ENDLESS_BOARD } };
const BASE = { timesTheRooms: 1, roundLength: USUAL_ROUND_LENGTH, options: { jumps: HOUSE } };

const COST = {
  movesPerCpuSecond: "Moves per CPU-second",
  movesPerSecond: "Moves per second",
  serverBusy: "Server busy, %",
  loadBusy: "Load busy, %",
};
const BYTES = { bytesDown: "Bytes per move, to all players", bytesUp: "Bytes per move, sent" };

const OURS = ["yourturn", "against"];
const IN_MEMORY = ["boardgame", "colyseus"];
const ALL = [...OURS, ...IN_MEMORY, "flatfile"];

/** Three rounds for what a target rests on. The rest have one, to keep the whole run short. */
export const ENOUGH_ROUNDS = 3;

export const MEASURES = {
  throughput: {
    title: ({ rooms }) => `Throughput, ${rooms} rooms`,
    trial: trials.throughput,
    systems: ALL,
    columns: { ...COST, ...BYTES },
  },
  memory: {
    title: ({ memoryRooms }) => `Memory, ${memoryRooms} connected rooms`,
    trial: trials.memory,
    systems: [...OURS, ...IN_MEMORY],
    columns: { roomKiB: "KiB per room", warmMiB: "MiB after the warm-up" },
  },
  latency: {
    title: ({ rooms, rate }) => `Latency, ${rate} moves a second over ${rooms} rooms`,
    trial: trials.latency,
    systems: [...OURS, ...IN_MEMORY],
    columns: { p99: "p99, ms", p50: "p50, ms", worst: "Worst, ms", lagP99: "Load's lag p99, ms" },
  },
  evening: {
    title: ({ eveningRooms }) => `An evening, ${eveningRooms} rooms that each move once in 3 s`,
    trial: trials.evening,
    systems: [...OURS, ...IN_MEMORY],
    columns: {
      playersPerCore: "Players per core",
      serverBusy: COST.serverBusy,
      movesPerSecond: COST.movesPerSecond,
      p99: "p99, ms",
    },
  },
  scaling: {
    title: ({ rooms }) => `Scaling, from ${rooms} rooms`,
    trial: trials.scaling,
    systems: OURS,
    scenarios: {
      base: BASE,
      "10x rooms": { ...BASE, timesTheRooms: 10 },
      "10x round": { ...BASE, roundLength: 535, options: { jumps: LONG_BOARD } },
      // Fewer rooms, since each newcomer is told to all, and filling one takes a while.
      "10x members": { ...BASE, timesTheRooms: 0.25, watchers: 18 },
      "10x history": { ...BASE, pastRounds: 20 },
    },
    columns: {
      serverMicros: "CPU per move, µs",
      roomKiB: "KiB per room",
      movesInRound: "Moves into the round, mean",
      loadBusy: COST.loadBusy,
    },
  },
  tables: {
    title: () => `${trials.CLUB_ROOMS} rooms, by the tables in each`,
    trial: trials.tables,
    systems: ["yourturn"],
    scenarios: {
      "1, moves alone": ENDLESS,
      "20, moves alone": { ...ENDLESS, tablesPerRoom: 20 },
      "1, whole rounds": {},
      "20, whole rounds": { tablesPerRoom: 20 },
    },
    columns: { serverMicros: "CPU per move, µs", ...BYTES },
  },
  rooms: {
    title: ({ rooms }) => `Other kinds of room, ${rooms} of them`,
    trial: trials.throughput,
    systems: OURS,
    scenarios: { notifications: { notifications: true }, "a bot": { bots: 1 } },
    columns: { ...COST, ...BYTES },
  },
  games: {
    title: ({ rooms }) => `Other games, ${rooms} rooms`,
    trial: trials.throughput,
    systems: OURS,
    scenarios: {
      "UNO, 4 seats": { game: "uno", seats: 4 },
      "UNO, 10 seats": { game: "uno", seats: 10 },
      "Ludo, 4 seats": { game: "ludo", seats: 4 },
    },
    columns: { ...COST, ...BYTES },
  },
  redis: {
    title: ({ rooms }) => `On Redis, ${rooms} rooms`,
    trial: trials.throughput,
    systems: OURS,
    scenarios: { "one node": { redisNodes: 1 }, "two nodes": { redisNodes: 2 } },
    columns: {
      ...COST,
      serverMicros: "Nodes' CPU per move, µs",
      redisMicros: "Redis's CPU per move, µs",
    },
  },
  crash: {
    title: () => "After kill -9 in mid-play",
    trial: trials.crash,
    systems: ALL,
    rounds: 1,
    columns: { intact: "Games intact", games: "Games" },
  },
};
