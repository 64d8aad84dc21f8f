/** Chat and quick reactions. It sits beside the board on a wide screen, else in a dialog. */

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { announce } from "../../kit/announce.js";
import { isolate, t } from "../../kit/i18n.js";
import { floatReaction } from "../../kit/reaction.js";
import { sound } from "../../kit/sounds.js";
import { toast } from "../../kit/toast.js";
import {
  isOwn,
  may,
  REACTIONS,
  seatingOf,
  unreadChat,
  visibleChat,
} from "../../state/selectors.js";
import { Button } from "../../ui/controls.jsx";
import { Dialog, useClose } from "../../ui/dialog.jsx";
import { Form, Submit } from "../../ui/forms.jsx";
import { useChange, useListener, useRedraw, useTicks } from "../../ui/hooks.js";
import { useRoom } from "../../ui/room.js";
import { useSteady } from "../../ui/steady.js";
import { ChatLine, UnsentLine } from "./chat-line.jsx";

/** @import { InRoom } from "../../ui/room.js" */

const LONGEST_LINE = 500;
const MINUTE_MS = 60_000;
// Within this many pixels of the end, a reader is at the end.
const NEAR_THE_END = 24;

// It outlives the box, which moves between the dock and the dialog.
let draft = "";

export function ChatDialog() {
  return (
    <Dialog title={t("chat")}>
      <Chat />
    </Dialog>
  );
}

export function Chat() {
  const { state, room, actions } = useRoom();
  const { chatMuted } = state.local;
  const close = useClose();
  const redraw = useRedraw();
  /** @param {string} text */
  const type = (text) => {
    draft = text;
    redraw();
  };
  useChange(state.failure, () => {
    const refused = state.failure?.command;
    if (refused?.type !== "chat" || REACTIONS.includes(refused.text)) return;
    type(`${refused.text} ${draft}`.trim());
  });

  function submit() {
    const text = draft.trim();
    if ([...text].length > LONGEST_LINE) return toast(t("error.bad_chat"));
    type("");
    if (text) actions.send({ type: "chat", text });
  }

  /** @param {string} text */
  function react(text) {
    actions.send({ type: "chat", text });
    close();
  }

  return (
    <div class="chat">
      <Button kind="quiet" onClick={() => actions.note({ chatMuted: !chatMuted })}>
        {chatMuted ? t("chat.unmute") : t("chat.mute")}
      </Button>
      <Lines />
      <div>
        {room.chat_mode !== "text" && (
          <p class="soft">
            {t(room.chat_mode === "off" ? "error.chat_off" : "error.reactions_only")}
          </p>
        )}
        {may(state, "chat") && (
          <Form onSubmit={submit}>
            <div class="reactions">
              {REACTIONS.map((emoji) => (
                <Button key={emoji} kind="quiet" onClick={() => react(emoji)}>
                  {emoji}
                </Button>
              ))}
            </div>
            <div class="row" hidden={room.chat_mode !== "text"}>
              <input
                class="input"
                dir="auto"
                autocomplete="off"
                aria-label={t("chat.message")}
                placeholder={t("chat.message")}
                value={draft}
                onInput={({ currentTarget }) => type(currentTarget.value)}
              />
              <Submit kind="">{t("chat.send")}</Submit>
            </div>
          </Form>
        )}
      </div>
    </div>
  );
}

/** It follows the newest line, unless its reader has gone back. */
function Lines() {
  const inRoom = useRoom();
  const { state, room, actions } = inRoom;
  const { muted, chatMuted } = state.local;
  const list = useRef(/** @type {HTMLOListElement | null} */ (null));
  const [isBack, setBack] = useState(false);
  const unread = unreadChat(state);
  const unsent = state.pending.flatMap(({ command }) => (command.type === "chat" ? command : []));
  useTicks(MINUTE_MS);
  useListener(document, "visibilitychange", useRedraw());
  const minute = Math.floor(Date.now() / MINUTE_MS);
  // Most changes of state leave the lines alone.
  const lines = useMemo(
    () =>
      visibleChat(state).map((line) => (
        <ChatLine
          key={line.id}
          line={line}
          author={room.members.find(({ id }) => id === line.member)}
          own={isOwn(state, line.member)}
          onChoose={() => actions.open("chatLine", String(line.id))}
        />
      )),
    [state.chat, muted, chatMuted, room, minute],
  );

  const isInSight = () => Boolean(list.current?.offsetParent);
  function toEnd() {
    list.current?.scrollTo(0, list.current.scrollHeight);
    setBack(false);
  }
  useLayoutEffect(() => {
    if (isBack || !list.current) return;
    toEnd();
    // Its dialog opens, the phone is turned, or "Your turn" takes some of its height.
    const resizing = new ResizeObserver(toEnd);
    resizing.observe(list.current);
    return () => resizing.disconnect();
  }, [lines, unsent.length, isBack]);
  useSteady(state.chat);
  useChange(unsent.length, (before) => unsent.length > before && toEnd());
  useLayoutEffect(() => {
    const last = unread.at(-1);
    if (!last || isBack || document.hidden) return;
    queueMicrotask(() => isInSight() && actions.note({ chatRead: last.id }));
  }, [unread.at(-1), isBack, document.hidden]);
  useChange(state.chat, (before) => {
    const news = visibleChat(state).filter((line) => line.live && !before.includes(line));
    for (const line of news) herald(inRoom, line, isInSight());
  });

  return (
    <div class="chat-scroller">
      <ol
        ref={list}
        class="chat-lines plain-list"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
        tabIndex={0}
        aria-label={t("chat")}
        onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) =>
          setBack(scrollHeight - scrollTop - clientHeight > NEAR_THE_END)
        }
      >
        {lines}
        {unsent.map(({ ref, text }) => (
          <UnsentLine key={ref} text={text} />
        ))}
        {lines.length + unsent.length === 0 && (
          <li class="soft">{chatMuted ? t("chat.muted") : t("chat.empty")}</li>
        )}
      </ol>
      {isBack && unread.length > 0 && (
        <Button kind="primary" onClick={toEnd}>
          {t("chat.new", { count: unread.length })}
        </Button>
      )}
    </div>
  );
}

/**
 * @param {InRoom} inRoom
 * @param {import("../../state/room-state.js").ChatLine} line
 * @param {boolean} inSight the chat is
 */
function herald({ state, room }, line, inSight) {
  const isReaction = REACTIONS.includes(line.text);
  const seat = seatingOf(room).seats.findIndex((player) => player?.member === line.member);
  if (isReaction) floatReaction(line, seat < 0 ? null : seat);
  if (isOwn(state, line.member)) return;
  sound("chat");
  const spoken = `${isolate(line.name)}: ${isolate(line.text)}`;
  if (inSight || isReaction) announce(spoken);
  else toast(spoken);
}
