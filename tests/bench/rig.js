import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { Service } from "./service.js";
import { durableRedis } from "./systems.js";

const OPENING_AT_ONCE = 16;

/** All that one trial sets up: fresh servers, an empty store and the players. */
export class Rig {
  nodes = [];
  redis = null;
  #services = [];
  #tables = [];
  #closed = false;
  // A stand-in for the browsers' push services, and the only one that a node may send to.
  #push = http.createServer((_, response) => response.writeHead(201).end());
  #folder = mkdtempSync(path.join(os.tmpdir(), "yourturn-bench-"));

  constructor(system, cores) {
    this.system = system;
    this.cores = cores;
  }

  get output() {
    return this.#services.map((service) => service.output).join("\n");
  }

  get #pushService() {
    return `http://127.0.0.1:${this.#push.address().port}`;
  }

  async start({ redisNodes = 0 }) {
    await once(this.#push.listen(0, "127.0.0.1"), "listening");
    const pushService = this.#pushService;
    if (redisNodes) this.redis = await this.#start(durableRedis(this.#folder));
    const store = this.redis ? `redis://${this.redis.host}` : undefined;
    while (this.nodes.length < Math.max(1, redisNodes)) {
      this.nodes.push(await this.#start(this.system.launch(this.#folder, { store, pushService })));
    }
  }

  async #start(launch) {
    const service = new Service(this.cores[this.#services.length % this.cores.length], launch);
    this.#services.push(service);
    await service.start();
    return service;
  }

  /** Opens `count` more tables, each with its first round begun. */
  async open(count, scenario = {}) {
    const hosts = this.nodes.map((node) => node.host);
    const tables = Array.from({ length: count }, () => new this.system.Table(hosts));
    this.#tables.push(...tables);
    const pushService = scenario.notifications && this.#pushService;
    const perRoom = scenario.tablesPerRoom ?? 1;
    const unopened = Map.groupBy(tables, (_, index) => Math.floor(index / perRoom)).values();
    const openSome = async () => {
      for (const room of unopened) {
        for (const table of room) {
          const beside = table === room[0] ? null : room[0];
          if (!this.#closed) await table.open({ ...scenario, pushService, beside });
        }
      }
    };
    await Promise.all(Array.from({ length: OPENING_AT_ONCE }, openSome));
    return tables;
  }

  /** Waits for nothing, so it can run while this process exits. Returns the servers' exits. */
  close() {
    this.#closed = true;
    this.#push.close();
    const exits = this.#services.map((service) => service.kill());
    for (const table of this.#tables) table.hangUp();
    rmSync(this.#folder, { recursive: true, force: true, maxRetries: 5 });
    return Promise.all(exits);
  }
}
