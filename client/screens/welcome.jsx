/** What a visitor sees of a room before they are in it. Nothing here joins without a tap. */

import { useRef, useState } from "preact/hooks";
import { loadGame, titleOf } from "../kit/games.js";
import { isolate, language, listOf, t } from "../kit/i18n.js";
import { need } from "../kit/loading.js";
import { Refusal } from "../net/api.js";
import { claim, join } from "../net/joining.js";
import { savedRoom, saveLocal, saveRoom } from "../state/saved-rooms.js";
import { nextRoundKey } from "../state/selectors.js";
import { Button, Field } from "../ui/controls.jsx";
import { later, useDialogs } from "../ui/dialog.jsx";
import { Form, NameInput, Submit, typedName, useAttempt } from "../ui/forms.jsx";
import { Cover } from "../ui/page.jsx";
import { Avatar } from "../ui/people.jsx";
import { termsOf } from "./setup/terms.js";

/** @import { GameInfo, RoomMessage } from "../protocol.js" */

const FACES_SHOWN = 6;

const ClaimPicker = later(async () => (await import("./dialogs/claim.jsx")).ClaimPicker);

/** @param {{ room: RoomMessage, games: GameInfo[] }} props */
export function Welcome({ room, games }) {
  const seated = room.seats.filter((player) => player !== null);
  const others = room.members.filter(({ seat, online }) => seat === null && online);
  const info = games.find(({ id }) => id === room.game);
  return (
    <>
      <Cover game={room.game} />
      <div>
        <p class="welcome">{t("join.welcome")}</p>
        <h1>{room.title ? <bdi>{room.title}</bdi> : titleOf(room.game)}</h1>
        {room.title && <p class="company">{titleOf(room.game)}</p>}
        {!room.outside && <p class="lobby-terms">{termsOf(room, info)}</p>}
        <div class="faces">
          {seated.slice(0, FACES_SHOWN).map((player) => (
            <Avatar key={player.member} person={player} />
          ))}
        </div>
        {seated.length > 0 && <p class="company">{t("join.here", { names: namesOf(seated) })}</p>}
        {others.length > 0 && (
          <p class="company lobby-terms">{t("join.others", { names: namesOf(others) })}</p>
        )}
      </div>
    </>
  );
}

/** @param {{ name: string }[]} people */
function namesOf(people) {
  const names = people.map(({ name }) => isolate(name));
  // A crowd's names would push the way in off the screen.
  const count = names.length - FACES_SHOWN;
  return listOf(count > 1 ? [...names.slice(0, FACES_SHOWN), t("join.andMore", { count })] : names);
}

/** @param {{ room: RoomMessage, enter: () => void }} props */
export function JoinForm({ room, enter }) {
  const { code, door, outside, members } = room;
  const name = useRef(/** @type {HTMLInputElement | null} */ (null));
  /** The member whose name was typed. Joining under it takes a second tap. */
  const [namesake, setNamesake] = useState("");
  const { problem, attempt } = useAttempt();
  const { dialogs, open } = useDialogs();

  async function come() {
    const typed = typedName(name.current);
    const { tokens, joining } = savedRoom(code);
    const twin = members.find((member) => looksAlike(member.name, typed));
    if (twin && twin.name !== namesake && !joining && tokens.length === 0) {
      setNamesake(twin.name);
      throw new Refusal({ reason: "same_name", details: { name: isolate(twin.name) } });
    }
    // To join is to agree to the terms shown here. Behind a shut door none are.
    saveLocal(code, { agreedTo: outside ? "none" : nextRoundKey(room) });
    await join(code, typed);
    enter();
  }

  function watch() {
    saveRoom(code, { watching: name.current?.value.trim() ? typedName(name.current) : "" });
    enter();
  }

  /** @param {string} member */
  async function askFor(member) {
    await claim(code, member);
    enter();
  }

  async function openRules() {
    const [{ HowToPlay }, game] = await need(
      Promise.all([import("./rules/rules.jsx"), loadGame(room.game)]),
    );
    open("rules", <HowToPlay game={game} options={room.options} version={room.rules_version} />);
  }

  // An empty room stays shut to all but the last who left it.
  const isKept = outside && savedRoom(code).former?.wasLast;
  const mayJoin = door !== "closed" || isKept;
  const note = isKept ? t("join.kept") : noteFor(room);
  // With everyone here and the door open, a visitor who gives no member's name is a newcomer.
  const mayBeMember = door === "closed" || namesake || members.some(({ online }) => !online);
  return (
    <>
      <Form kind="panel" onSubmit={() => attempt(come)}>
        {note && <p>{note}</p>}
        {mayJoin && (
          <Field label={t("name")}>
            <NameInput ref={name} />
          </Field>
        )}
        {problem}
        {mayJoin && <Submit>{hasNoSeat(room) ? t("join.queue") : t("join")}</Submit>}
        {!outside && (
          <div class="links">
            <Button kind="quiet" onClick={openRules}>
              {t("rules")}
            </Button>
            <Button kind="quiet" onClick={() => attempt(watch)}>
              {t("join.watch")}
            </Button>
          </div>
        )}
        {!outside && mayBeMember && (
          <div class="links">
            <span class="soft">{t("join.before")}</span>
            <Button
              kind="quiet"
              onClick={() => open("claim", <ClaimPicker members={members} ask={askFor} />)}
            >
              {t("claim")}
            </Button>
          </div>
        )}
      </Form>
      {dialogs}
    </>
  );
}

/**
 * Letter case, accents and the way that a keyboard composes a letter make no other name.
 * @param {string} one
 * @param {string} other
 */
function looksAlike(one, other) {
  return one.localeCompare(other, language, { sensitivity: "base" }) === 0;
}

/** @param {RoomMessage} room */
function hasNoSeat(room) {
  return !room.outside && !room.open_seating && !room.seats.includes(null);
}

/** @param {RoomMessage} room */
function noteFor(room) {
  const isClosed = room.door === "closed";
  if (room.outside) return isClosed ? t("join.closed") : t("join.knock");
  if (hasNoSeat(room) || room.seats.filter(Boolean).length >= room.seat_limit) {
    return isClosed ? t("join.fullClosed") : t("join.full");
  }
  return room.status === "playing" ? t("join.late") : "";
}
