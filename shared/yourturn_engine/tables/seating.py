"""Who sits where at one table: sitting down, getting up, the queue and bots."""

from collections.abc import Collection, Iterable, Set

from yourturn_engine import names
from yourturn_engine.errors import refuse
from yourturn_engine.messages import MemberId
from yourturn_engine.model import Seat
from yourturn_engine.places import side_among
from yourturn_engine.rooms.member import BOT_PREFIX, is_bot
from yourturn_engine.tables.table import Sitter, Table
from yourturn_engine.values import Level

BOT_NAMES = ("Bolt", "Cog", "Dot", "Gizmo", "Pixel", "Rivet", "Servo", "Tock", "Volt", "Widget")


def vacancy(table: Table) -> Seat | None:
    """The first seat that could be taken now."""
    if table.playing:
        return None
    if table.open_seating:
        return len(table.seats) if len(table.seats) < table.seat_limit else None
    return table.seats.index(None) if None in table.seats else None


def sit(table: Table, who: MemberId, seat: Seat | None = None) -> Table:
    """Take a seat or swap for another. With none to be had, join the queue."""
    own = table.seat_of(who)
    if own is not None:
        return table if seat in (None, own) else _swap(table, own, seat)
    if table.in_tournament or (vacancy(table) is None and (seat is None or table.playing)):
        return enqueue(table, who)
    return _for_newcomer(_seat(table, Sitter(id=who), _free_seat_or_first(table, seat)))


def get_up(table: Table, who: MemberId) -> Table:
    """Leave the seat or the queue, and take back any word to play."""
    table = _unseat(table, who)
    ready = {other: word for other, word in table.ready.items() if other != who}
    return table.but(queue=_without(table.queue, who), ready=ready)


def enqueue(table: Table, who: MemberId) -> Table:
    return table if who in table.queue else table.but(queue=(*table.queue, who))


def send_to_queue(table: Table, who: MemberId) -> Table:
    """A bot is gone instead."""
    table = _unseat(table, who)
    return table if is_bot(who) else enqueue(table, who)


def fill_from_queue(table: Table, available: Collection[MemberId]) -> Table:
    """Give the free seats to those who can play and have waited longest."""
    for who in table.queue:
        if who in available and vacancy(table) is not None:
            table = sit(table, who)
    return table


def bring_in(table: Table, available: Collection[MemberId]) -> Table:
    """As `fill_from_queue`, and then bots give way."""
    table = fill_from_queue(table, available)
    waiting = [who for who in table.queue if who in available]
    for who, bot in zip(waiting, _longest_seated_first(table, table.bots), strict=False):
        table = _for_newcomer(_replace(table, bot, who))
    return table


def after_round(
    table: Table, leaving: list[MemberId], available: Set[MemberId], taken_names: list[str]
) -> Table:
    """Those who asked to go get up, and the queue goes in. The result stays on the table."""
    waiting = [who for who in table.queue if who in available]
    givers = [who for who in _in_order_of_giving_way(table, available) if who not in leaving]
    for who in leaving:
        # Taking the very seat leaves everyone else their colour and their partner.
        table = _replace(table, who, waiting.pop(0)) if waiting else _unseat(table, who)
    for who in waiting:
        if (free := vacancy(table)) is not None:
            table = _seat(table, Sitter(id=who), free)
        elif givers:
            table = _replace(table, giver := givers.pop(0), who)
            table = table if is_bot(giver) else enqueue(table, giver)
    # With fixed seats, a rematch waits for every one to be taken.
    while not table.open_seating and (free := vacancy(table)) is not None:
        table = _seat(table, _new_bot(table, "normal", taken_names), free)
    return table


def add_bot(table: Table, seat: Seat | None, level: Level, taken_names: list[str]) -> Table:
    bot = _new_bot(table, level, taken_names)
    return _for_newcomer(_seat(table, bot, _free_seat_or_first(table, seat)))


def with_level(table: Table, seat: Seat, level: Level) -> Table:
    return table.with_seat(seat, table.sitters[seat].but(level=_level_at(table, level)))


