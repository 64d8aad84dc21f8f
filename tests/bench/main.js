// Runs the trials in turn and prints the report. Start it with `tests/bench/run`.

import { writeFileSync } from "node:fs";
import { within } from "./load.js";
import { describeMachine, pinLoad } from "./machine.js";
import { ENOUGH_ROUNDS } from "./measures.js";
import { readOptions, USAGE } from "./options.js";
import { formatNumber, markdown } from "./report.js";
import { Rig } from "./rig.js";
import { describeSoftware } from "./systems.js";
import { judge } from "./targets.js";

const SPARE_SECONDS = 300;

let rig = null;

/** Every system has its turn at a measure before any has another, and the order moves on. */
function* plan({ systems, measures, scenario: wanted, sizes }) {
  const isWanted = (name) => name.toLowerCase().includes(wanted);
  for (const [measure, { systems: able, scenarios, rounds }] of Object.entries(measures)) {
    const names = scenarios ? Object.keys(scenarios).filter(isWanted) : [""];
    const cases = names.flatMap((scenario) =>
      able.filter((system) => system in systems).map((system) => ({ system, scenario })),
    );
    for (let round = 1; round <= (sizes.rounds ?? rounds ?? ENOUGH_ROUNDS); round++) {
      const first = (round - 1) % cases.length;
      for (const one of [...cases.slice(first), ...cases.slice(0, first)]) {
        yield { measure, round, ...one };
      }
    }
  }
}

async function runTrial(step, { systems, measures, sizes }, cores) {
  const { trial, scenarios } = measures[step.measure];
  const scenario = scenarios?.[step.scenario] ?? {};
  const system = systems[step.system];
  const { warmupMoves } = system;
  const limit =
    SPARE_SECONDS + sizes.warmup + sizes.seconds + sizes.latencySeconds + sizes.eveningSeconds;
  const mine = new Rig(system, cores);
  rig = mine;
  try {
    const work = mine.start(scenario).then(() => trial(mine, { ...sizes, warmupMoves }, scenario));
    return { figures: await within(limit, work) };
  } catch (error) {
    console.error(mine.output);
    return { error: error.message };
  } finally {
    await mine.close();
  }
}

function progress({ measure, round, system, scenario, figures, error }, { columns }, seconds) {
  const [[figure, label]] = Object.entries(columns);
  const outcome = figures ? `${label}: ${formatNumber(figures[figure])}` : `failed: ${error}`;
  const name = `${measure} ${round} ${system} ${scenario}`;
  return `${name.padEnd(36)}${seconds.toFixed(1).padStart(5)} s  ${outcome}`;
}

async function main(options) {
  const steps = [...plan(options)];
  if (!steps.length)
    throw new Error("None of these measures runs on these systems, in this scenario");
  const cores = pinLoad();
  const about = { machine: describeMachine(), software: describeSoftware(options.systems) };

  const results = [];
  for (const step of steps) {
    const began = process.uptime();
    const result = { ...step, ...(await runTrial(step, options, cores)) };
    results.push(result);
    console.error(progress(result, options.measures[step.measure], process.uptime() - began));
  }

  const titles = Object.entries(options.systems).map(([name, { title }]) => [name, title]);
  const run = {
    ...about,
    seconds: process.uptime(),
    sizes: options.sizes,
    titles: Object.fromEntries(titles),
    targets: judge(results),
    results,
  };
  console.log(markdown(run));
  if (options.json) writeFileSync(options.json, `${JSON.stringify(run, null, 2)}\n`);
  process.exitCode = results.some((result) => result.error) ? 1 : 0;
}

// However this process ends, no server outlives it.
process.on("exit", () => rig?.close());
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
  process.on(signal, () => process.exit(130));
}

try {
  const options = readOptions(process.argv.slice(2));
  if (options.help) console.log(USAGE);
  else await main(options);
} catch (error) {
  console.error(`bench: ${error.message}`);
  process.exitCode = 2;
}
