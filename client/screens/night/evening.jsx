/** A room's title, its pinned note, and the time of its next evening. */

import "./assets.js";
import { useRef, useState } from "preact/hooks";
import { t } from "../../kit/i18n.js";
import { Refusal } from "../../net/api.js";
import { may } from "../../state/selectors.js";
import { Field, IconButton, Offers, offer } from "../../ui/controls.jsx";
import { Dialog, useClose } from "../../ui/dialog.jsx";
import { Form, Submit, useAttempt } from "../../ui/forms.jsx";
import { useRoom } from "../../ui/room.js";
import { WithLinks } from "../room/chat-line.jsx";
import { addToCalendar, asLocal, nextEvening } from "./calendar.js";

/** In the lobby. */
export function Pinned() {
  const { state, room, actions } = useRoom();
  if (!room.note && !nextEvening(room)) return null;
  const edit = () => actions.open("details");
  return (
    <section class="panel pinned" aria-label={t("evening")}>
      <div class="stack">
        {room.title && <h2 dir="auto">{room.title}</h2>}
        <Details />
      </div>
      {may(state, "set_details") && (
        <IconButton icon="pencil" label={t("details")} onClick={edit} />
      )}
    </section>
  );
}

/** From the menu, at any time. */
export function Evening() {
  const { state, room, actions } = useRoom();
  const edit = may(state, "set_details") && offer(t("details"), () => actions.open("details"));
  return (
    <Dialog title={room.title ?? t("evening")}>
      <Details />
      {!room.note && !nextEvening(room) && <p class="soft">{t("error.no_date")}</p>}
      <Offers of={[edit]} />
    </Dialog>
  );
}

function Details() {
  const { state, room, actions } = useRoom();
  const when = nextEvening(room);
  const offers = [
    offer(t("evening.calendar"), () => addToCalendar(state)),
    room.me && offer(t("evening.remind"), () => actions.open("notify")),
  ];
  return (
    <>
      {room.note && (
        <p class="pinned-note" dir="auto">
          <WithLinks text={room.note} />
        </p>
      )}
      {when && (
        <>
          <p class="next-evening">{t("evening.next", { when })}</p>
          <div class="choices">
            <Offers of={offers} />
          </div>
        </>
      )}
    </>
  );
}

export function EditDetails() {
  const { room, actions } = useRoom();
  const close = useClose();
  const { problem, attempt } = useAttempt();
  const [before] = useState({
    title: room.title ?? "",
    note: room.note ?? "",
    time: room.next_at && nextEvening(room) ? asLocal(room.next_at) : "",
  });
  const title = useRef(/** @type {HTMLInputElement | null} */ (null));
  const note = useRef(/** @type {HTMLTextAreaElement | null} */ (null));
  const time = useRef(/** @type {HTMLInputElement | null} */ (null));

  /** Only what was changed is sent, so that two who edit at once do not undo each other. */
  async function save() {
    const changed = (/** @type {string | undefined} */ typed, /** @type {string} */ old) =>
      typed === old ? undefined : typed;
    if (time.current?.validity.badInput) throw new Refusal({ reason: "half_a_date" });
    const typedTime = changed(time.current?.value, before.time);
    const date = typedTime ? new Date(typedTime) : null;
    if (date && Number.isNaN(date.getTime())) throw new Refusal({ reason: "bad_date" });
    if (date && date < new Date()) throw new Refusal({ reason: "past_date" });
    await actions.ask({
      type: "set_details",
      title: changed(title.current?.value, before.title),
      note: changed(note.current?.value, before.note),
      next_at: typedTime === undefined ? undefined : (date?.toISOString() ?? null),
    });
    close();
  }

  // A phone's own picker may have no way to empty the field.
  const clear = () => time.current && Object.assign(time.current, { value: "" });
  return (
    <Dialog title={t("details")}>
      <Form onSubmit={() => attempt(save)}>
        <Field label={t("details.title")}>
          <input ref={title} class="input" dir="auto" defaultValue={before.title} />
        </Field>
        <Field label={t("details.note")}>
          <textarea
            ref={note}
            class="input note-input"
            dir="auto"
            placeholder={t("details.note.help")}
            defaultValue={before.note}
          />
        </Field>
        <div class="time-input">
          <Field label={t("details.time")}>
            <input ref={time} class="input" type="datetime-local" defaultValue={before.time} />
          </Field>
          <IconButton icon="close" label={t("details.clear")} onClick={clear} />
        </div>
        <p class="soft">{t("details.time.help")}</p>
        {problem}
        <Submit>{t("save")}</Submit>
      </Form>
    </Dialog>
  );
}
