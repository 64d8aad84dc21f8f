/** The strip above the lobby or the table: news of the room, and whatever awaits an answer. */

import { useLayoutEffect } from "preact/hooks";
import { announce } from "../../kit/announce.js";
import { t } from "../../kit/i18n.js";
import { explain } from "../../net/api.js";
import { roomOf } from "../../state/selectors.js";
import { Offers, offer } from "../../ui/controls.jsx";
import { useLasted } from "../../ui/hooks.js";
import { useSteady } from "../../ui/steady.js";
import { useComeback } from "./comeback.js";
import { doorPrompts } from "./door.js";
import { useMoved } from "./moved.jsx";
import { useNews } from "./news.js";
import { useOffer } from "./offers.js";
import { seatPrompts } from "./prompts.js";

/**
 * Each kind shows one at a time, since each takes room from the board.
 * @typedef {object} Notice
 * @property {string} text
 * @property {import("../../ui/controls.jsx").MaybeOffer[]} [offers]
 * @property {() => void} [dismiss]
 * @property {string | number} [id] of what it is about, so that the next of its kind is a new one
 */
/** @typedef {Notice | false | null | undefined} MaybeNotice */
/** @typedef {Pick<import("../../ui/room.js").InRoom, "state" | "actions">} Now */

// Longer than a reload takes, so that one does not flash "is away" on everyone's screen.
const AWAY_GRACE_MS = 3000;

/** @param {Now} now */
export function Notices(now) {
  const room = roomOf(now.state);
  const offline = room?.members.flatMap(({ id, online }) => (online ? [] : id)) ?? [];
  const away = useLasted(offline, AWAY_GRACE_MS);
  const trouble = now.state.identities.find((identity) => identity.trouble)?.trouble;
  const inside = room && !room.outside && { ...now, room };
  /** @type {MaybeNotice[]} */
  const all = [
    trouble && { text: `${explain(trouble)} ${t("link.keepsTrying")}` },
    useMoved(now),
    useNews(now),
    useOffer(now),
    ...(inside ? [...doorPrompts(inside), ...seatPrompts(inside, away)] : []),
    useComeback(now),
  ];
  return <NoticeList all={all} />;
}

/** @param {{ all: MaybeNotice[] }} props */
export function NoticeList({ all }) {
  const notices = all.flatMap((one) => (one ? { ...one, key: `${one.id} ${one.text}` } : []));
  useSteady(notices.map(({ key }) => key).join());
  return (
    <div class="notices">
      {notices.map(({ key, ...notice }) => (
        <NoticeBox key={key} {...notice} />
      ))}
    </div>
  );
}

/** @param {Notice} notice */
function NoticeBox({ text, offers = [], dismiss, id }) {
  useLayoutEffect(() => announce(text), []);
  return (
    <div class="notice" data-id={id}>
      <p>{text}</p>
      <div class="row">
        <Offers of={[...offers, dismiss && offer(t("notice.dismiss"), dismiss, "", "close")]} />
      </div>
    </div>
  );
}
