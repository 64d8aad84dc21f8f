"""How nodes hear of each other through Redis.

A room's channel carries "v3 NODE" with each write, and "0 NODE" when a node's presence changes.
Whatever else a node hears there makes it read the room again. An older node takes our writes that
way, finds a room that is too new for it, and lets go of it.
"""

from collections.abc import Mapping

from yourturn.stores.base import PRESENCE_LIFETIME_SECONDS, ChangeListener, Cluster, PresenceReply
from yourturn.stores.redis import scripts
from yourturn.stores.redis.batches import Batches
from yourturn.stores.redis.client import RedisClient
from yourturn.stores.redis.commits import write_from
from yourturn.stores.redis.layout import key_for
from yourturn.stores.redis.pubsub import PubSub


class RedisNodes(Cluster):
    def __init__(self, client: RedisClient, node_id: bytes) -> None:
        self._client = client
        self._node_id = node_id
        self._pubsub = PubSub(client)

    async def watch(self, code: str, listener: ChangeListener) -> None:
        def listen(message: bytes | None) -> None:
            header, _, change = (message or b"").partition(b"\n")
            kind, _, sender = header.partition(b" ")
            if sender != self._node_id:
                listener(write_from(code, change) if kind == b"v3" else None)

        await self._pubsub.subscribe(self.channel_of(code), listen)

    def unwatch(self, code: str) -> None:
        self._pubsub.unsubscribe(self.channel_of(code))

    def is_subscribed(self, code: str) -> bool:
        return self._pubsub.is_subscribed(self.channel_of(code))

    async def announce(self, presences: Mapping[str, bytes | None]) -> dict[str, PresenceReply]:
        announcer = (self._client.url.database, self._node_id, PRESENCE_LIFETIME_SECONDS)
        replies = await Batches(self._client, scripts.ANNOUNCE, *announcer).run_all(
            {key_for(code): presence or b"" for code, presence in presences.items()}
        )
        return {
            code: PresenceReply(version, dict(rounds), elsewhere)
            for code, (version, rounds, elsewhere) in zip(presences, replies.values(), strict=True)
        }

    def channel_of(self, code: str) -> str:
        # Channels span databases, and another may hold a copy of this room.
        return f"{key_for(code)}:{self._client.url.database}"
