// Colyseus's own decoder, on the same websocket client as the other drivers.

import { decode, encode, Reflection } from "@colyseus/schema";
import { PROTOCOL_CODE_MASK, Protocol } from "@colyseus/shared-types";
import { post, Table } from "./table.js";

const JOINED = Buffer.of(Protocol.JOIN_ROOM);
const ROLL = messageOfType("roll");
const READY = messageOfType("ready");

export class ColyseusTable extends Table {
  async open() {
    this.seats.push(await this.#join("create/snakes"));
    this.seats.push(await this.look());
  }

  get over() {
    return this.seats[0].turn < 0;
  }

  act() {
    this.seats[this.seats[0].turn].socket.send(ROLL);
  }

  rematch() {
    return this.nextState(() => {
      for (const seat of this.seats) seat.socket.send(READY);
    });
  }

  look() {
    return this.#join(`joinById/${this.room}`);
  }

  async #join(route) {
    const [host] = this.hosts;
    const { processId, roomId, sessionId } = await post(`http://${host}/matchmake/${route}`, {});
    this.room = roomId;
    const seat = { seq: 0, turn: 0, positions: null, decoder: null };
    const url = `ws://${host}/${processId}/${roomId}?sessionId=${sessionId}`;
    seat.socket = this.connect(url, (frame) => hear(seat, frame));
    await this.until(() => seat.seq > 0);
    return seat;
  }
}

function hear(seat, frame) {
  const code = frame[0] & PROTOCOL_CODE_MASK;
  const cursor = { offset: 1 };
  if (code === Protocol.ROOM_STATE_PATCH || code === Protocol.ROOM_STATE) {
    seat.decoder.decode(frame, cursor);
    const { state } = seat.decoder;
    seat.seq = state.seq;
    seat.turn = state.turn;
    seat.positions = state.positions;
  } else if (code === Protocol.JOIN_ROOM) {
    // Skip the reconnection token and the serializer's name.
    cursor.offset += 1 + frame[cursor.offset];
    cursor.offset += 1 + frame[cursor.offset];
    const length = decode.number(frame, cursor);
    seat.decoder = Reflection.decode(frame.subarray(0, cursor.offset + length), cursor);
    seat.socket.send(JOINED);
  } else {
    throw new Error(`Unexpected Colyseus frame: ${frame.toString("hex")}`);
  }
}

function messageOfType(type) {
  const frame = Buffer.alloc(32, Protocol.ROOM_DATA);
  const cursor = { offset: 1 };
  encode.string(frame, type, cursor);
  return frame.subarray(0, cursor.offset);
}
