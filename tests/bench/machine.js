// What Linux says about this machine and its processes.

import { execFileSync } from "node:child_process";
import {
  closeSync,
  fdatasyncSync,
  mkdtempSync,
  openSync,
  readFileSync,
  rmSync,
  writeSync,
} from "node:fs";
import os from "node:os";
import path from "node:path";
import { percentile } from "./statistics.js";

export function outputOf(command, ...flags) {
  return execFileSync(command, flags, { encoding: "utf8", stdio: "pipe" }).trim();
}

const TICKS_PER_SECOND = Number(outputOf("getconf", "CLK_TCK"));

function statusOf(pid, field) {
  return readFileSync(`/proc/${pid}/status`, "utf8").match(`${field}:\\s*(\\S+)`)[1];
}

/** User and system time, over all threads. */
export function cpuSeconds(pid) {
  const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
  const afterName = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  return (Number(afterName[11]) + Number(afterName[12])) / TICKS_PER_SECOND;
}

export function residentKiB(pid) {
  return Number(statusOf(pid, "VmRSS"));
}

/** Pins this process, which makes the load, to the last core. Returns the cores left over. */
export function pinLoad() {
  const cores = statusOf("self", "Cpus_allowed_list")
    .split(",")
    .flatMap((range) => {
      const [first, last = first] = range.split("-").map(Number);
      return Array.from({ length: last - first + 1 }, (_, index) => first + index);
    });
  if (cores.length < 2) throw new Error("This needs two cores: one to serve, one for the load");
  outputOf("taskset", "--all-tasks", "--cpu-list", "--pid", `${cores.pop()}`, `${process.pid}`);
  return cores;
}

/** How long the stores' disk takes to sync one page, which no stored move can beat. */
function describeSyncs() {
  const folder = mkdtempSync(path.join(os.tmpdir(), "yourturn-bench-"));
  const file = openSync(path.join(folder, "synced"), "w");
  const times = Array.from({ length: 500 }, () => {
    writeSync(file, Buffer.alloc(4096, 1));
    const began = performance.now();
    fdatasyncSync(file);
    return performance.now() - began;
  });
  closeSync(file);
  rmSync(folder, { recursive: true });
  const [p50, p99] = [0.5, 0.99].map((share) => percentile(times, share).toFixed(2));
  return `a sync takes ${p50} ms, and ${p99} ms at p99`;
}

export function describeMachine() {
  const cpus = os.cpus();
  const memory = Math.round(os.totalmem() / 2 ** 30);
  const disk = outputOf("df", "--output=fstype", os.tmpdir()).split("\n").at(-1);
  const hardware = `${cpus.length} cores of ${cpus[0].model}, ${memory} GiB`;
  return `${hardware}, Linux ${os.release()}, stores on ${disk}, where ${describeSyncs()}`;
}
