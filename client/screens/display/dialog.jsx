/** "Show on a TV": a short code to type there, and the room's displays. */

import { useLayoutEffect, useState } from "preact/hooks";
import { loadStyle, urlOf } from "../../kit/assets.js";
import { spaced } from "../../kit/codes.js";
import { loadTexts, t } from "../../kit/i18n.js";
import { explain, request } from "../../net/api.js";
import { may, memberTokens, pendingOf } from "../../state/selectors.js";
import { Check, Offers, offer } from "../../ui/controls.jsx";
import { Dialog } from "../../ui/dialog.jsx";
import { useRoom } from "../../ui/room.js";
import { withoutScheme } from "./side.jsx";

const RETRY_MS = 5000;
// A code that is on screen always has this long to be typed.
const SPARE_SECONDS = 120;

await Promise.all([loadTexts("screens/display"), loadStyle("screens/display/dialog.css")]);

export function ShowOnTv() {
  const { state, room, actions } = useRoom();
  const { url, digits, problem } = useShortCode();
  return (
    <Dialog title={t("tv.title")}>
      <p class="soft">{t("tv.help")}</p>
      <ol class="tv-steps plain-list">
        <li>
          {t("tv.step.open")}
          <b class="tv-address" dir="ltr">
            {url ? withoutScheme(url) : "…"}
          </b>
        </li>
        <li>
          {t("tv.step.type")}
          <b class="tv-short-code" dir="ltr">
            {digits ? spaced(digits) : "··· ···"}
          </b>
        </li>
      </ol>
      <p class="problem" role="alert">
        {problem}
      </p>
      {room.reach !== "internet" && <p class="soft">{t(`reach.${room.reach}`)}</p>}
      {room.displays.length > 0 && (
        <ul class="tv-list plain-list" aria-label={t("tv.list")}>
          {room.displays.map((display) => (
            <DisplayRow key={display.id} display={display} />
          ))}
        </ul>
      )}
      {may(state, "set_display_chat") && (
        <Check
          label={t("tv.chat")}
          checked={pendingOf(state, "set_display_chat")?.on ?? room.display_chat}
          onChange={(on) => actions.send({ type: "set_display_chat", on })}
        />
      )}
      <p class="soft">{t("tv.oldSets")}</p>
      {digits && (
        <a class="button" target="_blank" rel="noopener" href={urlOf(`tv/${digits}`)}>
          {t("tv.here")}
        </a>
      )}
    </Dialog>
  );
}

/** Asks for a new one before the last runs out. */
function useShortCode() {
  const { state } = useRoom();
  const [code, setCode] = useState(
    /** @type {{ url?: string, digits?: string, problem?: string, wait: number }} */ ({ wait: 0 }),
  );
  useLayoutEffect(() => {
    const ask = () =>
      request(`rooms/${state.code}/short-codes`, {}, memberTokens(state)[0]).then(
        ({ url, digits, seconds }) =>
          setCode({ url, digits, wait: (seconds - SPARE_SECONDS) * 1000 }),
        (refusal) =>
          setCode({ problem: explain(refusal), wait: Math.max(RETRY_MS, refusal.retryAfterMs) }),
      );
    const renewal = setTimeout(ask, code.wait);
    return () => clearTimeout(renewal);
  }, [code]);
  return code;
}

/** @param {{ display: import("../../protocol.js").DisplayInfo }} props */
function DisplayRow({ display: { id, online, waiting } }) {
  const { state, actions } = useRoom();
  /** @param {boolean} approve */
  const answer = (approve) => () => actions.send({ type: "answer_display", id, approve });
  const answers = [
    waiting && offer(t("knock.approve"), answer(true), "primary"),
    offer(t("tv.dismiss"), answer(false)),
  ];
  return (
    <li data-id={id}>
      <p>
        <b>{t("tv.named", { id })}</b>
        <span class="soft">{t(`tv.is.${(waiting && "waiting") || (online ? "on" : "off")}`)}</span>
      </p>
      {may(state, "answer_display") && <Offers of={answers} />}
    </li>
  );
}
