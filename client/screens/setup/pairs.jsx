/** Rows of two whole numbers, such as a board's jumps. */

import { Fragment } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../../kit/i18n.js";
import { Button, IconButton } from "../../ui/controls.jsx";
import { rowsOf, wholeNumber } from "./drafts.js";

/** @import { Row } from "./drafts.js" */

/**
 * With no rows of its own it stands for the set that another option chooses, and starts from that.
 * @param {import("./options.jsx").ControlProps} props
 */
export function Pairs({ option: { name, key, label, schema }, draft, refused, onChange }) {
  /** @type {Row[] | null} */
  const rows = draft[name];
  const origin = schema.starts_from;
  const element = useRef(/** @type {HTMLFieldSetElement | null} */ (null));
  const focusNext = useRef("");
  useLayoutEffect(() => {
    const wanted = focusNext.current && element.current?.querySelector(focusNext.current);
    focusNext.current = "";
    if (wanted instanceof HTMLElement) wanted.focus();
  });

  /** @param {Row[]} kept */
  function addTo(kept) {
    focusNext.current = ".pairs > .row:last-of-type input";
    onChange([...kept, ...rowsOf({ "": "" })]);
  }

  /** @param {Row[] | null} kept */
  function cutTo(kept) {
    focusNext.current = ".pairs-actions button";
    onChange(kept);
  }

  // A row that starts where the refused one ends is the other half of the fault.
  const { row: faulty, start, end } = refused?.details ?? {};
  const marked = (rows ?? []).filter(({ id, from }) =>
    start === undefined ? id === faulty : [start, end].includes(wholeNumber(from) ?? "none"),
  );

  /**
   * @param {Row} row
   * @param {"from" | "to"} side
   */
  const box = (row, side) => (
    <input
      class="input"
      inputMode="numeric"
      aria-label={t(`options.${side}`)}
      placeholder={t(`options.${side}`)}
      aria-invalid={marked.includes(row) || undefined}
      aria-describedby={marked.includes(row) ? `${key}.refused` : undefined}
      data-refused={side === "from" && row === marked.at(-1) ? "" : undefined}
      value={row[side]}
      onInput={({ currentTarget: { value } }) =>
        onChange(rows?.map((one) => (one === row ? { ...row, [side]: value, copied: false } : one)))
      }
    />
  );

  return (
    <fieldset ref={element} aria-describedby={`${key} ${key}.note`}>
      <legend>{label}</legend>
      <div class="pairs">
        {rows?.map((row) => (
          <Fragment key={row.id}>
            <div class="row">
              {box(row, "from")}
              {box(row, "to")}
              <IconButton
                icon="close"
                label={t("options.remove")}
                onClick={() => cutTo(rows.filter((other) => other !== row))}
              />
            </div>
            {row === marked.at(-1) && (
              <p class="problem" id={`${key}.refused`}>
                {refused?.sentence}
              </p>
            )}
          </Fragment>
        ))}
        {origin && rows?.length === 0 && <p class="soft">{t("options.noRows")}</p>}
      </div>
      <div class="row pairs-actions">
        <Button
          onClick={() => addTo(rows ?? rowsOf(origin?.values[draft[origin.option]] ?? {}, true))}
        >
          {t("options.add")}
        </Button>
        {origin && <Button onClick={() => addTo([])}>{t("options.empty")}</Button>}
        {origin && rows && <Button onClick={() => cutTo(null)}>{t("options.usual")}</Button>}
      </div>
    </fieldset>
  );
}
