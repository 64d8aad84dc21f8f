// Speaks Socket.IO by hand. The official client runs a copy of the game, at a server's cost.

import { randomUUID } from "node:crypto";
import { Table } from "./table.js";

const OPEN = "0";
const PING = "2";
const PONG = "3";
const CONNECT = "40/snakes,";
const EVENT = "42/snakes,";

export class BoardgameTable extends Table {
  async open() {
    this.seats = [this.#sit("0"), this.#sit("1")];
    await this.untilAll((seat) => seat.connected);
    await this.rematch();
  }

  get over() {
    return this.seats[0].ctx.gameover !== undefined;
  }

  act() {
    const seat = this.seats[this.seats[0].ctx.currentPlayer];
    const action = { type: "MAKE_MOVE", payload: { type: "roll", args: [], playerID: seat.id } };
    emit(seat, "update", action, seat.seq, this.match, seat.id);
  }

  /** Syncing to a new id makes a match. That is its cheapest way: no lobby, no credentials. */
  async rematch() {
    this.match = randomUUID().slice(-11);
    // In turn, or on FlatFile both players would make the match.
    for (const seat of this.seats) await this.#sync(seat);
  }

  async look() {
    const seat = this.#sit(null);
    await this.until(() => seat.connected);
    await this.#sync(seat);
    return seat;
  }

  #sync(seat) {
    emit(seat, "sync", this.match, seat.id, null, 2);
    return this.until(() => seat.match === this.match);
  }

  #sit(id) {
    const seat = { id, connected: false, match: null, seq: 0, positions: null, ctx: null };
    const url = `ws://${this.hosts[0]}/socket.io/?EIO=4&transport=websocket`;
    seat.socket = this.connect(url, (data) => hear(seat, data.toString()));
    return seat;
  }
}

function emit(seat, ...event) {
  seat.socket.send(EVENT + JSON.stringify(event));
}

function hear(seat, packet) {
  if (packet.startsWith(EVENT)) {
    const [name, match, body] = JSON.parse(packet.slice(EVENT.length));
    if (name === "update") adopt(seat, match, body);
    if (name === "sync") adopt(seat, match, body.state);
  } else if (packet === PING) {
    seat.socket.send(PONG);
  } else if (packet.startsWith(OPEN)) {
    seat.socket.send(CONNECT);
  } else if (packet.startsWith(CONNECT)) {
    seat.connected = true;
  } else {
    throw new Error(`Unexpected Socket.IO packet: ${packet}`);
  }
}

function adopt(seat, match, state) {
  seat.match = match;
  seat.seq = state._stateID;
  seat.positions = state.G.positions;
  seat.ctx = state.ctx;
}
