import { once } from "node:events";
import http from "node:http";
import { text } from "node:stream/consumers";
import WebSocket from "ws";

/**
 * The players of one room, each on a socket of their own. A driver extends this with:
 *
 * - `open(scenario)`: make a room, seat everyone and wait for the first state;
 * - `act()`: send the next move, as the player on turn;
 * - `over`: whether the round has ended;
 * - `rematch()`: start the next round and wait for its first state;
 * - `look()`: the `{seq, positions}` that the server gives a new connection to this room.
 *
 * It keeps the `seq` and `positions` of each seat current, from what that seat receives.
 */
export class Table {
  seats = [];
  movesInRound = 0;
  #sockets = [];
  #streams = [];
  #waiter = null;
  #failure = null;

  /** @param {string[]} hosts The `address:port` of each node. */
  constructor(hosts) {
    this.hosts = hosts;
  }

  /** Resolves once every player holds the move's result. */
  async move() {
    await this.nextState(() => this.act());
    this.movesInRound += 1;
  }

  async restartIfOver() {
    if (!this.over) return;
    await this.rematch();
    this.movesInRound = 0;
  }

  nextState(cause) {
    const next = this.seats[0].seq + 1;
    cause();
    return this.untilAll((seat) => seat.seq >= next);
  }

  untilAll(holds) {
    return this.until(() => this.seats.every(holds));
  }

  /** The condition is tried after each message. A table waits for one thing at a time. */
  until(condition) {
    return new Promise((resolve, reject) => {
      if (this.#failure) reject(this.#failure);
      else if (condition()) resolve();
      else this.#waiter = { condition, resolve, reject };
    });
  }

  /** `hear` gets each message, and throws if it is a refusal. */
  connect(url, hear) {
    const socket = new WebSocket(url, { perMessageDeflate: false, skipUTF8Validation: true });
    const fail = (error) => this.#sockets.includes(socket) && this.#fail(error);
    this.#sockets.push(socket);
    socket.on("upgrade", (response) => this.#streams.push(response.socket));
    socket.on("error", fail);
    socket.on("close", (code) => fail(new Error(`The server closed a socket with ${code}`)));
    socket.on("message", (data) => {
      try {
        hear(data);
        if (this.#waiter?.condition()) this.#waiter.resolve();
      } catch (error) {
        fail(error);
      }
    });
    return socket;
  }

  /** Bytes so far, with websocket framing and without TCP's. */
  get traffic() {
    const total = (field) => this.#streams.reduce((sum, stream) => sum + stream[field], 0);
    return { down: total("bytesRead"), up: total("bytesWritten") };
  }

  /** The newest state that any player holds. */
  get seen() {
    const { seq, positions } = this.seats.reduce((a, b) => (b.seq > a.seq ? b : a));
    return { seq, positions: [...positions] };
  }

  /** Drops every socket and ends any wait. After that, only `look` is of use. */
  hangUp() {
    this.#waiter?.reject(new Error("The players hung up"));
    this.#waiter = null;
    this.#failure = null;
    for (const socket of this.#sockets.splice(0)) socket.terminate();
  }

  #fail(error) {
    this.#failure ??= error;
    this.#waiter?.reject(error);
  }
}

/** With `http`, since `fetch` would cost the load as much as a room costs the server. */
export async function post(url, body, token) {
  const request = http.request(url, {
    method: "POST",
    headers: {
      "content-type": "application/json",
      ...(token && { authorization: `Bearer ${token}` }),
    },
  });
  const [response] = await once(request.end(JSON.stringify(body)), "response");
  const answer = await text(response);
  if (response.statusCode >= 300) throw new Error(`${url} gave ${response.statusCode}: ${answer}`);
  return JSON.parse(answer);
}
