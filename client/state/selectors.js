/** Questions about a room's state. What is allowed is always read from the server's `may`. */

/** @import { MemberInfo, RoomMessage, SeatInfo, View } from "../protocol.js" */
/** @import { ChatLine, Command, Identity, RoomState } from "./room-state.js" */

export const REACTIONS = ["👍", "😂", "😮", "😭", "🎉"];

/**
 * The identity that speaks for this device, and whose `room` the screens draw.
 * @param {RoomState} state
 */
export function mainIdentity({ identities }) {
  return identities.find(({ room }) => room?.me) ?? identities.find(({ room }) => room);
}

/** @param {RoomState} state */
export function roomOf(state) {
  return mainIdentity(state)?.room ?? null;
}

/**
 * The identities that follow the table on screen. Others on this device may sit elsewhere.
 * @param {RoomState} state
 */
export function atTable(state) {
  const table = roomOf(state)?.table;
  return state.identities.filter(({ room }) => room && !room.outside && room.table === table);
}

/** @param {RoomMessage} room */
export function tableOnScreen({ tables, table }) {
  return tables.find(({ id }) => id === table);
}

/**
 * Whether a room has more than one table, or a tournament.
 * @param {RoomMessage} room
 */
export function isBusy({ tables, tournament }) {
  return tables.length > 1 || Boolean(tournament);
}

/**
 * Whether a tournament waits for someone here to say that they are ready.
 * @param {RoomState} state
 */
export function isAwaitedInHeat(state) {
  const heats = roomOf(state)?.tournament?.stages.at(-1) ?? [];
  return state.identities.some(
    ({ room }) =>
      room?.may.includes("ready") &&
      heats.some(({ members, table }) => table !== null && members.includes(room.me ?? "")),
  );
}

/**
 * Tells one finished tournament from the next.
 * @param {import("../protocol.js").TournamentInfo} tournament
 */
export function endingOf({ last_round, winner }) {
  return `${last_round} ${winner}`;
}

/**
 * It takes the place of a heat's lobby, and shows its entrants who won.
 * @param {RoomState} state
 * @param {RoomMessage} room
 */
export function showsTournament(state, room) {
  const { tournament, status } = room;
  if (!tournament || status === "playing") return false;
  if (!tournament.over) return status === "waiting" && tableOnScreen(room)?.in_tournament;
  const hasEntered = tournament.standings.some(({ member }) => isOwn(state, member));
  return hasEntered && state.local.endingSeen !== endingOf(tournament);
}

/** @param {RoomState} state */
export function isOnline({ identities }) {
  return identities.every(({ online }) => online);
}

/**
 * The module that draws the room's game, once it has loaded.
 * @param {RoomState} state
 */
export function rendererOf(state) {
  return state.renderer?.id === roomOf(state)?.game ? state.renderer?.module : undefined;
}

/** @param {RoomState} state */
export function gameInfoOf(state) {
  return state.games.find(({ id }) => id === roomOf(state)?.game);
}

/**
 * Who sits where in the round on the table. After a round, the room's own seats move on.
 * @param {RoomMessage} room
 * @returns {{ seats: (SeatInfo | null)[], you: number | null }}
 */
export function seatingOf(room) {
  return room.played ?? room;
}

/**
 * The seats that this device plays in the round on the table.
 * @param {RoomState} state
 */
export function heldSeats(state) {
  return atTable(state).flatMap(({ room }) => (room && seatingOf(room).you) ?? []);
}

/**
 * Whether this device holds several seats in a game with secrets.
 * @param {RoomState} state
 */
export function sharesHands(state) {
  return heldSeats(state).length > 1 && !gameInfoOf(state)?.one_device;
}

/**
 * Whether the round waits for someone on this device.
 * @param {RoomState} state
 * @param {Pick<View, "to_act">} [view]
 */
export function isOwnTurn(state, view) {
  return !roomOf(state)?.paused && heldSeats(state).some((seat) => view?.to_act.includes(seat));
}

/** @param {Pick<View, "places">} view */
export function isOver({ places }) {
  return places !== null;
}

