"""Stores several rooms' moves in one call: most of the cost is the call's own."""

import asyncio
from collections.abc import Callable, Sequence
from typing import NamedTuple

from yourturn.stores import redis_scripts as scripts
from yourturn.stores.base import Answer, StoredMove, StoreError, fail_moves
from yourturn.stores.redis_client import RedisClient

# Bounds how long one call can hold the loop, and Redis.
LONGEST = 200


class Posting(NamedTuple):
    move: StoredMove
    key: str  # its room's
    is_subscribed: bool  # whether this node is one of the listeners on its room's channel


class MoveCalls:
    """For a lone server. In a cluster, a script may touch only one slot."""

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

    def send(self, postings: list[Posting], answer: Answer) -> None:
        for start in range(0, len(postings), LONGEST):
            task = asyncio.create_task(self._send(postings[start : start + LONGEST], answer))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _send(self, postings: list[Posting], answer: Answer) -> None:
        moves = [posting.move for posting in postings]
        try:
            written = await self._call(postings)
        except StoreError as error:
            fail_moves(moves, str(error))
            answer(moves)
        except BaseException:
            fail_moves(moves, "The store is closing")
            answer(moves)
            raise
        else:
            for move, was_written in zip(moves, written, strict=True):
                move.saved = bool(was_written)
            answer([move for move in moves if move.saved])
            self._save_singly([move for move in moves if not move.saved], answer)

    async def _call(self, postings: list[Posting]) -> list[int]:
        keys = [posting.key for posting in postings]
        arguments = [_argument_for(posting) for posting in postings]
        writer = (self._client.url.database, self._node_id)
        written: list[int] = await self._client.call(
            keys[0], "EVAL", scripts.MOVES, len(keys), *keys, *arguments, *writer
        )
        return written


def _argument_for(posting: Posting) -> bytes:
    move = posting.move
    notice = scripts.write_notice(move.version, b"", move.parts)
    fields = (move.round, move.filing.keep_seconds, posting.is_subscribed, move.entry, notice)
    return b"%d %d %d\n%b\n%b" % fields
