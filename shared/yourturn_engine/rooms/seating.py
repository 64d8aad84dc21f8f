"""Who sits where: sitting down, sitting out, the queue, bots and stand-ins."""

from collections.abc import Set

from yourturn_engine import names
from yourturn_engine.errors import refuse
from yourturn_engine.messages import Colour
from yourturn_engine.model import Seat
from yourturn_engine.places import side_among
from yourturn_engine.rooms import slow
from yourturn_engine.rooms.member import Key, Member
from yourturn_engine.rooms.room import Room

BOT_NAMES = ("Bolt", "Cog", "Dot", "Gizmo", "Pixel", "Rivet", "Servo", "Tock", "Volt", "Widget")


def vacancy(room: Room) -> Seat | None:
    """The first seat that could be taken now."""
    if room.status == "playing":
        return None
    if room.open_seating:
        return len(room.seats) if len(room.seats) < room.seat_limit else None
    return room.seats.index(None) if None in room.seats else None


def sit(room: Room, member: Member, seat: Seat | None = None) -> Room:
    """Take a seat or swap for another. With none to be had, join the queue."""
    own = room.seat_of_member(member.id)
    if own is not None:
        if member.leaving:
            return room.with_seat(own, member.but(leaving=False, stand_in=False))
        return room if seat in (None, own) else _swap(room, own, seat)
    first_free = vacancy(room)
    if first_free is None and (seat is None or room.status == "playing"):
        return enqueue(room, member)
    return _for_newcomer(_seat(room, member, _free_seat_or_first(room, seat)))


def sit_out(room: Room, member: Member) -> Room:
    """Get up or leave the queue. Mid-round, a bot finishes for them."""
    seat = room.seat_of_member(member.id)
    if seat is None:
        return room.with_member(member.but(queued=False))
    if room.status == "playing":
        return room.with_member(member.but(leaving=True, stand_in=member.key is not None))
    return get_up(room, seat)


def get_up(room: Room, seat: Seat) -> Room:
    """A person goes to the bench, and a bot is gone."""
    player = room.player_at(seat)
    if room.open_seating:
        room = room.but(seats=_closed_up(room, seat))
    else:
        room = room.with_seat(seat, None)
    return bench(room, player)


def bench(room: Room, player: Member) -> Room:
    """For someone who has just been taken out of `seats`."""
    if player.key is None:
        return room
    rested = player.but(stand_in=False, leaving=False, queued=False, awaited_since=None)
    return room.but(bench=tuple(sorted((*room.bench, rested), key=lambda one: one.arrival)))


def enqueue(room: Room, member: Member) -> Room:
    if member.queued:
        return room
    room, ticket = room.counted()
    return room.with_member(member.but(queued=True, ticket=ticket))


def send_to_queue(room: Room, seat: Seat) -> Room:
    player = room.player_at(seat)
    room = get_up(room, seat)
    return room if player.key is None else enqueue(room, room.member(player.id))


def fill_from_queue(room: Room, present: Set[Key]) -> Room:
    """Give the free seats to those who are here and have waited longest."""
    present = slow.available(room, present)
    for member in room.queue:
        if member.key in present and vacancy(room) is not None:
            room = sit(room, member)
    return room


def after_round(room: Room, present: Set[Key]) -> Room:
    """Those who asked to go get up, and the queue goes in. The result stays on the table."""
    leaving = {seat: player for seat, player in room.players.items() if player.leaving}
    if not (leaving or room.bench):
        return room
    present = slow.available(room, present)
    waiting = [member for member in room.queue if member.key in present]
    givers = _in_order_of_giving_way(room, present)
    for player in leaving.values():
        # Taking the very seat leaves everyone else their colour and their partner.
        if waiting:
            room = _replace(room, player, waiting.pop(0))
        else:
            room = get_up(room, _seat_of(room, player))
    for member in waiting:
        if (free := vacancy(room)) is not None:
            room = _seat(room, member, free)
        elif givers:
            room = _replace(room, giver := givers.pop(0), member)
            room = room if giver.key is None else enqueue(room, room.member(giver.id))
    if not room.open_seating:
        # A rematch waits for every seat to be taken.
        for seat in leaving:
            if room.seats[seat] is None:
                room = _seat(room, new_bot(room), seat)
    return room


