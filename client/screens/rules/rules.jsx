/** How to play, as a page and as a dialog: what a beginner needs, and then the full rules. */

import { loadStyle, urlOf } from "../../kit/assets.js";
import { readCode } from "../../kit/codes.js";
import { listGames, loadGame, titleOf } from "../../kit/games.js";
import { t } from "../../kit/i18n.js";
import { need } from "../../kit/loading.js";
import { request } from "../../net/api.js";
import { tokenFor } from "../../state/saved-rooms.js";
import { Button, Embed } from "../../ui/controls.jsx";
import { Dialog, useClose } from "../../ui/dialog.jsx";
import { useAnswer } from "../../ui/hooks.js";
import { Cover, Page, showScreen } from "../../ui/page.jsx";
import { show as showMissing } from "../missing.jsx";

/**
 * @typedef {object} RulesProps
 * @property {import("../../games/contract.js").GameModule} game
 * @property {Record<string, unknown>} options
 * @property {number} [version] of the rules, for a round that began before the latest
 */

await loadStyle("screens/rules/style.css");

/** @param {RulesProps} props */
export function HowToPlay(props) {
  const close = useClose();
  return (
    <Dialog title={t("rules")} kind="rules-dialog">
      <Rules {...props} Heading="h3" />
      <Button kind="primary" onClick={close}>
        {t("rules.back")}
      </Button>
    </Dialog>
  );
}

/** @param {RulesProps & { Heading: "h2" | "h3" }} props */
export function Rules({ game, options, version, Heading }) {
  const steps = useAnswer(() => lessonOf(game, options), [game, JSON.stringify(options)]);
  // Or the lesson would push down the rules that someone has begun to read.
  if (!steps) return <p role="status">{t("rules.loading")}</p>;
  return (
    <div class="prose stack">
      {steps.length > 0 && (
        <ol class="lesson plain-list">
          {steps.map(({ text, picture }) => (
            <li key={text}>
              {picture && (
                <div class="lesson-picture" inert aria-hidden="true">
                  <Embed nodes={[picture]} />
                </div>
              )}
              <p>{text}</p>
            </li>
          ))}
        </ol>
      )}
      {game.rules(options, version).map(({ heading, paragraphs }) => (
        <section key={heading} class="stack">
          <Heading>{heading}</Heading>
          {paragraphs.map((paragraph) => (
            <p key={paragraph}>{paragraph}</p>
          ))}
        </section>
      ))}
    </div>
  );
}

/**
 * With its pictures drawn. The rules can be read without a lesson that fails.
 * @param {RulesProps["game"]} game
 * @param {RulesProps["options"]} options
 */
async function lessonOf(game, options) {
  try {
    const steps = (await game.loadLesson?.())?.lesson(options) ?? [];
    return steps.map(({ text, picture }) => ({ text, picture: picture?.() }));
  } catch (error) {
    console.warn("How to play goes without its lesson.", error);
    return [];
  }
}

/** @param {string} id */
export async function show(id) {
  const code = readCode(new URLSearchParams(location.search).get("room") ?? "");
  const info = (await need(listGames())).find((game) => game.id === id);
  if (!info) return showMissing();
  const [game, room] = await need(Promise.all([loadGame(id), code && roomIfAny(code)]));
  const defaults = Object.entries(info.options.properties ?? {}).map(([name, schema]) => [
    name,
    schema.default,
  ]);
  const options = room?.game === id && !room.outside ? room.options : Object.fromEntries(defaults);
  showScreen(
    <Page title={`${t("rules")} · ${titleOf(id)}`}>
      <div class="lid banner">
        <Cover game={id} />
        <div>
          <h1>{titleOf(id)}</h1>
          <p>{t("rules")}</p>
        </div>
      </div>
      <a class="button primary" href={urlOf(room ? `r/${code}` : `?game=${id}`)}>
        {room ? t("rules.back") : t("rules.play")}
      </a>
      <div class="panel">
        <Rules game={game} options={options} Heading="h2" />
      </div>
    </Page>,
  );
}

/** @param {string} code */
function roomIfAny(code) {
  return request(`rooms/${code}`, undefined, tokenFor(code)).catch((error) => {
    if (!["room_not_found", "room_deleted"].includes(error.reason)) throw error;
  });
}
