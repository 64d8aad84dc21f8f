/** What a page says when the server's tunnel has a new address, or may have one. */

import { useLayoutEffect, useState } from "preact/hooks";
import { t } from "../../kit/i18n.js";
import { moveTo, originIn } from "../../net/moving.js";
import { isOnline, roomOf } from "../../state/selectors.js";
import { Field, offer } from "../../ui/controls.jsx";
import { Dialog } from "../../ui/dialog.jsx";
import { Form, Submit } from "../../ui/forms.jsx";
import { useLasted } from "../../ui/hooks.js";
import { useRoom } from "../../ui/room.js";

// Most breaks mend sooner, and those are no reason to go looking for a new link.
const CUT_OFF_MS = 5000;

/**
 * @param {import("./notices.jsx").Now} now
 * @returns {import("./notices.jsx").MaybeNotice}
 */
export function useMoved({ state, actions }) {
  const [cutOff] = useLasted(isOnline(state) ? [] : ["offline"], CUT_OFF_MS);
  const room = roomOf(state);
  const known = state.local.sharedAt;
  const current = room?.tunnel && room.tunnel !== "opening" ? new URL(room.url).origin : known;
  const accept = () => actions.note({ sharedAt: current });
  useLayoutEffect(() => {
    if (current && !known) accept();
  });
  if (!room?.tunnel || !known || !current) return null;
  const onKnownAddress = known === location.origin;
  if (current === known) {
    const offers = [offer(t("moved.paste"), () => actions.open("askForLink"))];
    const mayHaveMoved = Boolean(cutOff) && onKnownAddress && room.tunnel !== "lasting";
    return mayHaveMoved && { text: t("moved.maybe"), offers };
  }
  // This page is on the old address, which may close at any moment.
  if (onKnownAddress) {
    const go = offer(t("moved.go"), () => moveTo(current, state.code), "primary");
    return { id: current, text: t("moved.here"), offers: [go] };
  }
  const show = offer(t("moved.show"), () => actions.open("newLink"), "primary");
  return { id: current, text: t("moved.tell"), offers: [show], dismiss: accept };
}

export function AskForLink() {
  const { state } = useRoom();
  const [link, setLink] = useState("");
  const [problem, setProblem] = useState("");
  function go() {
    const origin = originIn(link);
    if (!origin) setProblem(t("moved.notALink"));
    else if (origin === location.origin) setProblem(t("moved.sameLink"));
    else moveTo(origin, state.code);
  }
  return (
    <Dialog title={t("moved.paste")}>
      <p>{t("moved.warning")}</p>
      <Form onSubmit={go}>
        <Field label={t("moved.link")}>
          <input
            class="input"
            type="url"
            dir="ltr"
            autocomplete="off"
            onInput={({ currentTarget }) => setLink(currentTarget.value)}
          />
        </Field>
        <p class="problem" role="alert">
          {problem || null}
        </p>
        <Submit>{t("moved.go")}</Submit>
      </Form>
    </Dialog>
  );
}
