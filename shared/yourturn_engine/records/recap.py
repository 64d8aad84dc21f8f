"""What happened in the round on the table while someone was away, as their seat saw it.

The log holds every hand and the round's secret, so only views and `event_for` may leave here.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from operator import not_

from pydantic import Field
from pydantic_core import from_json

from yourturn_engine.model import Model, Seat, is_unset
from yourturn_engine.records.record import Record, RecordedMove
from yourturn_engine.records.replay import replay_steps
from yourturn_engine.replies import Mover, ReplayStep

MOST_MOVES = 200


class RecapStep(ReplayStep):
    seq: int
    timed_out: Seat | None
    by: Mover | None = Field(None, exclude_if=is_unset, description="Unless it was a person.")
    mover: Seat | None = Field(None, exclude_if=is_unset, description="Comes with `by`.")


class Recap(Model):
    round: int
    you: Seat | None
    skipped: int = Field(0, exclude_if=not_, description="Missed moves before the first step.")
    steps: list[RecapStep] = Field(description="Where you left it, and then each move since.")


def span_of(moves: Sequence[bytes], seat: Seat | None, seen: int | None) -> tuple[int, int]:
    """After how many moves the recap begins, and how many unseen ones come before that.

    Without `seen`, it starts from the last move that `seat` made in person.
    """
    left_after = _last_own_move(moves, seat) if seen is None else min(max(seen, 0), len(moves))
    first = max(left_after, len(moves) - MOST_MOVES)
    return first, first - left_after


def recap_steps(
    opening: bytes, moves: Sequence[bytes], seat: Seat | None, first: int
) -> Iterator[RecapStep | None]:
    """None for each earlier step, which must be played too, so that the caller can pause there."""
    record = Record.model_validate({**from_json(opening), "winner": None, "moves": []})
    # Stopping at the last move spares the check of a result that the round may not have yet.
    steps = islice(replay_steps(record, seat, map(_read, moves)), len(moves) + 1)
    for number, step in enumerate(steps):
        if number < first:
            yield None
            continue
        move = _read(moves[number - 1]) if number else None
        automatic = move if move and move.by != "player" else None
        yield RecapStep(
            view=step.view,
            events=step.events,
            seq=record.first_seq + number,
            timed_out=move.seat if move and move.by == "timer" else None,
            by=automatic.by if automatic else None,
            mover=automatic.seat if automatic else None,
        )


def _last_own_move(moves: Sequence[bytes], seat: Seat | None) -> int:
    for number in range(len(moves), max(len(moves) - MOST_MOVES, 0), -1):
        move = _read(moves[number - 1])
        if move.seat == seat and move.by == "player":
            return number
    return 0


def _read(entry: bytes) -> RecordedMove:
    return RecordedMove.model_validate(from_json(entry))
