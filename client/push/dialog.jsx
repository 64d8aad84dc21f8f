/** "Tell me when it is my turn": the switch, or why it cannot work here and what would help. */

import { useState } from "preact/hooks";
import { loadTexts, t } from "../kit/i18n.js";
import { toast } from "../kit/toast.js";
import { Refusal } from "../net/api.js";
import { memberTokens } from "../state/selectors.js";
import { Offers, offer } from "../ui/controls.jsx";
import { Dialog, useClose } from "../ui/dialog.jsx";
import { useAttempt } from "../ui/forms.jsx";
import { useRoom } from "../ui/room.js";
import { obstacle, subscribe, unsubscribe } from "./subscription.js";

await loadTexts("push");

export function Notify() {
  const { state, actions } = useRoom();
  const { code, local } = state;
  const tokens = memberTokens(state);
  const close = useClose();
  const { problem, attempt } = useAttempt();
  const [setback, setSetback] = useState("");

  async function turnOn() {
    // First of all, since Safari asks only during the tap itself.
    const permission = await Notification.requestPermission();
    if (permission !== "granted") return setSetback("notify.unanswered");
    try {
      actions.note({ subscription: await subscribe(code, tokens), notifyAsked: true });
    } catch (error) {
      if (error instanceof Refusal) throw error;
      return setSetback("notify.failed");
    }
    close();
    toast(t("notify.done"));
  }

  async function turnOff() {
    await unsubscribe(code, tokens, local.subscription ?? "");
    actions.note({ subscription: undefined });
    close();
  }

  const why = obstacle();
  const isOn = Boolean(local.subscription) && !why && Notification.permission === "granted";
  const toggle = isOn
    ? offer(t("notify.turnOff"), () => attempt(turnOff))
    : offer(t("notify.turnOn"), () => attempt(turnOn), "primary");
  return (
    <Dialog title={t("notify")}>
      <p role="status">
        {t(why ? `notify.why.${why}` : setback || (isOn ? "notify.isOn" : "notify.what"))}
      </p>
      {problem}
      <Offers of={[!why && toggle]} />
    </Dialog>
  );
}
