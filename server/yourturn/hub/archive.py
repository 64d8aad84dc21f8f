"""A room's past rounds: their logs, its history and its leaderboard.

Each of these grows with the room's age, so each is read a slice at a time.
"""

import asyncio
from collections.abc import AsyncIterator
from datetime import datetime

from yourturn.stores.base import Store
from yourturn_engine.replies import HistoryPage, Leaderboard, MatchInfo, TournamentInfo
from yourturn_engine.results.history import StoredResult, Tally, page_of
from yourturn_engine.rooms.room import Room
from yourturn_engine.storage.old_logs import Erasure

RESULTS_PER_SLICE = 200
ENTRIES_PER_PIECE = 256


async def log_pieces(store: Store, code: str, number: int) -> AsyncIterator[list[bytes]]:
    start = 0
    while True:
        entries = await store.log(code, number, start, ENTRIES_PER_PIECE)
        yield entries
        await asyncio.sleep(0)
        if len(entries) < ENTRIES_PER_PIECE:
            return
        start += len(entries)


async def history(store: Store, room: Room, before: int | None, limit: int) -> HistoryPage:
    results = await _results(store, room, before, limit + 1)
    # Each ended on a round of its own, so this page has no more of them than it has rounds.
    matches = await store.history(room.code, "match", before, limit)
    tournaments = await store.history(room.code, "tournament", before, limit)
    return page_of(
        room,
        results[:limit],
        list(map(MatchInfo.model_validate_json, matches)),
        list(map(TournamentInfo.model_validate_json, tournaments)),
        next_before=results[limit - 1].round if len(results) > limit else None,
    )


async def leaderboard(
    store: Store, room: Room, since_ms: int | None, game: str | None
) -> Leaderboard:
    """A round that was stored without a date counts only for all time."""
    tally = Tally(game)
    async for results in _all_results(store, room):
        tally.add(one for one in results if since_ms is None or _ended_since(one, since_ms))
    return tally.leaderboard(room)


async def named_rounds(
    store: Store, room: Room, erasure: Erasure
) -> tuple[dict[int, bytes], list[StoredResult]]:
    """The openings and results in which an older format may have stored that name."""
    openings = {}
    for number in range(erasure.first_round, room.named_logs + 1):
        for opening in await store.log(room.code, number, 0, 1):
            openings[number] = opening
        await asyncio.sleep(0)
    slices = _all_results(store, room, before=room.named_logs + 1)
    return openings, [one async for results in slices for one in results if one.names]


async def _results(store: Store, room: Room, before: int | None, limit: int) -> list[StoredResult]:
    stored = await store.history(room.code, "round", before, limit)
    return list(map(StoredResult.model_validate_json, stored))


async def _all_results(
    store: Store, room: Room, before: int | None = None
) -> AsyncIterator[list[StoredResult]]:
    while results := await _results(store, room, before, RESULTS_PER_SLICE):
        yield results
        before = results[-1].round
        await asyncio.sleep(0)


def _ended_since(result: StoredResult, since_ms: int) -> bool:
    ended_at = result.ended_at
    return ended_at is not None and datetime.fromisoformat(ended_at).timestamp() * 1000 >= since_ms
