/** One's own face, name, colour and seat. */

import { useRef } from "preact/hooks";
import { t } from "../../kit/i18n.js";
import { COLOURS, seatColours } from "../../kit/marks.js";
import { remember } from "../../kit/storage.js";
import { identityOfMember, ownMembers } from "../../state/selectors.js";
import { Button, Field, Offers, offer } from "../../ui/controls.jsx";
import { Dialog, useClose } from "../../ui/dialog.jsx";
import { Form, NameInput, Submit, typedName, useAttempt } from "../../ui/forms.jsx";
import { Mark } from "../../ui/people.jsx";
import { useRoom } from "../../ui/room.js";
import { FacePicker } from "../faces/picker.jsx";
import { sitOrGetUp } from "./member.jsx";

/** @param {import("./index.jsx").About} props */
export function You({ subject }) {
  const { state, room: main, game, actions } = useRoom();
  const id = subject || (main.me ?? "");
  const room = identityOfMember(state, id)?.room;
  const me = room?.members.find((member) => member.id === id);
  const close = useClose(!me);
  const name = useRef(null);
  const { problem, attempt } = useAttempt();
  if (!room || !me) return null;

  async function rename() {
    const typed = typedName(name.current);
    await actions.ask({ type: "rename", name: typed }, id);
    if (id === main.me) remember("name", typed);
    close();
  }

  /** @param {number} face */
  function wear(face) {
    actions.send({ type: "set_look", face }, id);
    if (id === main.me) remember("face", face);
  }

  const hasPieces = game.colourOf && room.status !== "playing";
  const worn = hasPieces && me.seat !== null && seatColours(game, room.seats)[me.seat];
  const signOut = t(ownMembers(state).length > 1 ? "seat.letGo" : "signOut");
  const waysOut = [
    offer(signOut, () => actions.open("signOut", id)),
    offer(t("seat.leave"), () => actions.open("leave", id), "danger"),
  ];
  return (
    <Dialog title={t("you")}>
      {room.may.includes("rename") && (
        <Form onSubmit={() => attempt(rename)}>
          <div class="field-and-button">
            <Field label={t("name")}>
              <NameInput ref={name} start={me.name} />
            </Field>
            <Submit>{t("save")}</Submit>
          </div>
          {problem}
        </Form>
      )}
      {room.may.includes("set_look") && (
        <FacePicker worn={me.face} taken={room.members.map(({ face }) => face)} onPick={wear} />
      )}
      {worn && (
        <fieldset class="swatches" aria-label={t("you.colour")}>
          {COLOURS.map((colour) => (
            <Button
              key={colour}
              aria-label={t(`colour.${colour}`)}
              aria-pressed={colour === worn}
              onClick={() => actions.send({ type: "set_look", colour }, id)}
            >
              <Mark colour={colour} />
            </Button>
          ))}
        </fieldset>
      )}
      <Offers of={[sitOrGetUp({ state, room, actions }, me)]} />
      <div class="choices apart">
        <Offers of={waysOut} first={close} />
      </div>
    </Dialog>
  );
}
