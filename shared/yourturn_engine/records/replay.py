"""Plays a record again from its secret, and stops at the first thing that differs."""

import json
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import Any

from yourturn_engine.errors import Refusal
from yourturn_engine.fair import commitment_to
from yourturn_engine.game import Action, AnyGame, Ended, Event, Outcome, State
from yourturn_engine.game_versions import current_options
from yourturn_engine.games import game_named
from yourturn_engine.model import Seat
from yourturn_engine.moves import view_of
from yourturn_engine.position import ROOM_ACTIONS, Position, Seed, advance, opening_position
from yourturn_engine.records.record import Record, RecordedMove, starter_of
from yourturn_engine.replies import ReplayStep

LONGEST_QUOTE = 1200
TOO_LONG = Ended(reason="too_long").model_dump()


class Mismatch(Exception):
    """The record does not hold. The message names the first difference."""


def verify(record: Record) -> None:
    """Raises `Mismatch`, or `Refusal` if the record's game, options or rules are not ours."""
    final_state(record)


def final_state(record: Record) -> State:
    """Verifies the record, and gives the state in which it ends."""
    [(state, _)] = deque(_outcomes(rules_of(record), record, record.moves), maxlen=1)
    return state


def replay(record: Record, seat: Seat | None) -> list[ReplayStep]:
    """The opening and each move, as `seat` saw them."""
    return list(replay_steps(record, seat))


def replay_steps(
    record: Record, seat: Seat | None, moves: Iterable[RecordedMove] | None = None
) -> Iterator[ReplayStep]:
    """As `replay`, a step at a time. `moves` stands in for the record's, and is read once."""
    game = rules_of(record)
    for state, events in _outcomes(game, record, record.moves if moves is None else moves):
        seen = [game.event_for(event, seat) for event in events]
        yield ReplayStep(view=view_of(game, state, seat), events=seen)


def rules_of(record: Record) -> AnyGame:
    """The rule book under which the round was played."""
    kind = game_named(record.game)
    options = current_options(kind, record.options, record.rules_version)
    game = kind.under(kind.read_options(options), record.rules_version)
    game.check_seat_count(len(record.entropy))
    return game


def _outcomes(
    game: AnyGame, record: Record, moves: Iterable[RecordedMove]
) -> Iterator[Outcome[State]]:
    if commitment_to(record.secret) != record.commitment.lower():
        raise Mismatch("The secret does not match the commitment.")
    seats = len(record.entropy)
    points = [0] * seats if record.points is None else record.points
    if len(points) != seats:
        raise Mismatch(f"There are points for {len(points)} seats, but entropy for {seats}.")
    if record.names and len(record.names) != seats:
        raise Mismatch(f"There are names for {len(record.names)} seats, but entropy for {seats}.")

    for name, by_seat in (("chains", record.chained), ("carried points", record.carry)):
        if by_seat and len(by_seat) != seats:
            raise Mismatch(f"There are {name} for {len(by_seat)} seats, but entropy for {seats}.")
    if starter_of(record) not in range(seats):
        raise Mismatch("The starter is no seat of this round.")

    seed = Seed(record.secret, tuple(record.entropy))
    position, events = opening_position(
        game, seed, record.chained, points, starter_of(record), record.carry
    )
    if record.opening is not None:
        _compare("The opening", record.opening, events)
    yield position.state, events

    number = 0
    for number, move in enumerate(moves, start=1):
        step = f"Move {number} ({'the clock' if move.seat is None else f'seat {move.seat}'})"
        position, events = _play(game, seed, position, move, step, number)
        _compare(step, move.events, events)
        yield position.state, events
    _check_result(game, position.state, record, number)
    if position.links_digest != record.links_digest:
        raise Mismatch("The moves' links do not add up to the record's digest of them.")
    if record.draws not in (None, position.dice_position):
        raise Mismatch(f"The round makes {position.dice_position} draws, not {record.draws}.")


def _check_result(game: AnyGame, state: State, record: Record, moves: int) -> None:
    if record.ended_early:
        if state.is_over or record.winner is not None or record.places is not None:
            raise Mismatch("The round has a result, but the record says that it was ended early.")
        return
    if not state.is_over:
        raise Mismatch(f"The round is not over after its last move, move {moves}.")
    if state.winner != record.winner:
        raise Mismatch(f"The winner is {_named(state.winner)}, not {_named(record.winner)}.")
    places = [list(place) for place in game.places(state)]
    if record.places not in (None, places):
        raise Mismatch(f"The places are {_shown(places)}, not {_shown(record.places)}.")


def _named(seat: Seat | None) -> str:
    return "nobody" if seat is None else f"seat {seat}"


def _play(
    game: AnyGame, seed: Seed, position: Position, move: RecordedMove, step: str, number: int
) -> tuple[Position, list[Event]]:
    if move.seat is not None and move.seat not in range(position.state.seats):
        raise Mismatch(f"{step}: there is no such seat.")
    if (move.seat is None) != (move.by == "clock"):
        raise Mismatch(f"{step}: the clock's moves, and no others, have no seat.")
    try:
        # An honest round that was stored in format 1 may have run past the limit on moves.
        counted = number if TOO_LONG in move.events else 0
        action = _read_action(game, move.action)
        return advance(game, seed, position, move.seat, action, counted, move.by, move.link)
    except Refusal as refusal:
        unknown = refusal.code == "bad_message"
        why = f"It is not an action in {game.title}." if unknown else refusal.message
        raise Mismatch(f"{step}: {_shown(move.action)} is refused. {why}") from None


def _read_action(game: AnyGame, recorded: dict[str, Any]) -> Action:
    for action in ROOM_ACTIONS:
        if recorded == {"type": action.type}:
            return action
    return game.read_action(recorded)


def _compare(step: str, recorded: list[dict[str, Any]], events: Sequence[Event]) -> None:
    replayed = [event.model_dump(mode="json") for event in events]
    for claimed, actual in zip_longest(recorded, replayed):
        # As text, since to Python true is 1.
        if json.dumps(claimed, sort_keys=True) != json.dumps(actual, sort_keys=True):
            raise Mismatch(f"{step}: {_difference(claimed, actual)}.")


def _difference(claimed: dict[str, Any] | None, actual: dict[str, Any] | None) -> str:
    if claimed and actual and claimed.get("type") == actual["type"]:
        # A whole deal is too long to search by eye, so point at the field.
        for field, value in actual.items():
            if field in claimed and json.dumps(claimed[field]) != json.dumps(value):
                return (
                    f"in the {actual['type']} event, the record has {field} "
                    f"{_shown(claimed[field])}, but the replay gives {_shown(value)}"
                )
    has, gives = (_shown(event) if event is not None else "no event" for event in (claimed, actual))
    return f"the record has {has}, but the replay gives {gives}"


def _shown(value: object) -> str:
    text = json.dumps(value)
    return text if len(text) <= LONGEST_QUOTE else f"{text[:LONGEST_QUOTE]}..."