/**
 * The members that this device plays as. Their seats are those at the table on screen.
 * @param {RoomState} state
 * @returns {MemberInfo[]}
 */
export function ownMembers(state) {
  const members = roomOf(state)?.members ?? [];
  return state.identities.flatMap(({ room }) => members.filter(({ id }) => id === room?.me));
}

/**
 * @param {RoomState} state
 * @param {string | null | undefined} member
 */
export function isOwn(state, member) {
  return Boolean(member && identityOfMember(state, member));
}

/**
 * @param {RoomState} state
 * @param {string} member
 */
export function identityOfMember({ identities }, member) {
  return identities.find(({ room }) => room?.me === member);
}

/**
 * @param {RoomState} state
 * @param {number | null} seat in the round on the table
 */
export function identityInSeat(state, seat) {
  return atTable(state).find(({ room }) => room && seat !== null && seatingOf(room).you === seat);
}

/**
 * Whose view to show: someone the round waits for, or else whoever here is playing.
 * @param {RoomState} state
 * @param {Pick<View, "to_act">} view
 */
export function identityToShow(state, view) {
  const seats = [...view.to_act, ...heldSeats(state)];
  return seats.map((seat) => identityInSeat(state, seat)).find(Boolean) ?? mainIdentity(state);
}

/**
 * The first identity that may send this type of command now.
 * @param {RoomState} state
 * @param {Command["type"]} type
 */
export function identityThatMay(state, type) {
  return atTable(state).find(({ room }) => room?.may.includes(type));
}

/**
 * @param {RoomState} state
 * @param {Command["type"]} type
 */
export function may(state, type) {
  return Boolean(identityThatMay(state, type));
}

/**
 * The first identity that may do this to a member, given by id, or to a seat, given by number.
 * @param {RoomState} state
 * @param {Command["type"]} type
 * @param {string | number} target
 */
export function identityThatMayTarget(state, type, target) {
  return atTable(state).find(({ room }) => {
    const isSeat = typeof target === "number";
    const info = isSeat ? room?.seats[target] : room?.members.find(({ id }) => id === target);
    return info?.may.includes(type);
  });
}

/**
 * @param {RoomState} state
 * @param {Command["type"]} type
 * @param {string | number} target a member's id, or a seat's number
 */
export function mayTarget(state, type, target) {
  return Boolean(identityThatMayTarget(state, type, target));
}

/**
 * The member here who could make this offer now, if any.
 * @param {RoomState} state
 * @param {import("../protocol.js").OfferInfo["kind"]} kind
 */
export function whoMayOffer(state, kind) {
  const able = atTable(state).find(
    ({ room, game }) => room?.may.includes("offer") && !room.offer && game?.offers.includes(kind),
  );
  return able?.room?.me ?? undefined;
}

/**
 * Whether someone here has the host's rights. Between rounds, the timer is always one of them.
 * @param {RoomState} state
 */
function isHost(state) {
  return may(state, "set_timer");
}

/**
 * @param {RoomState} state
 * @param {Command["type"]} type
 */
export function isPending({ pending }, type) {
  return pending.some(({ command }) => command.type === type);
}

/**
 * The latest `seq` that any connection has heard of, at the table on screen.
 * @param {RoomState} state
 */
export function latestSeq(state) {
  return Math.max(0, ...atTable(state).map(({ game }) => game?.seq ?? 0));
}

/**
 * Names the next round together with its terms, so that agreeing to one is not agreeing to others.
 * @param {Pick<RoomMessage, "table" | "round" | "terms">} room
 */
export function nextRoundKey({ table, round, terms }) {
  return `${table} ${round + 1} ${terms}`;
}

/**
 * Whether a member has a seat for the next round, or is queuing for one.
 * @param {MemberInfo} member
 */
export function wantsToPlay({ seat, queue }) {
  return seat !== null || queue !== null;
}

/**
 * How many more must sit down before a round can start, or -1 if some must get up.
 * @param {RoomMessage} room
 */
export function seatsLacking(room) {
  const taken = room.seats.filter(Boolean).length;
  if (!room.open_seating) return room.seats.length - taken;
  const next = room.seat_counts.find((count) => count >= taken && count <= room.seat_limit);
  return next === undefined ? -1 : next - taken;
}

