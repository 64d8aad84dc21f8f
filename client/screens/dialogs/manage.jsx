/** The tools of a room's owner and co-hosts: the door first, and what ends things last. */

import { isolate, t } from "../../kit/i18n.js";
import { isOwn, may, mayTarget, moderatorOf, pendingOf } from "../../state/selectors.js";
import { Button, Field, Offers, offer, Select } from "../../ui/controls.jsx";
import { AskFirst, Dialog, useClose, useGone } from "../../ui/dialog.jsx";
import { useAttempt } from "../../ui/forms.jsx";
import { useHasChanged } from "../../ui/hooks.js";
import { Avatar } from "../../ui/people.jsx";
import { useRoom } from "../../ui/room.js";
import { crowdOffer } from "./member.jsx";

/** @import { RoomMessage } from "../../protocol.js" */

/** @type {RoomMessage["door"][]} */
const DOORS = ["open", "knock", "closed"];
/** @type {RoomMessage["chat_mode"][]} the freest first */
const CHAT_MODES = ["text", "reactions", "off"];

export function Manage() {
  const { state, room, actions } = useRoom();
  const close = useClose(!may(state, "set_door"));
  const door = pendingOf(state, "set_door")?.door ?? room.door;
  const modes = CHAT_MODES.slice(CHAT_MODES.indexOf(room.chat_limit));
  /** @type {(key: string, dialog?: string) => import("../../ui/controls.jsx").Offer} */
  const ending = (key, dialog = key) => offer(t(key), () => actions.open(dialog), "danger");
  const endings = [
    may(state, "end_round") && ending("endRound"),
    may(state, "end_match") && ending("endMatch"),
    state.chat.length > 0 && ending("chat.clear", "clearChat"),
    may(state, "delete_room") && ending("deleteRoom"),
  ];
  return (
    <Dialog title={t("manage")}>
      <div>
        <Field label={t("door")}>
          <Select
            choices={DOORS.map((one) => [one, t(`door.${one}`)])}
            value={door}
            onChange={(chosen) => actions.send({ type: "set_door", door: chosen })}
          />
        </Field>
        <p class="soft">{t(`door.${door}.help`)}</p>
      </div>
      <Field label={t("chatMode")}>
        <Select
          choices={modes.map((one) => [one, t(`chatMode.${one}`)])}
          value={pendingOf(state, "set_chat")?.mode ?? room.chat_mode}
          onChange={(mode) => actions.send({ type: "set_chat", mode })}
        />
      </Field>
      <div>
        <Removing />
        {endings.some(Boolean) && (
          <details class="further">
            <summary>{t("manage.endings")}</summary>
            <div class="choices">
              <Offers of={endings} first={close} />
            </div>
          </details>
        )}
      </div>
    </Dialog>
  );
}

/** With no further question, since a troll should be gone in a moment. */
function Removing() {
  const inRoom = useRoom();
  const { state, room, actions } = inRoom;
  const close = useClose();
  const cancelled = useGone();
  const { problem, attempt } = useAttempt();
  const removable = room.members.filter(
    ({ id }) => !isOwn(state, id) && mayTarget(state, "remove", id),
  );
  if (removable.length === 0) return null;
  const mostCrowded = removable.reduce((most, one) => (one.crowd > most.crowd ? one : most));
  /** @param {string} member */
  const remove = (member) =>
    actions.ask({ type: "remove", member }, undefined, cancelled).then(close);
  return (
    <details class="further">
      <summary>{t("remove.someone")}</summary>
      <div class="stack">
        <p class="soft">{t("remove.help")}</p>
        {problem}
        <Offers of={[crowdOffer(inRoom, mostCrowded)]} first={close} />
        <div class="removable">
          {removable.reverse().map((member) => (
            <Button
              key={member.id}
              data-member={member.id}
              onClick={() => attempt(() => remove(member.id))}
            >
              <Avatar person={member} />
              <span>{t("remove.named", { name: isolate(member.name) })}</span>
            </Button>
          ))}
        </div>
      </div>
    </details>
  );
}

/**
 * @param {object} props
 * @param {string} props.deed
 * @param {string} props.question
 * @param {import("../../state/room-state.js").Command} props.command
 * @param {string} [props.sender]
 */
function Ending({ command, sender, ...words }) {
  const { actions } = useRoom();
  return <AskFirst {...words} act={(cancelled) => actions.ask(command, sender, cancelled)} />;
}

export function EndRound() {
  const { state, room } = useRoom();
  // By the time of the answer, another round could be on.
  useClose(useHasChanged(room.round) || !may(state, "end_round"));
  return (
    <Ending deed={t("endRound")} question={t("endRound.ask")} command={{ type: "end_round" }} />
  );
}

export function EndMatch() {
  return (
    <Ending deed={t("endMatch")} question={t("endMatch.ask")} command={{ type: "end_match" }} />
  );
}

export function ClearChat() {
  const sender = moderatorOf(useRoom().state);
  return (
    <Ending
      deed={t("chat.clear")}
      question={t("chat.clear.ask")}
      command={{ type: "delete_chat" }}
      sender={sender}
    />
  );
}

export function DeleteRoom() {
  return (
    <Ending
      deed={t("deleteRoom")}
      question={t("deleteRoom.ask")}
      command={{ type: "delete_room" }}
    />
  );
}
