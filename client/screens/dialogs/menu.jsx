/** A room's menu: what is often wanted, in two groups. The rare and the ways out are folded. */

import { useState } from "preact/hooks";
import { t } from "../../kit/i18n.js";
import { soundIsOn, switchSound } from "../../kit/sounds.js";
import { gameInfoOf, isBusy, isSlow, may, ownMembers, whoMayOffer } from "../../state/selectors.js";
import { Button, Check, Icon, offer } from "../../ui/controls.jsx";
import { Dialog, useClose } from "../../ui/dialog.jsx";
import { LanguageSelect, TranslationNote } from "../../ui/page.jsx";
import { useRoom } from "../../ui/room.js";

/** @import { IconName } from "../../ui/icons.js" */
/** @import { MaybeOffer, Offer } from "../../ui/controls.jsx" */

export function Menu() {
  const { state, room, round, actions } = useRoom();
  const [sounds, setSounds] = useState(soundIsOn);
  const [{ token }] = state.identities;
  const isMember = Boolean(room.me);
  const mayHoldAnother = gameInfoOf(state)?.one_device && room.members.some((one) => !one.online);
  /** @type {(icon: IconName, key: string, dialog?: string, kind?: string) => Offer} */
  const item = (icon, key, dialog = key, kind = "") =>
    offer(t(key), () => actions.open(dialog), kind, icon);
  const aboutMe = (/** @type {string} */ dialog) => () => actions.open(dialog, room.me ?? "");
  const notify = isMember && item("bell", "notify");
  const isSlowGame = isSlow(room.turn_seconds);
  const drawer = whoMayOffer(state, "draw");
  const offerDraw = () => actions.send({ type: "offer", kind: "draw" }, drawer);

  const game = [
    item("book", "rules"),
    round && item("list", "log", "moves"),
    item("podium", "history"),
    (isBusy(room) || room.members.length > 2) && item("tables", "tables"),
    (room.note || room.next_at) && item("calendar", "evening"),
  ];
  const people = [
    item("people", "menu.players", "people"),
    isMember && item("person", "you"),
    isSlowGame && notify,
    !isMember && !token && item("person", "join"),
    !isMember && item("phone", "claim"),
    !isMember && offer(t("watch.stop"), () => actions.signOut(token), "", "door"),
    item("tv", "tv.title", "tv"),
  ];
  const more = [
    item("shield", "result.check", "fairness"),
    round && item("speaker", "menu.position", "position"),
    may(state, "set_timer") && item("clock", "timer"),
    may(state, "set_door") && item("key", "manage"),
    may(state, "set_details") && item("pencil", "details"),
    !isSlowGame && notify,
    isMember && item("plus", "addPlayer"),
    isMember && item("phone", "handOff", "privateLink"),
    isMember && mayHoldAnother && item("person", "claim"),
  ];
  const waysOut = [
    drawer && offer(t("offer.draw"), offerDraw, "", "people"),
    may(state, "resign") && item("flag", "resign", "resign", "danger"),
    may(state, "end_round") && item("close", "endRound", "endRound", "danger"),
    ownMembers(state).length === 1 && offer(t("signOut"), aboutMe("signOut"), "", "phone"),
    offer(t("seat.leave"), aboutMe("leave"), "danger", "door"),
  ];
  return (
    <Dialog title={t("menu")}>
      <Group title={t("menu.game")} items={game} />
      <Group title={t("menu.people")} items={people} />
      <div>
        <details class="further">
          <summary>{t("menu.more")}</summary>
          <Group items={more} />
        </details>
        {isMember && (
          <details class="further">
            <summary>{t(may(state, "resign") ? "menu.giveUp" : "menu.leave")}</summary>
            <Group items={waysOut} />
          </details>
        )}
        <div class="choices apart">
          <Check
            label={t("menu.sound")}
            checked={sounds}
            onChange={(on) => {
              switchSound(on);
              setSounds(on);
            }}
          />
          <LanguageSelect />
        </div>
      </div>
      <TranslationNote />
    </Dialog>
  );
}

/** @param {{ title?: string, items: MaybeOffer[] }} props */
function Group({ title, items }) {
  const close = useClose();
  return (
    <div class="menu">
      {title && <h3>{title}</h3>}
      {items.map(
        (item) =>
          item && (
            <Button
              key={item.label}
              kind={`quiet ${item.kind}`}
              onClick={() => {
                close();
                item.run();
              }}
            >
              {item.icon && <Icon name={item.icon} />}
              {item.label}
            </Button>
          ),
      )}
    </div>
  );
}
