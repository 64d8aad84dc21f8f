"""The track, and where a die can take a token on it.

A token's place is its progress from its own start, so every colour runs the same course. Only
where tokens meet is progress turned into a square of the shared track.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from pydantic import Field

from yourturn_engine.model import Model, Seat, Seats

Progress: TypeAlias = int
Square: TypeAlias = int
Token: TypeAlias = int
Tokens: TypeAlias = tuple[tuple[Progress, ...], ...]
Obstacle: TypeAlias = Literal["needs_six", "overshoot", "blockade"]

YARD = -1
# The square just before a token's own start. Only a token that goes round again stands there.
BEFORE_START = -2
SIX = 6
ARM = 13
START_TO_STAR = 8


class Board(NamedTuple):
    track: int
    last_on_track: Progress
    home: Progress
    safe: tuple[Square, ...]

    @classmethod
    def with_arms(cls, arms: int) -> "Board":
        track = arms * ARM
        safe = (start + past for start in range(0, track, ARM) for past in (0, START_TO_STAR))
        return cls(track, last_on_track=track - 2, home=track + 4, safe=tuple(safe))


CROSS, SIX_ARMS = Board.with_arms(4), Board.with_arms(6)
TRACK, LAST_ON_TRACK, HOME, SAFE = CROSS


class Piece(Model):
    seat: Seat
    token: Token


class Landing(Model):
    """Where the die would take a token, and what it would find there."""

    token: Token
    end: Progress
    captures: tuple[Piece, ...]
    safe: bool
    path: tuple[Progress, ...] = Field((), description="Each step of the way, `end` included.")


def board_for(seats: int) -> Board:
    return CROSS if seats <= 4 else SIX_ARMS


def starts_for(seats: int) -> tuple[Square, ...]:
    return (0, 2 * ARM) if seats == 2 else tuple(range(0, seats * ARM, ARM))


def square_of(start: Square, progress: Progress, board: Board) -> Square | None:
    """None in the yard, in the home column and at home."""
    if 0 <= progress <= board.last_on_track:
        return (start + progress) % board.track
    return (start - 1) % board.track if progress == BEFORE_START else None


def path_of(progress: Progress, die: int, board: Board, may_go_home: bool) -> list[Progress]:
    if progress == YARD:
        return [0]
    if progress == BEFORE_START:
        return list(range(die))
    steps = range(progress + 1, progress + die + 1)
    if may_go_home:
        return list(steps)
    return [BEFORE_START if step == board.track - 1 else step % board.track for step in steps]


def placed(tokens: Tokens, seat: Seat, own: Sequence[Progress]) -> Tokens:
    return (*tokens[:seat], tuple(own), *tokens[seat + 1 :])


def moved(tokens: Tokens, seat: Seat, token: Token, progress: Progress) -> Tokens:
    own = list(tokens[seat])
    own[token] = progress
    return placed(tokens, seat, own)


class Course:
    """The board as it lies ahead of one seat's tokens."""

    def __init__(
        self,
        tokens: Tokens,
        seat: Seat,
        blockades: bool,
        *,
        partners: Seats,
        done: Seats,
        safe_squares: bool,
        may_go_home: bool,
    ) -> None:
        starts = starts_for(len(tokens))
        self._board = board_for(len(tokens))
        self._safe = self._board.safe if safe_squares else ()
        self._may_go_home = may_go_home
        self._own = tokens[seat]
        self._start = starts[seat]
        self._lone: dict[Square | None, list[tuple[Seat, Token]]] = {}
        self._walls: set[Square] = set()
        for other, theirs in enumerate(tokens):
            if other == seat or other in partners:
                continue
            for token, progress in enumerate(theirs):
                square = square_of(starts[other], progress, self._board)
                if square is None or square in self._safe:
                    continue
                if theirs.count(progress) == 1:
                    self._lone.setdefault(square, []).append((other, token))
                # The spare pair of a player who is done never moves, so would bar the way for good.
                elif blockades and other not in done:
                    self._walls.add(square)

    def _path(self, token: Token, die: int) -> list[Progress]:
        return path_of(self._own[token], die, self._board, self._may_go_home)

    def obstacle(self, token: Token, die: int) -> Obstacle | None:
        progress = self._own[token]
        if progress == YARD and die != SIX:
            return "needs_six"
        if progress + die > self._board.home:
            return "overshoot"
        if not self._walls:
            return None
        ahead = (square_of(self._start, step, self._board) for step in self._path(token, die))
        return None if self._walls.isdisjoint(ahead) else "blockade"

    def movable(self, die: int) -> list[Token]:
        return [token for token in range(len(self._own)) if self.obstacle(token, die) is None]

    def why_stuck(self, die: int) -> Obstacle:
        """The most telling reason that no token can use the die."""
        under_way = (token for token, at in enumerate(self._own) if at != self._board.home)
        found = {self.obstacle(token, die) for token in under_way}
        if "blockade" in found:
            return "blockade"
        return "overshoot" if "overshoot" in found else "needs_six"

    def landing(self, token: Token, die: int) -> Landing:
        path = self._path(token, die)
        square = square_of(self._start, path[-1], self._board)
        captures = tuple(Piece(seat=seat, token=lone) for seat, lone in self._lone.get(square, ()))
        safe = square is None or square in self._safe
        return Landing(token=token, end=path[-1], captures=captures, safe=safe, path=tuple(path))
