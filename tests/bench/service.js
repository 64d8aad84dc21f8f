import { spawn } from "node:child_process";
import { once } from "node:events";
import net from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { cpuSeconds, residentKiB } from "./machine.js";

const LOOPBACK = "127.0.0.1";
const START_SECONDS = 30;
const KEPT_OUTPUT = 2000;
// V8 gives freed pages back from another thread.
const UNMAP_MILLISECONDS = 200;

/** One server process, pinned to one core, on a loopback port. */
export class Service {
  output = "";
  #child = null;
  #exited = null;

  /** `command(port)` gives the command line. A `collectable` one has loaded peers/collect.js. */
  constructor(core, { command, env = {}, collectable = false }) {
    Object.assign(this, { core, command, env, collectable });
  }

  get host() {
    return `${LOOPBACK}:${this.port}`;
  }

  get cpuSeconds() {
    return cpuSeconds(this.#child.pid);
  }

  async start() {
    this.port ??= await freePort();
    const pinned = ["--cpu-list", this.core, ...this.command(this.port)].map(String);
    this.#child = spawn("taskset", pinned, {
      // Nothing else is inherited, so that no setting in the shell changes what is measured.
      env: { PATH: process.env.PATH, ...this.env },
      stdio: ["ignore", "pipe", "pipe", this.collectable ? "ipc" : "ignore"],
    });
    this.#exited = once(this.#child, "close");
    for (const stream of [this.#child.stdout, this.#child.stderr]) {
      stream.on("data", (text) => {
        this.output = (this.output + text).slice(-KEPT_OUTPUT);
      });
    }
    const deadline = performance.now() + START_SECONDS * 1000;
    while (!(await listening(this.port))) {
      const stopped = this.#child.exitCode !== null || this.#child.killed;
      if (stopped || performance.now() > deadline) throw new Error("A server did not start");
      await sleep(25);
    }
  }

  async residentKiB() {
    if (this.collectable) {
      this.#child.send("collect");
      await once(this.#child, "message");
      await sleep(UNMAP_MILLISECONDS);
    }
    return residentKiB(this.#child.pid);
  }

  /** kill -9. */
  kill() {
    this.#child?.kill("SIGKILL");
    return this.#exited;
  }
}

async function freePort() {
  const server = net.createServer().listen(0, LOOPBACK);
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function listening(port) {
  const socket = net.connect(port, LOOPBACK);
  try {
    await once(socket, "connect");
    return true;
  } catch {
    return false;
  } finally {
    socket.destroy();
  }
}
