"""Whether a Redis is one that we can use, and whether it still holds what we put there."""

import asyncio
import logging
import re
import time
from contextlib import suppress

from yourturn.stores.base import StoreError
from yourturn.stores.redis.client import RedisClient, Shard
from yourturn.stores.redis.layout import FORMAT_KEY
from yourturn.stores.redis.scripts import MARK
from yourturn.stores.redis.url import RedisUrl
from yourturn_engine.storage import FORMAT

logger = logging.getLogger(__name__)

NEEDED_SETTINGS = {"appendonly": "yes", "appendfsync": "always", "maxmemory-policy": "noeviction"}
LOOK_SECONDS = 3
# A restore that goes key by key may bring the markers back before the rooms.
REFILL_SECONDS = 30
SILENCE = re.compile("Timeout|no answer|WRONG_VERSION_NUMBER")
HANG_UP = re.compile("closed by server|reset by peer|while writing|while reading")


async def refuse_the_wrong_server(client: RedisClient) -> None:
    url = client.url
    try:
        # Unlike INFO, every login may ask this.
        words = await client.ask((url.host, url.port), "HELLO", "2")
    except StoreError as error:
        raise StoreError(f"{error}{_advice_on_tls(url, str(error))}") from None
    facts = dict(zip(words[::2], words[1::2], strict=True))
    version, mode = facts.get(b"version", b"7").decode(), facts.get(b"mode")
    if mode == b"sentinel":
        raise StoreError(f"{url} is a Sentinel: give an address that leads to the primary")
    if int(version.partition(".")[0]) < 7:
        raise StoreError(f"{url} is version {version}, and 7 or later is needed")
    if mode == b"cluster" and not url.cluster:
        raise StoreError(f"{url} is part of a cluster: use redis+cluster://")
    if mode != b"cluster" and url.cluster:
        raise StoreError(f"{url} is not part of a cluster: use redis://")
    if facts.get(b"role") == b"replica" and not url.cluster:
        raise StoreError(f"{url} is a replica: give an address that leads to the primary")


def _advice_on_tls(url: RedisUrl, failure: str) -> str:
    """Redis says nothing of a mismatch: it waits out a TLS client, and hangs up on a plain one."""
    if url.tls and SILENCE.search(failure):
        return " (if it has no TLS, use redis://)"
    if not url.tls and HANG_UP.search(failure):
        return " (if it needs TLS, use rediss://)"
    return ""


async def warn_of_risks(client: RedisClient, shard: Shard) -> dict[str, str | None]:
    """Gives what it warned of, as `Store.risky_settings` does."""
    risky: dict[str, str | None] = {}
    for name, needed in NEEDED_SETTINGS.items():
        try:
            _, value = await client.ask(shard, "CONFIG", "GET", name)
        except (StoreError, ValueError):
            # Hosted services often withhold CONFIG.
            wanted = ", ".join(map(" ".join, NEEDED_SETTINGS.items()))
            risk = "Redis at %s:%d hides its settings, so %s is unknown. To lose no move, set %s"
            logger.warning(risk, *shard, name, wanted)
            return {**risky, name: None}
        if value.decode() != needed:
            risk = "Redis at %s:%d could lose moves: its %s is %s, and should be %s"
            logger.warning(risk, *shard, name, value.decode(), needed)
            risky[name] = value.decode()
    return risky


class Markers:
    """A key on each shard that never expires. Only a starting node writes one that is missing."""

    def __init__(self, client: RedisClient) -> None:
        self.missing = False
        self._client = client
        self._keys = [FORMAT_KEY]
        self._missed_at = -float("inf")

    async def place(self) -> None:
        await self._mark(FORMAT_KEY)
        if self._client.url.cluster:
            self._keys += self._client.key_on_each_shard(FORMAT_KEY).values()
            await asyncio.gather(*map(self._mark, self._keys[1:]))

    async def refuse_a_newer_format(self) -> None:
        """For a reader, which places no marker."""
        found = await self._client.call(FORMAT_KEY, "GET", FORMAT_KEY) or b""
        self._check_format(int(found) if found.isdigit() else 0)

    async def _mark(self, key: str) -> None:
        self._check_format(await self._client.run(MARK, key, FORMAT))

    def _check_format(self, found: int) -> None:
        if found > FORMAT:
            raise StoreError(
                f"{self._client.url} was written by a newer release (format {found}; "
                f"this one reads up to {FORMAT})"
            )

    async def confirm(self, shard: Shard | None = None) -> None:
        """Raises if the store has been emptied. Given a shard, it asks no other unless it must."""
        keys = [key for key in self._keys if self._client.shard_of(key) == shard]
        if self.missing or not keys:
            keys = self._keys
        if all(await asyncio.gather(*(self._client.call(key, "EXISTS", key) for key in keys))):
            if self.missing:
                logger.info("%s is no longer empty", self._client.url)
            self.missing = False
            return
        error = StoreError(
            f"{self._client.url} was emptied or replaced. Restore a backup, or restart any one "
            "node to go on without the lost rooms"
        )
        if not self.missing:
            logger.error("%s", error)
        self.missing, self._missed_at = True, time.monotonic()
        raise error

    async def confirm_absence(self, key: str) -> None:
        """Raises unless the lack of this key shows that there is no such room."""
        await self.confirm(self._client.shard_of(key))
        if time.monotonic() - self._missed_at < REFILL_SECONDS:
            raise StoreError(f"{self._client.url} was empty just now, and may still be filling")

    async def watch(self) -> None:
        """So that the log tells of an emptied store even if nobody is playing."""
        while True:
            await asyncio.sleep(LOOK_SECONDS)
            with suppress(StoreError):
                await self.confirm()
