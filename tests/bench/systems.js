// The servers that can be measured: how to start each, and which driver plays on it.

import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { BoardgameTable } from "./drivers/boardgame.js";
import { ColyseusTable } from "./drivers/colyseus.js";
import { YourTurnTable } from "./drivers/yourturn.js";
import { outputOf } from "./machine.js";

const HERE = import.meta.dirname;
export const ROOT = path.resolve(HERE, "../..");

export const SYSTEMS = {
  yourturn: checkout("Your Turn", ROOT),
  boardgame: peer("boardgame.io in memory", BoardgameTable, "boardgame.js"),
  flatfile: peer("boardgame.io on FlatFile", BoardgameTable, "boardgame.js", { stores: true }),
  colyseus: peer("Colyseus", ColyseusTable, "colyseus.js"),
};

/** Our server, from the source in `root`. It runs on that checkout's .venv if there is one. */
export function checkout(title, root) {
  const python = pythonOf(root);
  return {
    title,
    root,
    Table: YourTurnTable,
    launch: (folder, { store = `sqlite:///${folder}/rooms.sqlite3`, pushService }) => ({
      command: (port) => [
        ...[python, "-m", "yourturn", "--host", "127.0.0.1", "--no-rate-limits"],
        ...["--port", port, "--store", store, "--bot-pace", "0", "--push-services", pushService],
      ],
      env: { PYTHONPATH: `${root}/server:${root}/shared` },
    }),
  };
}

function pythonOf(root) {
  const own = path.join(root, ".venv/bin/python");
  return existsSync(own) ? own : path.join(ROOT, ".venv/bin/python");
}

function peer(title, Table, script, { stores = false } = {}) {
  return {
    title,
    Table,
    // V8 compiles by how often code has run, so a warm-up by time would leave a slow machine cold.
    warmupMoves: stores ? 0 : 10_000,
    launch: (folder) => ({
      command: (port) => [
        ...[process.execPath, "--expose-gc", "--import", path.join(HERE, "peers/collect.js")],
        ...[path.join(HERE, "peers", script), port, ...(stores ? [folder] : [])],
      ],
      env: { NODE_ENV: "production" },
      collectable: true,
    }),
  };
}

/** Redis with the only settings under which it keeps every write that it has acknowledged. */
export function durableRedis(folder) {
  return {
    command: (port) => [
      ...["redis-server", "--bind", "127.0.0.1", "--port", port, "--dir", folder],
      ...["--appendonly", "yes", "--appendfsync", "always", "--save", ""],
    ],
  };
}

export function describeSoftware(systems) {
  const { dependencies } = JSON.parse(readFileSync(path.join(HERE, "package.json"), "utf8"));
  const checkouts = Object.values(systems).filter((system) => system.root);
  return [
    ...checkouts.map(({ title, root, commit }) => `${title} at ${commit ?? commitOf(root)}`),
    outputOf(pythonOf(ROOT), "--version"),
    `Node ${process.versions.node}`,
    `boardgame.io ${dependencies["boardgame.io"]}`,
    `Colyseus ${dependencies["@colyseus/core"]}`,
    `Redis ${outputOf("redis-server", "--version").match(/v=(\S+)/)[1]}`,
  ].join(", ");
}

function commitOf(root) {
  try {
    return outputOf("git", "--no-optional-locks", "-C", root, "rev-parse", "--short", "HEAD");
  } catch {
    return "an unknown commit";
  }
}
