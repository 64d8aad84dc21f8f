// Usage: node boardgame.js PORT [FOLDER]. With a folder, matches are kept in FlatFile.

import { FlatFile, Origins, Server } from "boardgame.io/dist/cjs/server.js";
import { GOAL, travel } from "./snakes.js";

const [port, folder] = process.argv.slice(2);

const snakes = {
  name: "snakes",
  disableUndo: true,
  setup: () => ({ positions: [0, 0], die: 0 }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    roll: ({ G, ctx, random }) => {
      const seat = ctx.playOrderPos;
      G.die = random.D6();
      G.positions[seat] = travel(G.positions[seat], G.die, G.positions[1 - seat]);
    },
  },
  endIf: ({ G, ctx }) => (G.positions.includes(GOAL) ? { winner: ctx.currentPlayer } : undefined),
};

// A file that a crash cut short should cost one match, not the whole server.
process.on("unhandledRejection", (error) => console.error(error));

const db = folder ? new FlatFile({ dir: folder }) : undefined;
const server = Server({ games: [snakes], db, origins: [Origins.LOCALHOST] });
// It has no setting for the host, but hands `port` to Node's `listen` as it is.
await server.run({ port: { port: Number(port), host: "127.0.0.1" } });
