/** A form for a game's options, built from their JSON Schema, with its presets first. */

import { hasText, language, t } from "../../kit/i18n.js";
import { explain } from "../../net/api.js";
import { Check, Field, Select } from "../../ui/controls.jsx";
import { AskFirst, useDialogs } from "../../ui/dialog.jsx";
import { draftOf, holds, lostBy, optionsOf, textOr, withChange } from "./drafts.js";
import { Pairs } from "./pairs.jsx";

/** @import { GameInfo } from "../../protocol.js" */
/** @import { Reason } from "../../state/room-state.js" */
/** @import { Draft, Option } from "./drafts.js" */

/** @typedef {{ details: Reason["details"], sentence: string }} Refused */
/**
 * @typedef {object} ControlProps
 * @property {Option} option
 * @property {Draft} draft
 * @property {Refused | null} refused
 * @property {boolean} disabled
 * @property {(held: unknown) => void} onChange
 */

/**
 * @param {object} props
 * @param {GameInfo} props.game
 * @param {Draft} props.draft
 * @param {Refused | null} props.refused
 * @param {(draft: Draft) => void} props.onChange
 */
export function Options({ game, draft, refused, onChange }) {
  const options = optionsOf(game);
  const { dialogs, open } = useDialogs();

  /**
   * @param {Draft} next
   * @param {Option} [edited] what happens to this one is what the person asked for
   */
  function propose(next, edited) {
    const others = options.filter((one) => one.name !== edited?.name);
    const lost = lostBy(others, draft, next);
    if (!lost) return onChange(next);
    const question = t("options.replace.ask", { option: lost.label });
    open(
      "ask",
      <AskFirst deed={t("options.replace")} question={question} act={() => onChange(next)} />,
    );
  }

  return (
    <>
      {game.presets.length > 0 && (
        <fieldset class="presets">
          <legend>{t("options.presets")}</legend>
          {game.presets.map(({ id, options: values }) => (
            <label key={id} class="preset">
              <input
                type="radio"
                name={`${game.id}-preset`}
                value={id}
                checked={holds(options, draft, values)}
                onChange={() => propose(draftOf(options, values))}
              />
              {textOr(`${game.id}.preset.${id}`, id)}
            </label>
          ))}
        </fieldset>
      )}
      {options.map((option) => {
        const { name, key, schema } = option;
        const rival = options.find((other) => draft[other.name] === true && clash(option, other));
        const note = rival ? tellClash(game, option, rival) : tellDemands(option, options);
        return (
          <div key={key} class="option" data-option={name}>
            <Control
              option={option}
              draft={draft}
              refused={refused}
              disabled={Boolean(rival) && draft[name] !== true}
              onChange={(held) => propose(withChange(options, draft, option, held), option)}
            />
            <p class="soft" id={key}>
              {textOr(`${key}.help`, schema.description ?? "")}
            </p>
            <p class="option-note" id={`${key}.note`}>
              {(refused?.details.option === name ? refused.sentence : note) || null}
            </p>
          </div>
        );
      })}
      {dialogs}
    </>
  );
}

/** @param {ControlProps} props */
function Control(props) {
  const { option, draft, refused, disabled, onChange } = props;
  const { name, key, label, kind, schema } = option;
  const shared = { describedBy: `${key} ${key}.note`, onChange };
  if (kind === "pairs") return <Pairs {...props} />;
  if (kind === "switch") {
    return <Check label={label} checked={draft[name]} disabled={disabled} {...shared} />;
  }
  /** @type {[unknown, string][] | undefined} */
  const choices = schema.enum?.map((/** @type {unknown} */ one) => [
    one,
    textOr(`${key}.${one}`, String(one)),
  ]);
  return (
    <Field label={label}>
      {choices ? (
        <Select choices={choices} value={draft[name]} {...shared} />
      ) : (
        // Not `type=number`, which turns what it cannot read into nothing without a word.
        <input
          class="input"
          inputMode={kind === "number" ? "numeric" : "text"}
          dir={schema.type === "string" ? "auto" : "ltr"}
          aria-describedby={shared.describedBy}
          data-refused={refused?.details.option === name ? "" : undefined}
          value={draft[name]}
          onInput={({ currentTarget }) => onChange(currentTarget.value)}
        />
      )}
    </Field>
  );
}

/**
 * A refusal in the form's own words.
 * @param {GameInfo} game
 * @param {Reason} error
 */
export function tellRefusal(game, { reason, message, details }) {
  const [option, other] = [details.option, details.other].map((name) =>
    optionsOf(game).find((one) => one.name === name),
  );
  if (option && other) return tellClash(game, option, other);
  // A row that leads to itself is refused like one that leads to another, but reads differently.
  const isLoop = details.start === details.end && hasText(`${game.id}.error.${reason}.loop`);
  const values = { ...details, ...(option && { option: option.label }) };
  return explain({ message, details: values, reason: isLoop ? `${reason}.loop` : reason }, game.id);
}

/**
 * @param {Option} one
 * @param {Option} other
 */
function clash(one, other) {
  return one.schema.excludes?.includes(other.name) || other.schema.excludes?.includes(one.name);
}

/**
 * That two options do not go together and, if their game has a text for it, why.
 * @param {GameInfo} game
 * @param {Option} option
 * @param {Option} rival
 */
function tellClash(game, option, rival) {
  const why = textOr(`${game.id}.clash.${[option.name, rival.name].sort().join(".")}`, "");
  return `${t("options.clash", { option: option.label, other: rival.label })} ${why}`.trim();
}

/**
 * What an option asks of the others, and of the table.
 * @param {Option} option
 * @param {Option[]} options
 */
function tellDemands({ schema }, options) {
  const needed = options.filter(({ name }) => schema.needs?.includes(name));
  const sentences = needed.map(({ label }) => t("options.needs", { other: label }));
  if (schema.seat_counts) {
    const either = new Intl.ListFormat(language, { type: "disjunction" });
    sentences.push(t("options.seats", { counts: either.format(schema.seat_counts.map(String)) }));
  }
  return sentences.join(" ");
}
