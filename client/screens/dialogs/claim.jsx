/** The ways from watching to playing: joining, or asking for a lost seat back. */

import { useRef } from "preact/hooks";
import { isolate, t } from "../../kit/i18n.js";
import { savedRoom } from "../../state/saved-rooms.js";
import { isOwn } from "../../state/selectors.js";
import { Button, Field } from "../../ui/controls.jsx";
import { Dialog } from "../../ui/dialog.jsx";
import { Form, NameInput, Submit, typedName, useAttempt } from "../../ui/forms.jsx";
import { useRoom } from "../../ui/room.js";

/**
 * @param {object} props
 * @param {import("../../protocol.js").MemberInfo[]} props.members
 * @param {(member: string) => Promise<void>} props.ask
 */
export function ClaimPicker({ members, ask }) {
  const { problem, attempt } = useAttempt();
  return (
    <Dialog title={t("claim")}>
      <p>{t("claim.help")}</p>
      {members.map(({ id, name }) => (
        <Button key={id} onClick={() => attempt(() => ask(id))}>
          {t("claim.pick", { name: isolate(name) })}
        </Button>
      ))}
      {problem}
    </Dialog>
  );
}

export function Claim() {
  const { state, room, actions } = useRoom();
  const others = room.members.filter(({ id }) => !isOwn(state, id));
  return <ClaimPicker members={others} ask={actions.claim} />;
}

export function Join() {
  const { room, actions } = useRoom();
  const name = useRef(null);
  const { problem, attempt } = useAttempt();
  return (
    <Dialog title={t("watch.sit")}>
      <Form onSubmit={() => attempt(() => actions.join(typedName(name.current)))}>
        <Field label={t("name")}>
          <NameInput ref={name} start={savedRoom(room.code).watching || undefined} />
        </Field>
        {problem}
        <Submit>{t("join")}</Submit>
      </Form>
    </Dialog>
  );
}
