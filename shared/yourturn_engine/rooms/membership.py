"""Who belongs to the room: the door, coming and going, names and roles."""

from collections.abc import Set

from yourturn_engine import names
from yourturn_engine.errors import refuse
from yourturn_engine.messages import FACES, MemberId, Role
from yourturn_engine.model import Millis, Seat
from yourturn_engine.rooms import seating
from yourturn_engine.rooms.member import (
    Erasure,
    FormerMember,
    Key,
    Knock,
    Member,
    Revoked,
    member_id,
)
from yourturn_engine.rooms.room import Room

MAX_MEMBERS = 40
MAX_KNOCKS = 8
FORMER_KEPT = 200
REVOKED_KEPT = 20
# In a full room, someone who joined and never connected holds a place for this long.
NO_SHOW: Millis = 10 * 60_000


def join(room: Room, name: str, key: Key, now: Millis = 0) -> Room:
    """Take a seat or be refused. Asking again with the same key changes nothing."""
    if room.seat_of(key) is not None:
        return room
    member = room.member_with(key)
    if member is None and room.door != "open":
        raise refuse("room_locked")
    if seating.vacancy(room) is None:
        raise refuse("room_full")
    return seating.sit(room, member) if member else let_in(room, name, key, now)


def admit(
    room: Room, name: str, key: Key, now: Millis, present: Set[Key], face: int | None = None
) -> Room:
    """Become a member or knock, as the door allows. Asking again changes nothing."""
    if room.member_with(key) is not None:
        return room
    if room.door == "open":
        return let_in(room, name, key, now, face)
    if room.door == "closed":
        raise refuse("room_locked")
    if knock_of(room, key):
        return room
    knocks = list(room.knocks)
    if len(knocks) >= MAX_KNOCKS:
        # Whoever is still waiting at the door keeps their turn.
        gone = [knock for knock in knocks if knock.key not in present]
        if not gone:
            raise refuse("knock_count", limit=MAX_KNOCKS)
        knocks.remove(gone[0])
    room, number = room.counted()
    knock = Knock(id=member_id(key, number), name=name, key=key, face=face)
    return room.but(knocks=(*knocks, knock))


def let_in(room: Room, name: str, key: Key, now: Millis = 0, face: int | None = None) -> Room:
    """A new member, who takes a seat or else queues for one."""
    room = add_member(room, name, key, now, face)
    return seating.sit(room, room.bench[-1])


def add_member(room: Room, name: str, key: Key, now: Millis, face: int | None = None) -> Room:
    """The newcomer is the last on the bench."""
    if len(room.members) >= MAX_MEMBERS:
        room = _without_a_no_show(room, now)
    knock, members = knock_of(room, key), room.members
    room, arrival = room.counted()
    member = Member(
        id=knock.id if knock else member_id(key, arrival),
        name=names.distinct(name, _names_in_use(room)),
        key=key,
        arrival=arrival,
        role="member" if members else "owner",
        face=_rarest_face(members, key) if face is None else face,
        joined_at=now,
    )
    return without_requests_of(room, key).but(bench=(*room.bench, member))


def knock_of(room: Room, key: Key | None) -> Knock | None:
    return next((knock for knock in room.knocks if knock.key == key), None)


def open_knock(room: Room, knock_id: str) -> Knock:
    knock = next((knock for knock in room.knocks if knock.id == knock_id), None)
    if knock is None:
        raise refuse("no_such_knock")
    return knock


def without_requests_of(room: Room, key: Key) -> Room:
    return room.but(
        claims=tuple(claim for claim in room.claims if claim.key != key),
        knocks=tuple(knock for knock in room.knocks if knock.key != key),
        displays=tuple(display for display in room.displays if display.key != key),
        revoked=tuple(revoked for revoked in room.revoked if revoked.key != key),
    )


def revoke(room: Room, key: Key, reason: str, by: MemberId | None = None) -> Room:
    room = without_requests_of(room, key)
    revoked = (*room.revoked, Revoked(key=key, reason=reason, by=by))
    return room.but(revoked=revoked[-REVOKED_KEPT:])


