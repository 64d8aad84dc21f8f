"""Bots that look ahead: `easy` only sometimes, `normal` by one reply, and `hard` by several.

A set of places is an integer with a bit for each, column by column. A spare bit tops each column,
so that no line runs on from one into the next.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

from yourturn_engine.game import BotTurn
from yourturn_engine.games.four.board import COLUMNS, ROWS, Columns
from yourturn_engine.model import Millis, Seat

Bits: TypeAlias = int

HEIGHT = ROWS + 1
BOTTOM = sum(1 << column * HEIGHT for column in range(COLUMNS))
BOARD = BOTTOM * ((1 << ROWS) - 1)
MIDDLE_FIRST = {column: ((1 << ROWS) - 1) << column * HEIGHT for column in (3, 2, 4, 1, 5, 0, 6)}
MIDDLE = MIDDLE_FIRST[3]
INNER = MIDDLE | MIDDLE_FIRST[2] | MIDDLE_FIRST[4]
# As the board fills, rows 0, 2 and 4 fall to whoever began, and the others to whoever did not.
OPENERS_ROWS = BOTTOM * 0b010101

WIN = 1000
# `hard` looks one move further while it has weighed fewer positions than this.
ENOUGH_POSITIONS = 5000
TIME_FOR_ONE_MORE: Millis = 1000
# `easy` overlooks one of the other's lines in this many.
OVERSIGHTS = 3


def choose(columns: Columns, turn: BotTurn[Any, Any]) -> int:
    own, taken = _bits(columns, turn.seat)
    if turn.level == "hard":
        choices = _Search(turn.time_left).best_columns(own, taken)
    elif turn.level == "easy":
        is_alert = turn.chance.below(OVERSIGHTS) > 0
        free = _free(taken)
        blocks = is_alert and free & _completing(own ^ taken, taken)
        choices = _columns_of(free & _completing(own, taken) or blocks or free)[:5]
    else:
        choices = sound_columns(columns, turn.seat)[:3]
    return choices[turn.chance.below(len(choices))]


def sound_columns(columns: Columns, seat: Seat) -> list[int]:
    """Those that win, or else do not lose at once. The nearest to the middle comes first."""
    own, taken = _bits(columns, seat)
    return _columns_of(_worth_playing(own, taken))


class _Search:
    """Negamax with alpha-beta pruning, one move deeper at a time."""

    def __init__(self, time_left: Callable[[], Millis]) -> None:
        self._time_left = time_left
        self._weighed = 0

    def best_columns(self, own: Bits, taken: Bits) -> list[int]:
        best = moves = _each(_worth_playing(own, taken))
        if not moves[0] & _completing(own, taken):
            for depth in range(1, (BOARD ^ taken).bit_count()):
                top, scores = -2 * WIN, {}
                for move in [*best, *(move for move in moves if move not in best)]:
                    scores[move] = -self._score(own ^ taken, taken | move, depth, -2 * WIN, 1 - top)
                    top = max(top, scores[move])
                best = [move for move in moves if scores[move] == top]
                is_settled = abs(top) >= WIN or len(moves) == 1
                is_spent = self._weighed > ENOUGH_POSITIONS or self._time_left() < TIME_FOR_ONE_MORE
                if is_settled or is_spent:
                    break
        return _columns_of(sum(best))

    def _score(self, own: Bits, taken: Bits, depth: int, floor: int, ceiling: int) -> int:
        """For the player to move, who cannot win with this disc. A quicker win scores more."""
        self._weighed += 1
        if taken == BOARD:
            return 0
        threats = _completing(own ^ taken, taken)
        safe = _safe(threats, taken)
        if not safe:
            return -WIN - depth
        if depth == 0:
            return _outlook(own, taken, threats)
        for move in _each(safe):
            score = -self._score(own ^ taken, taken | move, depth - 1, -ceiling, -floor)
            if score >= ceiling:
                return score
            floor = max(floor, score)
        return floor


def _outlook(own: Bits, taken: Bits, their_threats: Bits) -> int:
    own_rows = BOARD ^ OPENERS_ROWS if taken.bit_count() % 2 else OPENERS_ROWS
    theirs = _strength(own ^ taken, their_threats, BOARD ^ own_rows)
    return _strength(own, _completing(own, taken), own_rows) - theirs


def _strength(discs: Bits, threats: Bits, rows: Bits) -> int:
    central = 2 * (discs & MIDDLE).bit_count() + (discs & INNER).bit_count()
    return central + 4 * threats.bit_count() + 8 * (threats & rows).bit_count()


def _worth_playing(own: Bits, taken: Bits) -> Bits:
    free, threats = _free(taken), _completing(own ^ taken, taken)
    return free & _completing(own, taken) or _safe(threats, taken) or free & threats or free


def _safe(threats: Bits, taken: Bits) -> Bits:
    """The moves after which the other cannot win at once."""
    free = _free(taken)
    forced = free & threats
    return 0 if forced.bit_count() > 1 else (forced or free) & ~(threats >> 1)


def _completing(discs: Bits, taken: Bits) -> Bits:
    """The empty places that would make four of `discs`."""
    places = discs << 1 & discs << 2 & discs << 3
    for step in (HEIGHT - 1, HEIGHT, HEIGHT + 1):
        before, after = discs << step, discs >> step
        places |= before & discs << 2 * step & (discs << 3 * step | after)
        places |= after & discs >> 2 * step & (discs >> 3 * step | before)
    return places & (BOARD ^ taken)


def _free(taken: Bits) -> Bits:
    """Where a disc would land, in each column that has room."""
    return (taken + BOTTOM) & BOARD


def _each(moves: Bits) -> list[Bits]:
    return [moves & column for column in MIDDLE_FIRST.values() if moves & column]


def _columns_of(moves: Bits) -> list[int]:
    return [column for column, places in MIDDLE_FIRST.items() if moves & places]


def _bits(columns: Columns, seat: Seat) -> tuple[Bits, Bits]:
    """The places of `seat`'s discs, and of everyone's."""
    owners = {
        1 << column * HEIGHT + row: owner
        for column, discs in enumerate(columns)
        for row, owner in enumerate(discs)
    }
    return sum(place for place, owner in owners.items() if owner == seat), sum(owners)
