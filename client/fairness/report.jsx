/** The evidence behind the Fair play panel's verdict. */

import { t } from "../kit/i18n.js";
import { Button } from "../ui/controls.jsx";

/** @typedef {import("./checks.js").Outcome | "sealed" | "checking" | "unavailable"} Verdict */

/** @type {Record<Verdict, string>} */
const SIGNS = {
  holds: "M7 12.5l3.5 3.5 6.5-7.5",
  fails: "M8 8l8 8M16 8l-8 8",
  doubt: "M12 6.5V13M12 17v.2",
  open: "M7.5 12h9",
  sealed: "M8 11.5h8V17H8zM9.5 11V9a2.5 2.5 0 0 1 5 0v2",
  checking: "M7 12h.2M12 12h.2M17 12h.2",
  unavailable: "M9.3 9.3a2.8 2.8 0 1 1 2.7 3.4v.8M12 17v.2",
};

/** @param {{ verdict: Verdict }} props */
export function Sign({ verdict }) {
  return (
    <svg class="fair-sign" viewBox="0 0 24 24" aria-hidden="true">
      <circle cx="12" cy="12" r="12" />
      <path d={SIGNS[verdict]} />
    </svg>
  );
}

/** @param {{ findings: import("./checks.js").Finding[] }} props */
export function Findings({ findings }) {
  if (findings.length === 0) return null;
  return (
    <ul class="fair-findings">
      {findings.map(({ topic, outcome, text }) => (
        <li key={topic} data-topic={topic} data-outcome={outcome}>
          <Sign verdict={outcome} />
          <span>
            <span class="visually-hidden">{t(`fair.outcome.${outcome}`)} </span>
            {text}
          </span>
        </li>
      ))}
    </ul>
  );
}

/** @param {{ seals: string[], yours: string[], secret?: string }} props */
export function HowItWorks({ seals, yours, secret }) {
  const numbers = Object.entries({ seal: seals, yours, secret: secret ? [secret] : [] });
  return (
    <details>
      <summary>{t("fair.how")}</summary>
      <ol class="fair-steps">
        <li>{t("fair.how.seal")}</li>
        <li>{t("fair.how.mix")}</li>
        <li>{t("fair.how.links")}</li>
        <li>{t("fair.how.reveal")}</li>
      </ol>
      <dl class="fair-numbers">
        {numbers.map(([name, values]) => [
          values.length > 0 && <dt key={name}>{t(`fair.number.${name}`)}</dt>,
          values.map((value) => (
            <dd key={value} dir="ltr">
              {value}
            </dd>
          )),
        ])}
      </dl>
    </details>
  );
}

export function Limits() {
  return (
    <details>
      <summary>{t("fair.limits.title")}</summary>
      <ul class="fair-steps">
        <li>{t("fair.limits.peek")}</li>
        <li>{t("fair.limits.others")}</li>
        <li>{t("fair.limits.rules")}</li>
      </ul>
    </details>
  );
}

/**
 * The file is made from the record that was checked, since a link could not carry a token.
 * @param {{ code: string, record: import("../protocol.js").GameRecord }} props
 */
export function Download({ code, record }) {
  const download = `yourturn-${code}-${record.round}.json`;
  function save() {
    const file = new Blob([JSON.stringify(record)], { type: "application/json" });
    const href = URL.createObjectURL(file);
    Object.assign(document.createElement("a"), { href, download }).click();
    // Safari reads the address only once the person has confirmed the download.
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
  return (
    <section class="fair-record">
      <Button onClick={save}>{t("fair.download")}</Button>
      <p class="fair-note">{t("fair.download.help")}</p>
      <code dir="ltr">scripts/serve verify {download}</code>
      <p class="fair-note">{t("fair.download.installed")}</p>
      <code dir="ltr">yourturn verify {download}</code>
      <p class="fair-note">{t("fair.download.version", { version: record.rules_version })}</p>
    </section>
  );
}
