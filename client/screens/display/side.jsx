/** What stands beside the table on a display: the way in, and the last few lines of chat. */

import { spaced } from "../../kit/codes.js";
import { t } from "../../kit/i18n.js";
import { Avatar } from "../../ui/people.jsx";
import { useRoom } from "../../ui/room.js";
import { Qr } from "../lobby/invitation.jsx";

const LINES_SHOWN = 3;

/** @param {string} url */
export function withoutScheme(url) {
  return url.replace(/^https?:\/\//, "");
}

export function TvInvitation() {
  const { url, code, door, reach, tunnel } = useRoom().room;
  const local = reach !== "internet" && t(`reach.${reach}`);
  return (
    <div class="tv-side">
      <section class="tv-invitation">
        <h2>{door === "closed" ? t("tv.members") : t("tv.scan")}</h2>
        <Qr text={url} />
        <p class="tv-site" dir="ltr">
          {withoutScheme(url).replace(/\/r\/\w+$/, "")}
        </p>
        <p class="tv-room-code" dir="ltr">
          {spaced(code)}
        </p>
        <p class="tv-soft">{door === "knock" ? t("join.knock") : local}</p>
        {tunnel === "short_lived" && <p class="tv-soft">{t("tv.shortLived")}</p>}
      </section>
      <TvChat />
    </div>
  );
}

/** The server sends a display none unless the owner allows it. */
export function TvChat() {
  const { state, room } = useRoom();
  const lines = state.chat.slice(-LINES_SHOWN).reverse();
  if (lines.length === 0) return null;
  return (
    <ul class="tv-chat plain-list" aria-label={t("chat")}>
      {lines.map(({ id, member, name, text }) => {
        const speaker = room.members.find((one) => one.id === member);
        return (
          <li key={id} data-id={id}>
            {speaker && <Avatar person={speaker} />}
            <p>
              <bdi class="tv-speaker">{speaker?.name ?? name}</bdi> <bdi>{text}</bdi>
            </p>
          </li>
        );
      })}
    </ul>
  );
}