def add_bot(room: Room, seat: Seat | None) -> Room:
    return _for_newcomer(_seat(room, new_bot(room), _free_seat_or_first(room, seat)))


def new_bot(room: Room) -> Member:
    in_use = [one.name for one in (*room.players.values(), *room.bench)]
    name = next((name for name in BOT_NAMES if names.distinct(name, in_use) == name), None)
    name = name or names.distinct(BOT_NAMES[0], in_use)
    return Member(name=name, key=None, arrival=room.counter)


def set_stand_in(room: Room, seat: Seat, wanted: bool) -> Room:
    player = room.player_at(seat)
    if player.key is None or player.stand_in == wanted:
        return room
    return room.with_seat(seat, player.but(stand_in=wanted, leaving=False, awaited_since=None))


def set_colour(room: Room, member: Member, colour: Colour) -> Room:
    """Whoever had that colour gets this member's in exchange."""

    def exchanged(other: Member) -> Member:
        if other.id == member.id:
            return other.but(colour=colour)
        return other.but(colour=member.colour) if other.colour == colour else other

    return room.with_each(exchanged)


def check_between_rounds(room: Room) -> None:
    if room.status == "playing":
        raise refuse("mid_round")


def _in_order_of_giving_way(room: Room, present: Set[Key]) -> list[Member]:
    """Bots, then those who are away, then whoever has sat longest. A fixed seat is kept."""
    staying = [player for player in room.players.values() if not player.leaving]
    movable = [player for player in staying if room.open_seating or player.key is None]
    return sorted(movable, key=lambda one: (one.key is not None, one.key in present, one.ticket))


def _closed_up(room: Room, gap: Seat) -> tuple[Member | None, ...]:
    """The seats without `gap`. Teams stay as they are once someone fills the last seat."""
    seats, last = list(room.seats), len(room.seats) - 1
    teams = room.rules.teams_for(len(seats))
    if teams is None:
        return (*seats[:gap], *seats[gap + 1 :])
    own, last_team = sorted(side_among(teams, gap)), sorted(side_among(teams, last))
    for one, other in zip(own, last_team, strict=False):
        seats[one], seats[other] = seats[other], seats[one]
    seats[seats.index(room.seats[gap])] = seats[last]
    return tuple(seats[:last])


def _replace(room: Room, player: Member, member: Member) -> Room:
    seat = _seat_of(room, player)
    return _seat(bench(room.with_seat(seat, None), player), member, seat)


def _seat_of(room: Room, player: Member) -> Seat:
    seat = room.seat_of_member(player.id)
    assert seat is not None
    return seat


def _free_seat_or_first(room: Room, seat: Seat | None) -> Seat:
    first = vacancy(room)
    if first is not None and seat in (None, first):
        return first
    if first is None or seat not in range(room.seat_limit):
        raise refuse("seat_taken")
    assert seat is not None
    if seat >= len(room.seats):
        # Open seating leaves no gaps.
        return first
    if room.seats[seat] is not None:
        raise refuse("seat_taken")
    return seat


def _seat(room: Room, member: Member, seat: Seat) -> Room:
    room, ticket = room.counted()
    others = tuple(other for other in room.bench if other.id != member.id)
    seated = member.but(queued=False, ticket=ticket, awaited_since=None)
    return room.but(bench=others).with_seat(seat, seated)


def _swap(room: Room, own: Seat, other: Seat) -> Room:
    check_between_rounds(room)
    if other not in range(len(room.seats)):
        raise refuse("seat_taken")
    swapped = room.with_seat(own, room.seats[other]).with_seat(other, room.seats[own])
    return _for_newcomer(swapped)


def _for_newcomer(room: Room) -> Room:
    """A client that knows only fixed seats would show the last result as the newcomer's."""
    return room if room.open_seating else room.cleared()
