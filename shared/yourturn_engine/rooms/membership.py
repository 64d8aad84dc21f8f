"""Who belongs to the room: coming and going, names, roles and tokens."""

from collections import Counter
from dataclasses import replace
from typing import TypeVar

from yourturn_engine import names
from yourturn_engine.errors import refuse
from yourturn_engine.messages import FACES, Colour, MemberId, Role
from yourturn_engine.model import Millis
from yourturn_engine.rooms import chat, notices
from yourturn_engine.rooms.context import Context
from yourturn_engine.rooms.member import (
    FormerMember,
    Key,
    Knock,
    Member,
    Origin,
    Revoked,
    member_id,
)
from yourturn_engine.rooms.room import Change, Room
from yourturn_engine.tables import placing

MAX_MEMBERS = 40
FORMER_KEPT = 200
REVOKED_KEPT = 20
# In a full room, someone who joined and never connected holds a place for this long.
NO_SHOW: Millis = 10 * 60_000

T = TypeVar("T")


def let_in(
    change: Change, name: str, key: Key, origin: Origin, face: int | None, context: Context
) -> Change:
    """A new member, who takes a seat at the first table or else queues for one."""
    if len(change.room.members) >= MAX_MEMBERS:
        giver = who_makes_way(change.room, origin, context)
        if giver is None:
            raise refuse("member_count", limit=MAX_MEMBERS)
        change = depart(change, giver, "seat_lost")
    room, arrival = change.room.take_next_id()
    visitor = room.visitor_with(key)
    before = next((one for one in room.former.values() if one.key == key), None)
    known = before or (visitor if isinstance(visitor, Knock) else None)
    member = Member(
        id=known.id if known else member_id(key, arrival),
        key=key,
        name=names.distinct(name, room_names(room)),
        arrival=arrival,
        role="member" if room.members else "owner",
        face=face if face is not None else before.face if before else _rarest_face(room, key),
        origin=origin,
        joined_at=context.now,
        first_round=before.first_round if before else None,
    )
    room = forget_token(room, key).with_member(member)
    room = room.but(former=_without(room.former, member.id), keeper=None)
    table = room.table_of(member.id) or room.first_table
    return placing.sit(change.with_room(room), member, table, context)


def who_makes_way(room: Room, origin: Origin, context: Context) -> Member | None:
    """In a full room: a newcomer from the address that took the most places, or a no-show."""
    newcomers = [one for one in room.members.values() if one.is_newcomer]
    counts = Counter(one.origin for one in newcomers)
    home = {one.origin for one in room.members.values() if one.rank}
    for crowded, count in counts.most_common(1):
        # A family shares one address too, so those who are here stay unless they are a flood.
        is_flood = count > MAX_MEMBERS // 2 and crowded not in home
        crowd = [one for one in reversed(newcomers) if one.origin == crowded]
        absent = [one for one in crowd if one.key not in context.present]
        if count > counts[origin] + 1 and (absent or is_flood):
            return (absent or crowd)[0]
    for one in newcomers:
        if one.seen_at is None and one.joined_at and one.joined_at <= context.now - NO_SHOW:
            return one
    return None


def crowd_of(room: Room, member: Member) -> list[Member]:
    """The other newcomers who came from the same address."""
    same = (one for one in room.members.values() if one.origin == member.origin)
    return [one for one in same if member.origin and one.is_newcomer and one.id != member.id]


def room_names(room: Room, but: MemberId | None = None) -> list[str]:
    bots = [room.person(who).name for table in room.tables.values() for who in table.bots]
    return [one.name for one in room.members.values() if one.id != but] + bots


def rename(room: Room, member: Member, name: str) -> Room:
    return room.with_member(member.but(name=names.distinct(name, room_names(room, but=member.id))))


def set_colour(room: Room, member: Member, colour: Colour) -> Room:
    """Whoever had that colour gets this member's in exchange, unless they are playing in it."""
    for other in list(room.members.values()):
        if other.colour == colour and not room.is_playing(other.id):
            room = room.with_member(other.but(colour=member.colour))
    return room.with_member(member.but(colour=colour))


