"""Stores several rooms' moves in one call: most of the cost is the call's own."""

import asyncio
from collections.abc import Callable, Sequence
from typing import NamedTuple

from yourturn.stores import redis_scripts as scripts
from yourturn.stores.base import Answer, StoredMove, StoreError, fail_moves
from yourturn.stores.redis_client import RedisClient

# Bounds how long one call can hold the loop, and Redis.
LONGEST = 200


class KeyedMove(NamedTuple):
    move: StoredMove
    key: str  # its room's
    is_subscribed: bool  # whether this node is one of the listeners on its room's channel


class MoveCalls:
    """For one Redis server. In a cluster, a script may touch only one slot."""

    def __init__(
        self,
        client: RedisClient,
        node_id: bytes,
        save_singly: Callable[[Sequence[StoredMove], Answer], None],
    ) -> None:
        """`save_singly` takes the moves that `scripts.MOVES` leaves."""
        self._client = client
        self._node_id = node_id
        self._save_singly = save_singly
        self._tasks: set[asyncio.Task[None]] = set()

    def send(self, batch: list[KeyedMove], answer: Answer) -> None:
        for start in range(0, len(batch), LONGEST):
            task = asyncio.create_task(self._send(batch[start : start + LONGEST], answer))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _send(self, batch: list[KeyedMove], answer: Answer) -> None:
        moves = [keyed.move for keyed in batch]
        try:
            written = await self._call(batch)
        except StoreError as error:
            fail_moves(moves, str(error))
            answer(moves)
        except BaseException as error:
            is_closing = isinstance(error, asyncio.CancelledError)
            fail_moves(moves, "The store is closing" if is_closing else repr(error))
            answer(moves)
            raise
        else:
            for move, was_written in zip(moves, written, strict=True):
                move.saved = bool(was_written)
            answer([move for move in moves if move.saved])
            self._save_singly([move for move in moves if not move.saved], answer)

    async def _call(self, batch: list[KeyedMove]) -> list[int]:
        keys = [keyed.key for keyed in batch]
        arguments = [_argument_for(keyed) for keyed in batch]
        writer = (self._client.url.database, self._node_id)
        written: list[int] = await self._client.call(
            keys[0], "EVAL", scripts.MOVES, len(keys), *keys, *arguments, *writer
        )
        return written


def _argument_for(keyed: KeyedMove) -> bytes:
    move = keyed.move
    notice = scripts.write_notice(move.version, b"", move.parts)
    fields = (move.round, move.filing.keep_seconds, keyed.is_subscribed, move.entry, notice)
    return b"%d %d %d\n%b\n%b" % fields
