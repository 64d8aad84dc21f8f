"""Choosing a table's game, its options, its pace and its number of seats."""

from collections.abc import Mapping
from contextlib import suppress

from yourturn_engine.errors import Refusal, refuse
from yourturn_engine.games import game_named
from yourturn_engine.messages import NewRoom
from yourturn_engine.rooms.member import Member
from yourturn_engine.tables import seating, timers
from yourturn_engine.tables.game_choice import GameChoice
from yourturn_engine.tables.round import is_slow
from yourturn_engine.tables.table import FIRST_TABLE, Table

USUAL_SEATS = 2


def first_table(request: NewRoom, secret: str) -> Table:
    if not request.open_seating and request.seats is not None:
        game_named(request.game).check_seats(request.seats)
    choice = GameChoice.of(request.game, request.options)
    check_pace(choice, request.turn_seconds)
    table = Table(
        id=FIRST_TABLE,
        choice=choice,
        turn_seconds=request.turn_seconds,
        open_seating=request.open_seating,
        seats=() if request.open_seating else (None,) * USUAL_SEATS,
        next_secret=secret,
    )
    return table if request.open_seating else _with_fixed_seats(table, request.seats)


def choice_at(table: Table, game: str | None, options: Mapping[str, object] | None) -> GameChoice:
    """What is left out is as this table has it, or last had it for that game."""
    game_id = table.choice.game if game is None else game_named(game).id
    if options is not None:
        return GameChoice.of(game_id, options)
    if game_id == table.choice.game:
        return table.choice
    # A newer version of the game may no longer take them.
    with suppress(Refusal):
        return GameChoice.of(game_id, table.saved_options.get(game_id, {}))
    return GameChoice.of(game_id, {})


def check_pace(choice: GameChoice, turn_seconds: int | None) -> None:
    if is_slow(turn_seconds) and choice.rules.live_only:
        raise refuse("live_only")


def with_choice(table: Table, choice: GameChoice) -> Table:
    """Nobody loses a match point by it."""
    if choice == table.choice:
        return table
    saved = {**table.saved_options, table.choice.game: table.choice.options.model_dump(mode="json")}
    others = {game: options for game, options in saved.items() if game != choice.game}
    return timers.after_new_terms(table.cleared().but(choice=choice, saved_options=others))


def with_target(table: Table, actor: Member) -> Table:
    """The match takes the options' points to win. A guest may not change them under others."""
    match, wanted = table.match, table.choice.rules.match_target
    if match is None or match.is_over or match.target == wanted:
        return table
    if not actor.rank and any(who != actor.id for who in match.point_holders):
        raise refuse("match_under_way", points=match.target or 0)
    return table.with_match(match.but(target=wanted))


def with_seats(table: Table, open_seating: bool, count: int | None) -> Table:
    return _with_open_seats(table, count) if open_seating else _with_fixed_seats(table, count)


def table_size(choice: GameChoice, most: int | None) -> int:
    """The largest number that can play, if at most so many are to be at one table."""
    rules = choice.rules
    most = rules.seat_counts[-1] if most is None else most
    rules.check_seats(most)
    if most < rules.seat_counts[0]:
        rules.check_seat_count(most)
    return max(count for count in rules.seat_counts if count <= most)


def _with_open_seats(table: Table, cap: int | None) -> Table:
    rules = table.choice.rules
    if cap is not None:
        cap = table_size(table.choice, cap)
        table = table.but(seat_cap=None if cap == rules.max_seats else cap)
    elif table.seat_cap is not None and table.seat_cap < rules.seat_counts[0]:
        table = table.but(seat_cap=None)
    table = table.but(open_seating=True, seats=tuple(table.sitters.values()))
    # Bots go first, then the last to have sat down. These queue in the order in which they sat.
    by_claim = sorted(table.sitters.values(), key=lambda one: (bool(one.level), one.ticket))
    for sitter in by_claim[table.seat_limit :]:
        table = seating.send_to_queue(table, sitter.id)
    return table


def _with_fixed_seats(table: Table, count: int | None) -> Table:
    rules, taken = table.choice.rules, list(table.sitters.values())
    if count is None:
        counts = rules.seat_counts
        count = next((count for count in counts if count >= len(table.seats)), counts[-1])
    rules.check_seat_count(count)
    if count < len(taken):
        raise refuse("too_few_seats", taken=len(taken))
    if count != len(table.seats):
        seats = taken if any(table.seats[count:]) else table.seats
        table = table.cleared().but(seats=(*seats, *[None] * count)[:count])
    return table.but(open_seating=False, seat_cap=None)
