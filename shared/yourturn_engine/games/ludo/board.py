"""The track, and where a die can take a token on it.

A token's place is its progress from its own start, so every colour runs the same course. Only
where tokens meet is progress turned into a square of the shared track.
"""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from yourturn_engine.model import Model, Seat

Progress: TypeAlias = int
Square: TypeAlias = int
Token: TypeAlias = int
Tokens: TypeAlias = tuple[tuple[Progress, ...], ...]
Obstacle: TypeAlias = Literal["needs_six", "overshoot", "blockade"]

YARD = -1
LAST_ON_TRACK = 50
HOME = 56
TRACK = 52
SAFE = (0, 8, 13, 21, 26, 34, 39, 47)
SIX = 6


class Piece(Model):
    seat: Seat
    token: Token


class Landing(Model):
    """Where the die would take a token, and what it would find there."""

    token: Token
    end: Progress
    captures: tuple[Piece, ...]
    safe: bool


def starts_for(seats: int) -> tuple[Square, ...]:
    return (0, 26) if seats == 2 else (0, 13, 26, 39)[:seats]


def square_of(start: Square, progress: Progress) -> Square | None:
    """None in the yard, in the home column and at home."""
    return (start + progress) % TRACK if 0 <= progress <= LAST_ON_TRACK else None


def path_of(progress: Progress, die: int) -> list[Progress]:
    return [0] if progress == YARD else list(range(progress + 1, progress + die + 1))


def placed(tokens: Tokens, seat: Seat, own: Sequence[Progress]) -> Tokens:
    return (*tokens[:seat], tuple(own), *tokens[seat + 1 :])


def moved(tokens: Tokens, seat: Seat, token: Token, progress: Progress) -> Tokens:
    own = list(tokens[seat])
    own[token] = progress
    return placed(tokens, seat, own)


class Course:
    """The board as it lies ahead of one seat."""

    def __init__(self, tokens: Tokens, seat: Seat, blockades: bool) -> None:
        starts = starts_for(len(tokens))
        self._own = tokens[seat]
        self._start = starts[seat]
        self._lone: dict[Square | None, list[tuple[Seat, Token]]] = {}
        self._walls: set[Square] = set()
        for other, theirs in enumerate(tokens):
            for token, progress in enumerate(theirs):
                square = square_of(starts[other], progress)
                if other == seat or square is None or square in SAFE:
                    continue
                if theirs.count(progress) == 1:
                    self._lone.setdefault(square, []).append((other, token))
                elif blockades:
                    self._walls.add(square)

    def obstacle(self, token: Token, die: int) -> Obstacle | None:
        progress = self._own[token]
        if progress == YARD:
            return None if die == SIX else "needs_six"
        if progress + die > HOME:
            return "overshoot"
        ahead = (square_of(self._start, step) for step in path_of(progress, die))
        return "blockade" if self._walls and not self._walls.isdisjoint(ahead) else None

    def movable(self, die: int) -> list[Token]:
        return [token for token in range(len(self._own)) if self.obstacle(token, die) is None]

    def why_stuck(self, die: int) -> Obstacle:
        """The most telling reason that no token can use the die."""
        found = {self.obstacle(token, die) for token, at in enumerate(self._own) if at != HOME}
        if "blockade" in found:
            return "blockade"
        return "overshoot" if "overshoot" in found else "needs_six"

    def landing(self, token: Token, die: int) -> Landing:
        end = path_of(self._own[token], die)[-1]
        square = square_of(self._start, end)
        captures = tuple(Piece(seat=seat, token=lone) for seat, lone in self._lone.get(square, ()))
        return Landing(token=token, end=end, captures=captures, safe=square in (None, *SAFE))
