/** One line of chat: who said what, and when. */

import { isolate, language, t } from "../../kit/i18n.js";
import { flag, Icon } from "../../ui/controls.jsx";
import { Avatar } from "../../ui/people.jsx";

// A line that is newer than this needs no time.
const FRESH_MS = 5 * 60_000;
// It ends before the punctuation of the sentence around it, and keeps brackets that it opened.
const ADDRESS =
  /(\bhttps?:\/\/(?:\([^\s()]*\)|[^\s()<>"])*(?:\([^\s()]*\)|[\p{L}\p{M}\p{N}/=_#-]))/iu;

/**
 * A tap on it offers to delete it, or to mute or remove its author.
 * @param {object} props
 * @param {import("../../state/room-state.js").ChatLine} props.line
 * @param {import("../../protocol.js").MemberInfo | undefined} props.author
 * @param {boolean} props.own
 * @param {() => void} props.onChoose
 */
export function ChatLine({ line: { id, name, text, at }, author, own, onChoose }) {
  const speaker = author?.name ?? name;
  const when = at && timeOf(new Date(at));
  /** @param {MouseEvent} click */
  function choose({ target }) {
    const isLink = target instanceof Element && target.closest("a");
    if (!isLink && getSelection()?.isCollapsed) onChoose();
  }
  return (
    <li class="chat-line" data-id={id} data-own={flag(own)}>
      <button
        type="button"
        aria-label={t("chat.more", { name: isolate(speaker) })}
        onClick={onChoose}
      >
        {author ? <Avatar person={author} /> : <Icon name="more" />}
      </button>
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: the face beside it does the same */}
      <p onClick={choose}>
        <span class="chat-name">
          <bdi>{speaker}</bdi> {when && <time dateTime={at}>{when} </time>}
        </span>
        <bdi>
          <WithLinks text={text} />
        </bdi>
      </p>
    </li>
  );
}

/** @param {{ text: string }} props */
export function UnsentLine({ text }) {
  return (
    <li class="chat-line" data-own="" data-unsent="">
      <p>
        <span class="chat-name">{t("chat.sending")}</span> <bdi>{text}</bdi>
      </p>
    </li>
  );
}

/** @param {{ text: string }} props a player's, in which web addresses become links */
export function WithLinks({ text }) {
  return text.split(ADDRESS).map((part, index) => (index % 2 ? linkTo(part) : part));
}

/** @param {Date} date */
function timeOf(date) {
  const now = new Date();
  if (now.getTime() - date.getTime() < FRESH_MS) return "";
  const dateStyle = date.toDateString() === now.toDateString() ? undefined : "medium";
  return date.toLocaleString(language, { dateStyle, timeStyle: "short" });
}

/**
 * It reads as the browser will read it, so no look-alike letter or user name hides where it leads.
 * @param {string} typed
 */
function linkTo(typed) {
  try {
    const { origin, pathname, search, hash } = new URL(typed);
    const href = origin + pathname + search + hash;
    return (
      <a href={href} target="_blank" rel="noopener noreferrer nofollow" dir="ltr">
        {href === `${origin}/` ? origin : href}
      </a>
    );
  } catch {
    return typed;
  }
}
