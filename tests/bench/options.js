import { existsSync } from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { otherVersion } from "./against.js";
import { MEASURES } from "./measures.js";
import { SYSTEMS } from "./systems.js";

const NUMBERS = {
  rounds: { whole: true, help: "rounds of each measure (3, and 1 of crash)" },
  warmup: {
    usual: 1.5,
    help: "seconds of play before measuring; the peers also play 10,000 moves",
  },
  seconds: { usual: 3, help: "seconds measured for throughput" },
  "latency-seconds": { usual: 5, help: "seconds measured for latency" },
  rooms: { usual: 200, whole: true, help: "rooms in play" },
  "memory-rooms": { usual: 2000, whole: true, help: "rooms connected for memory" },
  "evening-rooms": { usual: 2000, whole: true, help: "rooms in an evening" },
  "evening-seconds": { usual: 12, help: "seconds measured of an evening" },
  rate: { usual: 1000, help: "moves a second for latency" },
};
const MOST = 100_000;
const QUICK = {
  systems: "yourturn",
  measures: "throughput,rooms,games",
  rounds: "1",
  rooms: "100",
  warmup: "0.5",
  seconds: "1.5",
};

const line = (flag, help) => `  --${flag.padEnd(20)}${help}`;

export const USAGE = [
  "Usage: tests/bench/run [flags]. Progress goes to stderr, the report to stdout.\n",
  line("systems A,B", `of ${Object.keys(SYSTEMS).join(", ")} (all)`),
  line("measures A,B", `of ${Object.keys(MEASURES).join(", ")} (all)`),
  line("scenario TEXT", 'of a measure with several cases, only those named so, as in "10 seats"'),
  line("against WHAT", "also measure a commit or another checkout, in turn with this one"),
  line("quick", "one short round of our own server, for tuning; other flags overrule it"),
  line("json FILE", "also save every round's figures"),
  ...Object.entries(NUMBERS).map(([flag, { usual, help }]) =>
    line(`${flag} N`, usual ? `${help} (${usual})` : help),
  ),
].join("\n");

export function readOptions(args) {
  const flags = ["systems", "measures", "scenario", "against", "json", ...Object.keys(NUMBERS)];
  const options = Object.fromEntries(flags.map((flag) => [flag, { type: "string" }]));
  options.help = { type: "boolean", short: "h" };
  options.quick = { type: "boolean" };
  const given = parseArgs({ args, options }).values;
  const values = given.quick ? { ...QUICK, ...given } : given;

  const systems = pick("systems", SYSTEMS, values.systems);
  if (values.against) systems.against = otherVersion(values.against);
  if (values.json && !existsSync(path.dirname(values.json))) {
    throw new Error(`--json: there is no folder ${path.dirname(values.json)}`);
  }
  const sizes = Object.keys(NUMBERS).map((flag) => [camelCase(flag), number(flag, values[flag])]);
  return {
    help: values.help,
    json: values.json,
    scenario: values.scenario?.trim().toLowerCase() ?? "",
    systems,
    measures: pick("measures", MEASURES, values.measures),
    sizes: Object.fromEntries(sizes),
  };
}

function pick(flag, choices, typed) {
  if (typed === undefined) return { ...choices };
  const names = typed.split(",").map((name) => name.trim().toLowerCase());
  const unknown = names.find((name) => !Object.hasOwn(choices, name));
  if (unknown !== undefined) {
    throw new Error(`--${flag} takes ${Object.keys(choices).join(", ")}, not "${unknown}"`);
  }
  return Object.fromEntries(names.map((name) => [name, choices[name]]));
}

function number(flag, typed) {
  const { usual, whole } = NUMBERS[flag];
  if (typed === undefined) return usual;
  const value = Number(typed);
  if (value > 0 && value <= MOST && (!whole || Number.isInteger(value))) return value;
  const kind = whole ? "a whole number" : "a number";
  throw new Error(`--${flag} needs ${kind} above 0 and up to ${MOST}, not "${typed}"`);
}

function camelCase(flag) {
  return flag.replace(/-(.)/g, (_, letter) => letter.toUpperCase());
}