/**
 * Whether this device has a say in starting the next round, and whether it has said yes.
 * @param {RoomState} state
 * @param {RoomMessage} room
 */
export function voteOf(state, room) {
  const seated = ownMembers(state).filter(({ seat }) => seat !== null);
  const starts = room.open_seating && isHost(state);
  const toldToStart = state.local.startOn === nextRoundKey(room);
  const ready = seated.every((member) => member.ready) || isPending(state, "ready");
  const plays = seated.length > 0;
  return { starts, plays, counts: starts || plays, given: ready && (!starts || toldToStart) };
}

/**
 * Anyone whom the room names: a member, a bot, or someone who has left.
 * @param {RoomMessage} room
 * @param {string} id
 * @returns {{ name: string, face: number, bot: boolean }} with no name if they took it along
 */
export function personOf({ members, people }, id) {
  const member = members.find((one) => one.id === id);
  return member ? { ...member, bot: false } : (people[id] ?? { name: "", face: 0, bot: false });
}

/**
 * The member here who keeps order in the room, if any: whoever may set its chat mode.
 * @param {RoomState} state
 */
export function moderatorOf(state) {
  return identityThatMay(state, "set_chat")?.room?.me ?? undefined;
}

/**
 * The knocks that someone here can answer.
 * @param {RoomState} state
 */
export function knocksOf({ identities }) {
  return identities.find(({ room }) => room?.knocks.length)?.room?.knocks ?? [];
}

/**
 * The claims that someone here can answer, each with that member.
 * @param {RoomState} state
 */
export function claimsOf({ identities }) {
  return identities.flatMap(({ room }) => {
    const claims = room?.place_claims.filter((claim) => claim.may_approve) ?? [];
    return claims.map((claim) => ({ ...claim, answerer: room?.me ?? undefined }));
  });
}

/** @param {RoomState} state */
export function visibleChat({ chat, local }) {
  if (local.chatMuted) return [];
  return chat.filter(({ member }) => !local.muted?.includes(member ?? ""));
}

/**
 * Reactions float by and are gone, so they are never unread.
 * @param {RoomState} state
 * @returns {ChatLine[]}
 */
export function unreadChat(state) {
  const { chatRead = -1 } = state.local;
  return visibleChat(state).filter(
    ({ id, member, text }) => id > chatRead && !isOwn(state, member) && !REACTIONS.includes(text),
  );
}

/** @param {RoomState} state */
export function unreadNotices(state) {
  const { noticesRead = Number.POSITIVE_INFINITY } = state.local;
  return roomOf(state)?.notices.filter(({ id }) => id > noticesRead) ?? [];
}

/**
 * What the server keeps for the members here until they have seen it, oldest first for each.
 * @param {RoomState} state
 */
export function noticesForOwn({ identities, pending }) {
  return identities.flatMap(({ token, room }) => {
    const dismissed = pending.flatMap((one) =>
      one.token === token && one.command.type === "seen_notices" ? one.command.id : [],
    );
    const kept = room?.notices.filter(({ id, unseen }) => unseen && !dismissed.includes(id)) ?? [];
    return kept.map((notice) => ({ ...notice, reader: room?.me ?? undefined }));
  });
}

/**
 * The tokens of the members who play on this device.
 * @param {RoomState} state
 */
export function memberTokens({ identities }) {
  return identities.filter(({ room }) => room?.me).map(({ token }) => token);
}

/**
 * Whether turns are so long that people are expected to come and go.
 * @param {number | null} turnSeconds
 */
export function isSlow(turnSeconds) {
  return (turnSeconds ?? 0) >= 3600;
}

/**
 * The latest command of this type that is on its way, which a control shows until it is answered.
 * @template {Command["type"]} Type
 * @param {RoomState} state
 * @param {Type} type
 */
export function pendingOf({ pending }, type) {
  const command = pending.findLast((one) => one.command.type === type)?.command;
  return /** @type {Extract<Command, { type: Type }> | undefined} */ (command);
}
