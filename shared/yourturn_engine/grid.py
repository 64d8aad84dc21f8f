"""A board of squares, which the page draws and plays with no JavaScript of the game's own.

Give the view a field `grid`. An action with a `square` is then a tap, and one with a `source` and
a `target` is a tap from and to.
"""

from typing import Literal, TypeAlias

from pydantic import Field

from yourturn_engine.model import Model, Seat
from yourturn_engine.values import Action

__all__ = ["Grid", "Piece", "Square", "Step", "Tap", "lettered"]

Square: TypeAlias = str
Squares: TypeAlias = tuple[tuple[Square | None, ...], ...]


class Piece(Model):
    seat: Seat | None = Field(description="Null if it is nobody's.")
    kind: str | None = Field(None, description="Named by the text ID.word.KIND.")
    sign: str | None = Field(None, max_length=2, description="Drawn on the piece.")


class Grid(Model):
    squares: Squares = Field(description="Rows of names, top first for seat 0. Null is a gap.")
    pieces: dict[Square, Piece]
    last: tuple[Square, ...] = Field((), description="The squares of the last move.")
    checkered: bool = False
    faces_seat: bool = Field(False, description="It is turned round for seat 1.")


class Tap(Action):
    type: Literal["tap"] = "tap"
    square: Square


class Step(Action):
    type: Literal["step"] = "step"
    source: Square
    target: Square


def lettered(columns: int, rows: int) -> tuple[tuple[Square, ...], ...]:
    """Squares named as in chess, with a1 at the bottom left."""
    letters = "abcdefghijklmnopqrstuvwxyz"
    return tuple(
        tuple(f"{letters[column]}{row}" for column in range(columns)) for row in range(rows, 0, -1)
    )
