"""The frame that the discs fall into."""

from typing import TypeAlias

from yourturn_engine.model import Seats

COLUMNS, ROWS = 7, 6

Columns: TypeAlias = tuple[Seats, ...]  # whose each disc is, bottom first
Place: TypeAlias = tuple[int, int]  # a column and a row