def _level_at(table: Table, wanted: Level) -> Level:
    return wanted if wanted in table.choice.rules.bot_levels else "normal"


def _new_bot(table: Table, level: Level, taken_names: list[str]) -> Sitter:
    """One that has points in the match comes back to them."""
    in_use = taken_names + [who.removeprefix(BOT_PREFIX) for who in table.bots]
    holders = table.match.point_holders if table.match else []
    known = [who.removeprefix(BOT_PREFIX) for who in holders if is_bot(who)]
    unused = (name for name in (*known, *BOT_NAMES) if names.distinct(name, in_use) == name)
    name = next(unused, None) or names.distinct(BOT_NAMES[len(table.bots) % len(BOT_NAMES)], in_use)
    return Sitter(id=BOT_PREFIX + name, level=_level_at(table, level))


def _in_order_of_giving_way(table: Table, available: Set[MemberId]) -> list[MemberId]:
    """Bots, then those who are away, then whoever has sat longest.

    A fixed seat is kept, and so is a place in a team while its match goes on.
    """
    people = _longest_seated_first(table, table.people) if table.open_seating else []
    away = [who for who in people if who not in available]
    sides_stay = table.match is not None and table.match.has_teams and not table.match.is_over
    here = [] if sides_stay else [who for who in people if who in available]
    return _longest_seated_first(table, table.bots) + away + here


def _longest_seated_first(table: Table, among: Iterable[MemberId]) -> list[MemberId]:
    tickets = {sitter.id: sitter.ticket for sitter in table.sitters.values()}
    return sorted(among, key=tickets.__getitem__)


def _unseat(table: Table, who: MemberId) -> Table:
    seat = table.seat_of(who)
    if seat is None:
        return table
    return (
        table.but(seats=_closed_up(table, seat))
        if table.open_seating
        else table.with_seat(seat, None)
    )


def _closed_up(table: Table, gap: Seat) -> tuple[Sitter | None, ...]:
    """The seats without `gap`. Teams stay as they are once someone fills the last seat."""
    seats, last = list(table.seats), len(table.seats) - 1
    teams = table.teams
    if teams is None:
        return (*seats[:gap], *seats[gap + 1 :])
    own, last_team = sorted(side_among(teams, gap)), sorted(side_among(teams, last))
    for one, other in zip(own, last_team, strict=False):
        seats[one], seats[other] = seats[other], seats[one]
    seats[seats.index(table.seats[gap])] = seats[last]
    return tuple(seats[:last])


def _replace(table: Table, giver: MemberId, taker: MemberId) -> Table:
    seat = table.seat_of(giver)
    assert seat is not None
    return _seat(table, Sitter(id=taker), seat)


def _free_seat_or_first(table: Table, seat: Seat | None) -> Seat:
    first = vacancy(table)
    if first is None:
        raise refuse("seat_taken")
    # Open seating leaves no gaps.
    if seat is None or len(table.seats) <= seat < table.seat_limit:
        return first
    if seat not in range(len(table.seats)) or table.seats[seat] is not None:
        raise refuse("seat_taken")
    return seat


def _seat(table: Table, sitter: Sitter, seat: Seat) -> Table:
    ticket = max((one.ticket for one in table.seats if one), default=0) + 1
    seated = table.with_seat(seat, sitter.but(ticket=ticket))
    return seated.but(queue=_without(table.queue, sitter.id))


def _swap(table: Table, own: Seat, other: Seat | None) -> Table:
    if table.playing:
        raise refuse("mid_round")
    if table.in_tournament:
        raise refuse("in_tournament")
    if other is None or other not in range(len(table.seats)):
        raise refuse("seat_taken")
    return _for_newcomer(
        table.with_seat(own, table.seats[other]).with_seat(other, table.seats[own])
    )


def _for_newcomer(table: Table) -> Table:
    """A client that knows only fixed seats would show the last result as the newcomer's."""
    return table if table.open_seating else table.cleared()


def _without(queue: tuple[MemberId, ...], who: MemberId) -> tuple[MemberId, ...]:
    return tuple(other for other in queue if other != who)
