// Usage: node colyseus.js PORT

import { Room, Server } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { GOAL, travel } from "./snakes.js";

const NOBODY = -1;
const HOUR = 3_600_000;

const SnakesState = schema(
  { seq: t.uint32(), turn: t.int8(), die: t.uint8(), positions: t.array("uint8") },
  "SnakesState",
);

class SnakesRoom extends Room {
  // Patches go out after each move. With `null`, every room would still tick 60 times a second.
  patchRate = HOUR;
  state = new SnakesState({ seq: 1, turn: 0, die: 0, positions: [0, 0] });
  players = [];
  ready = new Set();

  onCreate() {
    this.onMessage("roll", (client) => this.roll(client));
    this.onMessage("ready", (client) => this.voteForRematch(client));
    // Or the first move's patch would add the opening positions a second time.
    this.broadcastPatch();
  }

  /** The first two play, and anyone else watches. */
  onJoin(client) {
    if (this.players.length < 2) this.players.push(client.sessionId);
  }

  roll(client) {
    const { turn, positions } = this.state;
    if (client.sessionId !== this.players[turn]) return;
    this.state.die = 1 + Math.floor(Math.random() * 6);
    positions[turn] = travel(positions[turn], this.state.die, positions[1 - turn]);
    this.state.turn = positions[turn] === GOAL ? NOBODY : 1 - turn;
    this.publish();
  }

  voteForRematch(client) {
    if (this.state.turn !== NOBODY || !this.players.includes(client.sessionId)) return;
    if (this.ready.add(client.sessionId).size < 2) return;
    this.ready.clear();
    this.state.positions[0] = 0;
    this.state.positions[1] = 0;
    this.state.turn = 0;
    this.publish();
  }

  publish() {
    this.state.seq += 1;
    this.broadcastPatch();
  }
}

const server = new Server({ transport: new WebSocketTransport(), greet: false });
server.define("snakes", SnakesRoom);
await server.listen(Number(process.argv[2]), "127.0.0.1");