def set_role(room: Room, owner: Member, member: Member, role: Role, context: Context) -> Room:
    """Whoever hands the room over stays on as a co-host."""
    if role == member.role:
        return room
    if role == "owner":
        room = room.with_member(owner.but(role="cohost"))
    room = room.with_member(member.but(role=role))
    return notices.add(room, "role_set", context, owner, member, concerns=[member.id])


def give_place(room: Room, member: Member, key: Key, approver: Member, context: Context) -> Room:
    """The membership moves to a new token, and the old one ends."""
    room = forget_token(room, key).with_member(member.but(key=key))
    room = room.but(claims=tuple(one for one in room.claims if one.member != member.id))
    if approver.id == member.id:
        return revoke(room, member.key, "seat_lost")
    room = revoke(room, member.key, "seat_given_away", by=approver)
    return notices.add(room, "seat_given", context, approver, member)


def forget_token(room: Room, key: Key) -> Room:
    return room.but(
        claims=tuple(claim for claim in room.claims if claim.key != key),
        knocks=tuple(knock for knock in room.knocks if knock.key != key),
        displays=tuple(display for display in room.displays if display.key != key),
        revoked=tuple(revoked for revoked in room.revoked if revoked.key != key),
        subscribers={who: one for who, one in room.subscribers.items() if one.key != key},
    )


def revoke(room: Room, key: Key, reason: str, by: Member | None = None) -> Room:
    room = forget_token(room, key)
    revoked = [*room.revoked, Revoked(key=key, reason=reason, by=by.named if by else None)]
    if len(revoked) > REVOKED_KEPT:
        # Or strangers could push out the news that someone's place was given away.
        revoked.remove(next((one for one in revoked[:-1] if one.by is None), revoked[0]))
    return room.but(revoked=tuple(revoked))


def remove(change: Change, member: Member) -> Change:
    """With their chat. The door then has to be knocked on, or they could walk back in."""
    change = depart(change, member, "removed")
    room = chat.without_lines_of(change.room, member.id)
    return change.with_room(
        room.with_settings(door="knock") if room.settings.door == "open" else room
    )


def erase(change: Change, member: Member) -> Change:
    """They leave with their name and their chat. Their places stay in the history, nameless."""
    change = depart(change, member, "left")
    room = notices.without_name_of(chat.without_lines_of(change.room, member.id), member.id)
    return replace(change, room=room.but(former=_without(room.former, member.id)), erases=True)


def depart(change: Change, member: Member, reason: str) -> Change:
    """Their token ends. Their results stay theirs, that of a round which a bot finishes too."""
    change = placing.get_up(change, member.id)
    room = revoke(change.room, member.key, reason)
    room = room.but(
        members=_without(room.members, member.id),
        receipts=_without(room.receipts, member.id),
        claims=tuple(claim for claim in room.claims if claim.member != member.id),
    )
    if member.first_round is not None or (
        room.tournament and member.id in room.tournament.entrants
    ):
        room = _with_former(room, member)
    if not room.members:
        room = room.but(keeper=member.key)
    elif member.role == "owner":
        heir = max(room.members.values(), key=lambda one: (one.rank, -one.arrival))
        room = room.with_member(heir.but(role="owner"))
    return change.with_room(room)


def _with_former(room: Room, member: Member) -> Room:
    room, left = room.take_next_id()
    kept = {
        name: value for name, value in vars(member).items() if name in FormerMember.model_fields
    }
    gone = FormerMember(left=left, **kept)
    return room.but(former=dict([*room.former.items(), (gone.id, gone)][-FORMER_KEPT:]))


def _without(by_member: dict[MemberId, T], who: MemberId) -> dict[MemberId, T]:
    return {other: value for other, value in by_member.items() if other != who}


def _rarest_face(room: Room, key: Key) -> int:
    """The search starts from a place that the key picks, so that rooms do not all look alike."""
    worn = [member.face for member in room.members.values()]
    start = int(member_id(key, 0), 16)
    return min(((start + step) % FACES for step in range(FACES)), key=worn.count)
