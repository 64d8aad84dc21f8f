"""Carries out together the plain moves that reach a node in one pass of the event loop.

A move is a generator, which pauses after each of its steps. All the moves take one step before any
takes the next, so that step's code stays in the processor's caches, and all go to the store in one
call. On a quiet node a batch is one move, which waits for no other.
"""

import asyncio
from collections.abc import Generator, Sequence
from typing import Final, TypeAlias, TypeVar

from yourturn.failures import log_seldom
from yourturn.stores.base import Store, StoredMove

Result = TypeVar("Result")

# A move yields this to let the others catch up. Or it yields its write, and waits for the store.
NEXT_STEP: Final = None
Steps: TypeAlias = Generator[StoredMove | None, None, Result]


class MoveBatch:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._arrivals: list[Steps[None]] = []
        self._at_the_store: dict[str, Steps[None]] = {}  # by their rooms' codes

    def add(self, move: Steps[None]) -> None:
        """A room may have only one move under way."""
        if not self._arrivals:
            asyncio.get_running_loop().call_soon(self._begin)
        self._arrivals.append(move)

    def _begin(self) -> None:
        moves, self._arrivals = self._arrivals, []
        self._run(moves)

    def _resume(self, answered: Sequence[StoredMove]) -> None:
        self._run([self._at_the_store.pop(write.code) for write in answered])

    def _run(self, moves: list[Steps[None]]) -> None:
        """Until each move has ended, or waits for the store."""
        writes = []
        while moves:
            paused = []
            for move in moves:
                try:
                    step = next(move, "ended")
                except Exception:
                    # The other rooms' moves must still be answered.
                    log_seldom("A move met a fault in the server", trace=True)
                    continue
                if step is NEXT_STEP:
                    paused.append(move)
                elif isinstance(step, StoredMove):
                    writes.append(step)
                    self._at_the_store[step.code] = move
            moves = paused
        if writes:
            self._store.save_moves(writes, self._resume)
