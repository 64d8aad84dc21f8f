/** Each player's rolls, beside what chance predicts. */

import { language, t } from "../kit/i18n.js";
import { pipsOf } from "../kit/pips.js";
import { rollsIn } from "./checks.js";
import { chanceOfDrought, longestDrought, usualRange } from "./odds.js";
import { nameIn } from "./records.js";

const FACES = [1, 2, 3, 4, 5, 6];

const decimal = new Intl.NumberFormat(`${language}-u-nu-latn`, { maximumFractionDigits: 1 });
const percent = new Intl.NumberFormat(`${language}-u-nu-latn`, {
  style: "percent",
  maximumSignificantDigits: 2,
});

/** @param {{ record: import("../protocol.js").GameRecord }} props */
export function Tallies({ record }) {
  const rolls = rollsIn(record);
  if (rolls.length === 0) return null;
  return (
    <details>
      <summary>{t("fair.tally.title")}</summary>
      <p class="fair-note">{t("fair.tally.key")}</p>
      <div class="fair-tallies">
        {record.entropy.map((_, seat) => {
          const dice = rolls.filter((roll) => roll.seat === seat).map((roll) => roll.die);
          return dice.length > 0 && <Tally key={seat} name={nameIn(record, seat)} dice={dice} />;
        })}
      </div>
    </details>
  );
}

/** @param {{ name: string, dice: number[] }} props */
function Tally({ name, dice }) {
  const counts = FACES.map((face) => dice.filter((die) => die === face).length);
  const expected = dice.length / FACES.length;
  const { low, high } = usualRange(dice.length);
  const tallest = Math.max(high, ...counts);
  const levels = Object.entries({ expected, low, high }).map(([level, count]) => [
    `--${level}`,
    count / tallest,
  ]);
  const length = longestDrought(dice);
  const chance = length >= 2 && percent.format(chanceOfDrought(length, dice.length));
  return (
    <div class="fair-tally">
      <table style={Object.fromEntries(levels)}>
        <caption>{t("fair.tally.player", { name, rolls: dice.length })}</caption>
        <tbody>
          <tr>
            {counts.map((count, index) => (
              <td key={FACES[index]}>
                {count}
                <span class="fair-plot" style={{ "--count": count / tallest }}>
                  <span class="fair-bar" />
                </span>
              </td>
            ))}
          </tr>
        </tbody>
        <tfoot>
          <tr>
            {FACES.map((face) => (
              <th key={face} scope="col">
                <svg class="fair-face" viewBox="0 0 100 100" aria-hidden="true">
                  <path d={pipsOf(face)} />
                </svg>
                <span class="visually-hidden">{face}</span>
              </th>
            ))}
          </tr>
        </tfoot>
      </table>
      <p>{t("fair.tally.expected", { expected: decimal.format(expected), low, high })}</p>
      {chance && <p>{t("fair.tally.drought", { length, chance })}</p>}
    </div>
  );
}
