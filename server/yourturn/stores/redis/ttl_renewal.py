"""Redis expires rooms by itself, so those that should be kept must be found in good time."""

import asyncio
import logging
from contextlib import suppress

from yourturn.stores.base import ROOM_LIFETIME_SECONDS, ShouldKeep, StoreError
from yourturn.stores.redis import scripts
from yourturn.stores.redis.batches import Batches
from yourturn.stores.redis.client import RedisClient
from yourturn.stores.redis.dumps import read_room, scan_codes
from yourturn.stores.redis.layout import key_for

logger = logging.getLogger(__name__)

FIRST_LOOK_SECONDS = 1
LOOK_SECONDS = 6 * 3600
# Long enough to outlast a server that is off for a few days.
SOON_SECONDS = 7 * 24 * 3600


async def start_renewing(client: RedisClient, should_keep: ShouldKeep) -> None:
    """Waits a moment for the first look, which in all but a large store is then done."""
    looked = asyncio.Event()
    client.start(_keep_renewing(client, should_keep, looked))
    with suppress(TimeoutError):
        async with asyncio.timeout(FIRST_LOOK_SECONDS):
            await looked.wait()


async def _keep_renewing(
    client: RedisClient, should_keep: ShouldKeep, looked: asyncio.Event
) -> None:
    while True:
        try:
            async for codes in scan_codes(client):
                await _renew(client, should_keep, codes)
        except StoreError as error:
            logger.warning("Could not look for rooms whose game is not installed: %s", error)
        looked.set()
        await asyncio.sleep(LOOK_SECONDS)


async def _renew(client: RedisClient, should_keep: ShouldKeep, codes: list[str]) -> None:
    seconds_left = Batches(client, scripts.SECONDS_LEFT)
    lifetimes = await seconds_left.run_all({key_for(code): b"" for code in codes})
    for code in codes:
        if 0 <= lifetimes[key := key_for(code)] < SOON_SECONDS:
            room = await read_room(client, code, with_past=False)
            if room and should_keep(room.stored.parts):
                await client.call(key, "EXPIRE", key, ROOM_LIFETIME_SECONDS)
