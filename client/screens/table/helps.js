/** The buttons beside whose turn it is: going on after a pause, a take-back, and a hint. */

import { useState } from "preact/hooks";
import { announce } from "../../kit/announce.js";
import { t } from "../../kit/i18n.js";
import { toast } from "../../kit/toast.js";
import { explain } from "../../net/api.js";
import { identityInSeat, isOwnTurn, may, whoMayOffer } from "../../state/selectors.js";
import { offer } from "../../ui/controls.jsx";
import { useRoom } from "../../ui/room.js";

/** @import { MaybeOffer } from "../../ui/controls.jsx" */

/**
 * @param {import("./round.js").Round} round
 * @returns {{ offers: MaybeOffer[], hint?: string }}
 */
export function useHelps(round) {
  const { state, room, actions } = useRoom();
  const [advice, setAdvice] = useState({ seq: 0, action: {}, text: "" });
  const { shown } = round;
  if (room.paused) {
    const goOn = offer(t("unpause"), () => actions.send({ type: "unpause" }), "primary");
    return { offers: [may(state, "unpause") && goOn] };
  }
  if (!shown) return { offers: [] };
  if (advice.seq === shown.state.seq) {
    const play = offer(t("hint.play"), () => actions.act(shown, advice.action, false));
    return { offers: [play], hint: advice.text };
  }

  const player = identityInSeat(state, shown.you);
  const ask = () =>
    actions.fetch("hint", player?.token).then(
      ({ seq, action }) => {
        if (seq !== shown.state.seq) return;
        const text = round.game.advise?.(action, round.sceneOf(shown)) || t("hint.ready");
        setAdvice({ seq, action, text });
        announce(text);
      },
      (refusal) => toast(explain(refusal)),
    );
  const hasChoice = shown.state.legal.length > 1 && isOwnTurn(state, shown.state.view);
  const regretter = whoMayOffer(state, "take_back");
  const takeBack = () => actions.send({ type: "offer", kind: "take_back" }, regretter);
  return {
    offers: [
      regretter && offer(t("offer.take_back"), takeBack, "", "undo"),
      player?.room?.hints && hasChoice && offer(t("hint"), ask, "", "bulb"),
    ],
  };
}
