/** Those who have no seat, and the rows that lists of people are made of. */

import { isolate, listOf, t } from "../../kit/i18n.js";
import { isOwn } from "../../state/selectors.js";
import { Button, IconButton, Offers } from "../../ui/controls.jsx";
import { Avatar } from "../../ui/people.jsx";
import { useRoom } from "../../ui/room.js";
import { playWithFewer } from "./next-round.js";
import { benchNotes } from "./standing.jsx";

/** @import { ComponentChildren } from "preact" */

/** @param {{ atThisTable?: boolean }} props leaves out those who are at other tables */
export function Bench({ atThisTable }) {
  const inRoom = useRoom();
  const { members, watchers } = inRoom.room;
  const unseated = members.filter(
    ({ seat, table }) => seat === null && !(atThisTable && table && table !== inRoom.room.table),
  );
  const queueFirst = unseated.sort((a, b) => (a.queue ?? 1e6) - (b.queue ?? 1e6));
  const fewer = playWithFewer(inRoom);
  const names = watchers.map((name) => (name ? isolate(name) : t("watchers.guest")));
  if (!fewer && unseated.length + names.length === 0) return null;
  return (
    <div class="people">
      <Offers of={[fewer]} />
      {unseated.length > 0 && (
        <>
          <h3>{t("bench")}</h3>
          <ul class="bench plain-list" aria-label={t("bench")}>
            {queueFirst.map((member) => (
              <li key={member.id} data-member={member.id}>
                <Avatar person={member} />
                <Row name={member.name} notes={benchNotes(inRoom, member)}>
                  <MemberButton id={member.id} name={member.name} />
                </Row>
              </li>
            ))}
          </ul>
        </>
      )}
      {names.length > 0 && <p class="soft">{t("watchers.list", { names: listOf(names) })}</p>}
    </div>
  );
}

/**
 * What follows a face in a list of people.
 * @param {{ name: string, notes?: string, children: ComponentChildren }} props
 */
export function Row({ name, notes, children }) {
  return (
    <>
      <div>
        <bdi>{name}</bdi>
        <p class="soft">{notes}</p>
      </div>
      <div class="row-buttons">{children}</div>
    </>
  );
}

/** @param {{ id: string, name: string }} member */
export function MemberButton({ id, name }) {
  const { state, actions } = useRoom();
  if (isOwn(state, id)) {
    return (
      <Button kind="quiet" onClick={() => actions.open("you", id)}>
        {t("seat.edit")}
      </Button>
    );
  }
  const more = t("member.more", { name: isolate(name) });
  return <IconButton icon="more" label={more} onClick={() => actions.open("member", id)} />;
}