def rename_member(room: Room, member: Member, name: str) -> Room:
    others = _names_in_use(room, but=member.id)
    return room.with_member(member.but(name=names.distinct(name, others)))


def rename(room: Room, seat: Seat, name: str) -> Room:
    seating.check_between_rounds(room)
    return rename_member(room, room.player_at(seat), name)


def set_role(room: Room, owner: Member, member: Member, role: Role) -> Room:
    """Whoever hands the room over stays on as a co-host."""
    if member.id == owner.id:
        if role != "owner":
            raise refuse("owner_needed")
        return room
    if role == "owner":
        room = room.with_member(owner.but(role="cohost"))
    return room.with_member(member.but(role=role))


def free_seat(room: Room, seat: Seat) -> Room:
    """Whoever sat there is no longer a member."""
    seating.check_between_rounds(room)
    return depart(room, room.player_at(seat), "seat_lost")


def remove(room: Room, member: Member) -> Room:
    """With their chat. The door then has to be knocked on, or they could walk back in."""
    room = _without_chat_of(depart(room, member, "removed"), member)
    return room.but(door="knock") if room.door == "open" else room


def erase(room: Room, member: Member) -> Room:
    """They leave with their name and their chat. Their places stay in the history, nameless."""
    room = _without_chat_of(depart(room, member, "left"), member)
    room = room.but(former=tuple(one for one in room.former if one.id != member.id))
    if member.first_round is None:
        return room
    erasure = Erasure(
        id=member.id, name=member.name, first_round=member.first_round, last_round=room.round
    )
    return room.but(erasures=(*room.erasures, erasure))


def depart(room: Room, member: Member, reason: str) -> Room:
    """Their token ends, and their results stay in the history."""
    seat = room.seat_of_member(member.id)
    if seat is not None:
        room = (
            _bot_takes_over(room, seat) if room.status == "playing" else seating.get_up(room, seat)
        )
    if member.key is None:
        return room
    room = revoke(room, member.key, reason).but(
        bench=tuple(other for other in room.bench if other.id != member.id),
        claims=tuple(claim for claim in room.claims if claim.member != member.id),
        receipts={who: refs for who, refs in room.receipts.items() if who != member.id},
    )
    if member.first_round is not None:
        room, left = room.counted()
        former = FormerMember(id=member.id, name=member.name, face=member.face, left=left)
        room = room.but(former=(*room.former, former)[-FORMER_KEPT:])
    if member.role == "owner" and room.members:
        heir = max(room.members, key=lambda one: (one.rank, -one.arrival))
        room = room.with_member(heir.but(role="owner"))
    # Or nobody could ever answer it.
    return room if room.members else room.but(door="open")


def _bot_takes_over(room: Room, seat: Seat) -> Room:
    player = room.player_at(seat)
    bot, table = seating.new_bot(room).but(leaving=True, colour=player.colour), room.table
    assert table is not None
    players = tuple(bot.id if one == player.id else one for one in table.players)
    return room.with_seat(seat, bot).but(table=table.but(players=players))


def _without_chat_of(room: Room, member: Member) -> Room:
    return room.but(chat=tuple(line for line in room.chat if line.member != member.id))


def _without_a_no_show(room: Room, now: Millis) -> Room:
    for member in room.bench:
        never_came = member.seen_at is None and member.first_round is None and not member.rank
        if never_came and 0 < member.joined_at <= now - NO_SHOW:
            return depart(room, member, "seat_lost")
    raise refuse("member_count", limit=MAX_MEMBERS)


def _names_in_use(room: Room, but: MemberId | None = None) -> list[str]:
    return [one.name for one in (*room.players.values(), *room.bench) if one.id != but]


def _rarest_face(members: list[Member], key: Key) -> int:
    """The search starts from a place that the key picks, so that rooms do not all look alike."""
    worn = [member.face for member in members]
    start = int(member_id(key, 0), 16)
    return min(((start + step) % FACES for step in range(FACES)), key=worn.count)
