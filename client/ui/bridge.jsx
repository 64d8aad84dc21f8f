/** Lets the screens that are components meet those that are not yet. */

import { render } from "preact";
import { useId, useLayoutEffect } from "preact/hooks";
import { t } from "../kit/i18n.js";
import { openClaimPicker } from "../screens/dialogs/claim.js";
import { playerChips } from "../screens/table/players.js";
import { standingIn } from "../state/standing.js";
import { useClose, useDialogs } from "./dialog.jsx";
import { RoomContext } from "./room.js";

/**
 * @param {import("preact").VNode} element
 * @param {any} context
 */
export function bridge(element, context) {
  const host = document.body.appendChild(document.createElement("div"));
  const earlier = [...document.querySelectorAll("dialog")];
  function Host() {
    for (const _ of earlier) useId();
    const { dialogs, open } = useDialogs();
    useLayoutEffect(() => open("one", element), []);
    return <>{dialogs}</>;
  }
  /** @param {any} value */
  const draw = (value) =>
    render(
      <RoomContext value={value}>
        <Host />
      </RoomContext>,
      host,
    );
  draw(context);
  return draw;
}

/** @param {any} props */
export function Players({ game, scene, held }) {
  const chips = playerChips(game, scene, held, standingIn(scene.view, undefined));
  return (
    <ul
      class="players plain-list"
      aria-label={t("players")}
      ref={(list) => list?.replaceChildren(...chips.filter((chip) => chip !== null))}
    />
  );
}

/** @param {any} props */
export function ClaimPicker({ members, ask }) {
  const close = useClose();
  useLayoutEffect(() => openClaimPicker(members, ask).addEventListener("close", close), []);
  return null;
}
