/** Going away: to another device, from this one, or from the room. */

import { useState } from "preact/hooks";
import { isolate, t } from "../../kit/i18n.js";
import { identityOfMember, ownMembers } from "../../state/selectors.js";
import { Button, Check } from "../../ui/controls.jsx";
import { AskFirst, Dialog, useClose } from "../../ui/dialog.jsx";
import { useRoom } from "../../ui/room.js";
import { Qr, useLink } from "../lobby/invitation.jsx";

/** @import { About } from "./index.jsx" */

/** @param {About} props */
export function SignOut({ subject }) {
  const { state, room, actions } = useRoom();
  const token = identityOfMember(state, subject)?.token;
  const me = room.members.find(({ id }) => id === subject);
  useClose(!token || !me);
  if (!token || !me) return null;
  return (
    <AskFirst
      deed={t(ownMembers(state).length > 1 ? "seat.letGo" : "signOut")}
      question={t("signOut.ask", { name: isolate(me.name) })}
      act={() => actions.signOut(token)}
    >
      {me.role === "owner" && <p class="problem">{t("signOut.owner")}</p>}
      <Button onClick={() => actions.open("privateLink")}>{t("handOff")}</Button>
    </AskFirst>
  );
}

/** @param {About} props */
export function Leave({ subject }) {
  const { state, room, actions } = useRoom();
  const [erase, setErase] = useState(false);
  const isOwner = room.members.find(({ id }) => id === subject)?.role === "owner";
  const isLast = room.members.length === 1;

  /** @param {AbortSignal} cancelled */
  async function go(cancelled) {
    // Mid-round, the seat goes to a bot first.
    const own = identityOfMember(state, subject)?.room;
    const playing = own?.tables.filter(({ status }) => status === "playing");
    const isInRound = playing?.some(({ members }) => members.includes(subject));
    if (isInRound) await actions.ask({ type: "sit_out" }, subject, cancelled);
    await actions.ask({ type: "leave", erase }, subject, cancelled);
  }

  return (
    <AskFirst
      deed={t("seat.leave")}
      question={t(isLast ? "seat.leave.last" : "seat.leave.ask")}
      act={go}
    >
      {isOwner && !isLast && <p>{t("seat.leave.owner")}</p>}
      {isLast && (
        <Button kind="danger" onClick={() => actions.open("deleteRoom")}>
          {t("deleteRoom")}
        </Button>
      )}
      <Check label={t("seat.leave.erase")} checked={erase} onChange={setErase} />
    </AskFirst>
  );
}

export function PrivateLink() {
  const { state, room } = useRoom();
  return (
    <Dialog title={t("handOff")}>
      {ownMembers(state).map(({ id, name }) => {
        // Built on the invitation, whose address works from another device.
        const path = `../my-seat/${room.code}#${identityOfMember(state, id)?.token}`;
        return <HandOff key={id} name={name} url={new URL(path, room.url).href} />;
      })}
      {room.reach !== "internet" && <p class="soft">{t(`reach.${room.reach}`)}</p>}
    </Dialog>
  );
}

/** @param {{ name: string, url: string }} props */
function HandOff({ name, url }) {
  const { box, copier } = useLink(url, t("handOff.link"));
  return (
    <div class="hand-off">
      <div class="stack">
        <p class="problem">{t("handOff.warning", { name: isolate(name) })}</p>
        {box}
        {copier}
      </div>
      <Qr text={url} kind="large" />
    </div>
  );
}
