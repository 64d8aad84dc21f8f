// Sends what the page sends: see client/net.

import { createECDH, hash, randomBytes, randomInt } from "node:crypto";
import { Patches } from "../../../client/net/patches.js";
import { post, Table } from "./table.js";

const QUIET_MS = 3500;
const PING = JSON.stringify({ type: "ping" });
const CHAIN_LENGTH = 50_000;

// One hash chain serves every seat, each from a head of its own, so that the load does no hashing.
const CHAIN = [randomBytes(16).toString("hex")];
while (CHAIN.length < CHAIN_LENGTH) CHAIN.push(hash("sha256", CHAIN.at(-1)).slice(0, 32));
const LINK_AFTER = new Map(CHAIN.map((value, index) => [value, CHAIN[index - 1]]));

const BROWSER_KEYS = {
  p256dh: createECDH("prime256v1").generateKeys("base64url"),
  auth: randomBytes(16).toString("base64url"),
};

let commands = 0;

export class YourTurnTable extends Table {
  // Bots move by themselves, so the players may hold states that are not yet counted.
  #counted = 0;

  async open({ game = "snakes", seats = 2, options = {}, bots = 0, pushService, ...more }) {
    const { beside, watchers = 0, pastRounds = 0 } = more;
    if (beside) await this.#openBeside(beside, seats);
    else await this.#openRoom({ game, seats, options }, bots, pushService);
    const watching = [];
    while (watching.length < watchers) watching.push(this.#connect(await this.#join()));
    await this.until(() => watching.every(({ room }) => room));
    await this.rematch();
    for (let round = 0; round < pastRounds; round++) {
      await this.nextState(() => command(this.seats[0], { type: "resign" }));
      await this.rematch();
    }
  }

  async #openRoom(wanted, bots, pushService) {
    const { code, token } = await post(this.#rooms, { ...wanted, name: "Player" });
    this.code = code;
    this.tokens = [token];
    while (this.tokens.length < wanted.seats - bots) this.tokens.push(await this.#join());
    for (const [seat, member] of pushService ? this.tokens.entries() : []) {
      const endpoint = `${pushService}/${code}/${seat}`;
      const subscription = { endpoint, keys: BROWSER_KEYS, language: "en" };
      await post(`${this.#rooms}/${code}/subscriptions`, subscription, member);
    }
    await this.#connectSeats();
    for (let bot = 0; bot < bots; bot++) command(this.seats[0], { type: "add_bot" });
    await this.untilAll(({ room }) => room.seats.every(Boolean));
  }

  /** Another table in the room of `first`, for the same game. */
  async #openBeside(first, seats) {
    this.code = first.code;
    this.tokens = [];
    while (this.tokens.length < seats) this.tokens.push(await this.#join());
    await this.#connectSeats();
    const [host, ...guests] = this.seats;
    const firstTable = host.room.table;
    command(host, { type: "open_table" });
    await this.until(() => host.room.table !== firstTable);
    command(host, { type: "configure", open_seating: false, seats });
    await this.until(() => !host.room.open_seating);
    for (const [index, guest] of guests.entries()) {
      command(guest, { type: "sit", table: host.room.table });
      await this.until(() => guest.room.you === index + 1);
    }
    for (const seat of this.seats) seat.seq = 0;
  }

  get #rooms() {
    return `http://${this.hosts[0]}/api/rooms`;
  }

  async #join() {
    return (await post(`${this.#rooms}/${this.code}/members`, { name: "Player" })).token;
  }

  #connectSeats() {
    this.seats = this.tokens.map((token, seat) => this.#connect(token, seat));
    return this.untilAll(({ room }) => room);
  }

  get over() {
    const [{ seq, view }] = this.seats;
    return seq === this.#counted && view.turn === null;
  }

  act() {
    const seat = this.seats[this.seats[0].view.turn];
    if (!seat || seat.seq > this.#counted) return;
    const { seq, legal, chain } = seat;
    const link = LINK_AFTER.get(chain);
    command(seat, { type: "act", seq, action: legal[seq % legal.length], link });
  }

  nextState(cause) {
    cause();
    this.#counted += 1;
    return this.untilAll((seat) => seat.seq >= this.#counted);
  }

  async rematch() {
    await this.untilAll(({ room }) => room.status !== "playing");
    await this.nextState(() => {
      for (const seat of this.seats) {
        const { commitment, terms } = seat.room;
        const entropy = CHAIN[randomInt(CHAIN_LENGTH / 2, CHAIN_LENGTH)];
        command(seat, { type: "ready", entropy, chained: true, commitment, terms });
      }
    });
  }

  async look() {
    const seat = this.#connect(this.tokens[0]);
    await this.until(() => seat.view);
    return seat;
  }

  #connect(token, number = 0) {
    // With two nodes, every move has to cross between them.
    const host = this.hosts[number % this.hosts.length];
    const seat = { seq: 0, positions: null, view: null, legal: null, chain: null, room: null };
    const ping = () => seat.socket.readyState === seat.socket.OPEN && seat.socket.send(PING);
    const quiet = setTimeout(ping, QUIET_MS).unref();
    const patches = new Patches();
    seat.socket = this.connect(`ws://${host}/ws/${this.code}`, (data) => {
      quiet.refresh();
      const message = patches.whole(JSON.parse(data.toString()));
      if (message.type === "state") {
        seat.seq = message.seq;
        seat.view = message.view;
        seat.legal = message.legal;
        seat.chain = message.chain;
        seat.positions = message.view.positions;
      } else if (message.type === "room") {
        seat.room = message;
      } else if (message.type === "error") {
        throw new Error(`Refused with ${message.code}: ${message.message}`);
      }
    });
    const hello = JSON.stringify({ type: "hello", token, patches: true });
    seat.socket.on("open", () => seat.socket.send(hello));
    return seat;
  }
}

/** Its `ref` is as long as the page's. */
function command({ socket }, fields) {
  commands += 1;
  socket.send(JSON.stringify({ ...fields, ref: commands.toString(16).padStart(16, "0") }));
}
