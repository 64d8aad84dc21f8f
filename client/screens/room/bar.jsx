/** The bar across the top of a room. */

import { t } from "../../kit/i18n.js";
import { may, roomOf, unreadChat } from "../../state/selectors.js";
import { Button, Icon, IconButton } from "../../ui/controls.jsx";
import { HomeLink } from "../../ui/page.jsx";

/**
 * @param {object} props
 * @param {import("../../state/room-state.js").RoomState} props.state
 * @param {import("../../ui/room.js").Actions} props.actions
 * @param {string} props.title
 * @param {string} props.connection
 */
export function Bar({ state, actions: { open, send }, title, connection }) {
  const room = roomOf(state);
  const isInside = room && !room.outside;
  const unseated = room?.members.filter(({ seat, online }) => online && seat === null) ?? [];
  const count = unseated.length + (room?.watchers.length ?? 0);
  const hasTables = isInside && (room.tables.length > 1 || room.tournament?.over === false);
  const unread = unreadChat(state).length;
  return (
    <header class="bar">
      <HomeLink />
      <h1 class="bar-title">{title || "Your Turn"}</h1>
      {may(state, "pause") && (
        <IconButton icon="pause" label={t("pause")} onClick={() => send({ type: "pause" })} />
      )}
      {may(state, "set_door") && (
        <IconButton
          icon="key"
          kind="manage-opener"
          label={t("manage")}
          onClick={() => open("manage")}
        />
      )}
      {hasTables && <IconButton icon="tables" label={t("tables")} onClick={() => open("tables")} />}
      {!hasTables && count > 0 && (
        <Button
          kind="quiet watchers"
          aria-label={t("watchers.count", { count })}
          onClick={() => open("people")}
        >
          <Icon name="eye" />
          {count}
        </Button>
      )}
      {isInside && (
        <IconButton
          icon="chat"
          kind="chat-opener"
          label={unread ? t("chat.unread", { count: unread }) : t("chat")}
          data-unread={unread || undefined}
          onClick={() => open("chat")}
        />
      )}
      {isInside && <IconButton icon="menu" label={t("menu")} onClick={() => open("menu")} />}
      <p class="link-state" role="status">
        {connection !== "online" && t(`link.${connection}`)}
      </p>
    </header>
  );
}
