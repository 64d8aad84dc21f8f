/** Everyone who is at the door. */

import { useState } from "preact/hooks";
import { isolate, t } from "../../kit/i18n.js";
import { knocksOf, mayTarget } from "../../state/selectors.js";
import { Offers, offer, Select } from "../../ui/controls.jsx";
import { Dialog, useClose } from "../../ui/dialog.jsx";
import { useRoom } from "../../ui/room.js";
import { refuseEveryone } from "../room/door.js";

export function Knocks() {
  const inRoom = useRoom();
  const knocks = knocksOf(inRoom.state);
  useClose(knocks.length === 0);
  return (
    <Dialog title={t("knock.all")}>
      <Offers of={[refuseEveryone(inRoom)]} />
      <ul class="knocks stack plain-list">
        {knocks.map((knock) => (
          <Knock key={knock.id} knock={knock} />
        ))}
      </ul>
    </Dialog>
  );
}

/**
 * Someone who lost their token knocks like a stranger, so they can be let in as who they were.
 * @param {{ knock: import("../../protocol.js").KnockInfo }} props
 */
function Knock({ knock: { id, name, check } }) {
  const { state, room, actions } = useRoom();
  const [who, setWho] = useState("");
  const absent = room.members.filter((one) => !one.online && mayTarget(state, "remove", one.id));
  const chosen = absent.find((member) => member.id === who);
  /** @type {[string, string][]} */
  const known = absent.map((member) => [member.id, t("knock.as", { name: isolate(member.name) })]);
  /** @param {boolean} approve */
  const answer = (approve) => () =>
    actions.send({ type: "answer_knock", id, approve, member: (approve && chosen?.id) || null });
  return (
    <li class="stack" data-id={id}>
      <h3>
        <bdi>{name}</bdi> <span class="soft">{t("knock.number", { digits: check })}</span>
      </h3>
      {known.length > 0 && (
        <Select
          label={t("knock.who", { name: isolate(name) })}
          choices={[["", t("knock.asNew")], ...known]}
          value={who}
          onChange={setWho}
        />
      )}
      {chosen && <p>{t("knock.compare", { name: isolate(chosen.name), digits: check })}</p>}
      <div class="choices">
        <Offers
          of={[
            offer(t("knock.approve"), answer(true), "primary"),
            offer(t("claim.decline"), answer(false)),
          ]}
        />
      </div>
    </li>
  );
}
