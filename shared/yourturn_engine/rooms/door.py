"""The ways in: joining, knocking, and asking for a place whose token was lost."""

from collections import Counter
from collections.abc import Sequence

from yourturn_engine import names
from yourturn_engine.errors import refuse
from yourturn_engine.messages import Door, NewClaim
from yourturn_engine.rooms import membership
from yourturn_engine.rooms.context import Context
from yourturn_engine.rooms.member import Claim, Key, Knock, Member, Visitor, member_id
from yourturn_engine.rooms.room import Change, Room
from yourturn_engine.tables import placing, seating, sides

# Of each kind: knocks, claims and displays.
MOST_WAITING = 8


def may_see(room: Room, key: Key | None) -> bool:
    """Whether `key` is shown the people, the chat, the tables, the history and the records."""
    return room.settings.door == "open" or room.member_with(key) is not None


def take_seat(change: Change, name: str, visitor: Visitor, context: Context) -> Change:
    """Take a seat or be refused. Asking again with the same key changes nothing."""
    room = change.room
    member = room.member_with(visitor.key)
    table = room.table_followed(member, None)
    if member and table.seat_of(member.id) is not None:
        return change
    if member is None and not _is_open_to(room, visitor.key):
        raise refuse("room_locked")
    if table.in_tournament or seating.vacancy(table) is None:
        raise refuse("room_full")
    if member:
        change = placing.sit(change, member, table, context)
    else:
        change = membership.let_in(change, name, visitor.key, visitor.origin, None, context)
    table = change.room.tables[table.id]
    if len(sides.keep_sides(table).seats) < len(table.seats):
        # In a match of teams, they would wait for a partner.
        raise refuse("room_full")
    return change


def admit(
    change: Change, name: str, face: int | None, visitor: Visitor, context: Context
) -> Change:
    """Become a member or knock, as the door allows. Asking again changes nothing."""
    room, key = change.room, visitor.key
    if room.member_with(key) is not None:
        return change
    if _is_open_to(room, key):
        return membership.let_in(change, name, key, visitor.origin, face, context)
    if room.settings.door == "closed":
        raise refuse("room_locked")
    if isinstance(room.visitor_with(key), Knock):
        return change
    room = with_place_for(room, room.knocks, visitor, context, "knock_count")
    room, number = membership.forget_token(room, key).take_next_id()
    former = next((one.id for one in room.former.values() if one.key == key), None)
    knock = Knock(
        **dict(with_unused_check(room, visitor)),
        id=former or member_id(key, number),
        name=name,
        face=face,
    )
    return change.with_room(room.but(knocks=(*room.knocks, knock)))


def ask_for_place(room: Room, wanted: NewClaim, visitor: Visitor, context: Context) -> Room:
    who = wanted.member
    if who is None and wanted.seat is not None:
        who = room.first_table.id_at(wanted.seat)
    if who not in room.members:
        if room.settings.door == "open":
            raise refuse("no_such_player")
        # It is shown to nobody. A refusal would tell a stranger which seats are taken.
        who = None
    room = with_place_for(room, room.claims, visitor, context, "knock_count")
    claim = Claim(**dict(with_unused_check(room, visitor)), seat=wanted.seat, member=who)
    return room.but(claims=(*room.claims, claim))


def with_place_for(
    room: Room, waiting: Sequence[Visitor], newcomer: Visitor, context: Context, if_full: str
) -> Room:
    """Whoever has gone makes way first. One who is still there does only for another address."""
    if len(waiting) < MOST_WAITING:
        return room
    counts = Counter(one.origin for one in (*waiting, newcomer))
    own = counts[newcomer.origin]
    greediest_first = sorted(waiting, key=lambda one: -counts[one.origin])
    givers = [
        one
        for one in greediest_first
        if counts[one.origin] >= own and one.key not in context.present
    ] + [one for one in greediest_first if counts[one.origin] > own]
    if not givers:
        raise refuse(if_full, limit=MOST_WAITING)
    giver = max(givers, key=lambda one: counts[one.origin])
    return membership.revoke(room, giver.key, "request_lapsed")


def with_unused_check(room: Room, visitor: Visitor) -> Visitor:
    """Askers are told apart by these digits, so no two may share them."""
    taken = {one.check for one in (*room.knocks, *room.claims, *room.displays)}
    check = visitor.check
    while check in taken:
        check = f"{(int(check) + 1) % 10_000:04}"
    return visitor.but(check=check)


def set_door(change: Change, door: Door, context: Context) -> Change:
    """Opening it lets in those who are waiting there, and closing it sends them away."""
    for knock in () if door == "knock" else change.room.knocks:
        has_place = len(change.room.members) < membership.MAX_MEMBERS
        if door == "open" and has_place and knock.key in context.present:
            change = let_knocker_in(change, knock, context)
        else:
            change = change.with_room(membership.revoke(change.room, knock.key, "knock_declined"))
    return change.with_room(change.room.with_settings(door=door))


def let_knocker_in(change: Change, knock: Knock, context: Context) -> Change:
    return membership.let_in(change, knock.name, knock.key, knock.origin, knock.face, context)


def waiting_at(room: Room) -> list[tuple[Visitor, str]]:
    """Everyone who awaits an answer, with the reason that they are given if it is no."""
    displays = [one for one in room.displays if room.settings.door != "open" and not one.approved]
    return [
        *((one, "knock_declined") for one in room.knocks),
        *((one, "claim_declined") for one in room.claims),
        *((one, "display_dismissed") for one in displays),
    ]


def namesake_of(room: Room, knock: Knock) -> Member | None:
    alike = (one for one in room.members.values() if names.look_alike(one.name, knock.name))
    return next(alike, None)


def approvers_of(room: Room, member: Member) -> list[Member]:
    return [one for one in room.members.values() if one.can_vouch_for(member)]


def _is_open_to(room: Room, key: Key) -> bool:
    return room.settings.door == "open" or room.keeper == key
