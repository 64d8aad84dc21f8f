import { ENOUGH_ROUNDS, MEASURES } from "./measures.js";
import { median } from "./statistics.js";

export function formatNumber(value) {
  const digits =
    Math.abs(value) >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 };
  return value.toLocaleString("en", digits);
}

export function markdown({ machine, software, seconds, sizes, titles, targets, results }) {
  const nameOf = ({ system, scenario }) => [titles[system], scenario].filter(Boolean).join(", ");
  const finished = results.filter((result) => result.figures);
  const failed = results.filter((result) => result.error);
  const byMeasure = Map.groupBy(finished, (result) => result.measure);

  const parts = [
    "# Benchmark",
    `- Machine: ${machine}\n- Software: ${software}\n` +
      `- The run took ${Math.round(seconds)} s. Each figure is the median of its rounds, with their range.`,
  ];
  if (targets.length) parts.push("## Targets", targetTable(targets, nameOf));
  for (const [name, rows] of byMeasure) {
    const { title, columns } = MEASURES[name];
    parts.push(`## ${title(sizes)}`, measureTable(columns, Map.groupBy(rows, nameOf)));
  }
  if (failed.length) {
    const describe = (row) => `- ${row.measure}, ${nameOf(row)}, round ${row.round}: ${row.error}`;
    parts.push("## Trials that failed", failed.map(describe).join("\n"));
  }
  return parts.join("\n\n");
}

function targetTable(targets, nameOf) {
  const rows = targets.map((target) => [
    MEASURES[target.measure].columns[target.figure],
    target.top.system === target.bottom.system
      ? `${target.top.scenario} / ${target.bottom.scenario}`
      : `Ours / ${nameOf(target.bottom)}`,
    formatNumber(target.ratio),
    target.ratios.map(formatNumber).join(", "),
    target.goal ?? "none",
    verdict(target),
  ]);
  return table(["Measure", "Ratio of", "Ratio", "By round", "Target", "Result"], rows);
}

function verdict({ met, ratios }) {
  if (met === null) return "not judged";
  return (met ? "met" : "**missed**") + (ratios.length < ENOUGH_ROUNDS ? " (too few rounds)" : "");
}

function measureTable(columns, roundsByName) {
  const rows = [...roundsByName].map(([name, rounds]) => [
    name,
    rounds.length,
    ...Object.keys(columns).map((figure) =>
      withRange(rounds.map((round) => round.figures[figure])),
    ),
  ]);
  return table(["System", "Rounds", ...Object.values(columns)], rows);
}

function withRange(values) {
  const [middle, low, high] = [median(values), Math.min(...values), Math.max(...values)].map(
    formatNumber,
  );
  return low === high ? middle : `${middle} (${low} to ${high})`;
}

function table(heads, rows) {
  const lines = [heads, heads.map(() => "---"), ...rows];
  return lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}
