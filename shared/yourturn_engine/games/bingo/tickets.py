"""A ticket: three rows and nine columns, with five numbers in each row."""

from collections.abc import Collection
from itertools import combinations
from typing import TypeAlias

from yourturn_engine.fair import Dice

Ticket: TypeAlias = tuple[tuple[int | None, ...], ...]

NUMBERS = range(1, 91)
ROWS = 3
COLUMNS = (range(1, 10), *(range(tens, tens + 10) for tens in range(10, 80, 10)), range(80, 91))
ROW_SHAPES = tuple(combinations(range(len(COLUMNS)), 5))


def draw_ticket(dice: Dice) -> Ticket:
    """Each column has one to three numbers, rising downwards."""
    shapes: list[tuple[int, ...]] = []
    while len(set().union(*shapes)) < len(COLUMNS):
        shapes = [ROW_SHAPES[dice.below(len(ROW_SHAPES))] for _ in range(ROWS)]
    cells: dict[tuple[int, int], int] = {}
    for column, numbers in enumerate(COLUMNS):
        places = [(row, column) for row in range(ROWS) if column in shapes[row]]
        cells.update(zip(places, sorted(dice.shuffled(numbers)[: len(places)]), strict=True))
    return tuple(
        tuple(cells.get((row, column)) for column in range(len(COLUMNS))) for row in range(ROWS)
    )


def left_by_row(ticket: Ticket, called: Collection[int]) -> list[int]:
    return [sum(number is not None and number not in called for number in row) for row in ticket]
