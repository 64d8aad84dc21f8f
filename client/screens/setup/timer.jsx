/** Choosing how long a turn may take. */

import { t } from "../../kit/i18n.js";
import { isSlow } from "../../state/selectors.js";
import { Field, Select } from "../../ui/controls.jsx";
import { timerInWords } from "./terms.js";

const HOUR = 3600;
const DAY = 24 * HOUR;
const TIMERS = [15, 30, 60, 120, HOUR, 8 * HOUR, DAY, 3 * DAY, 7 * DAY];

/** @param {{ seconds: number | null, onChange: (seconds: number | null) => void }} props */
export function TimerChoice({ seconds, onChange }) {
  const counts = [...new Set([0, ...TIMERS, seconds ?? 0])].sort((a, b) => a - b);
  return (
    <div class="stack">
      <Field label={t("timer")}>
        <Select
          choices={counts.map((count) => [count, count ? timerInWords(count) : t("off")])}
          value={seconds ?? 0}
          onChange={(count) => onChange(count || null)}
        />
      </Field>
      {isSlow(seconds) && <p class="soft">{t("timer.slowHelp")}</p>}
    </div>
  );
}
