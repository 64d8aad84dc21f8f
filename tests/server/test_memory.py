"""The server collects garbage seldom, so a room must leave memory without that."""

import gc
import weakref

from yourturn.hub import Hub
from yourturn.hub.live_room import Node
from yourturn.stores.sqlite import SqliteStore
from yourturn_engine.messages import NewRoom


async def test_a_room_that_nobody_uses_leaves_memory_at_once(tmp_path):
    hub = Hub(Node(SqliteStore(tmp_path / "rooms")))
    async with hub.running():
        made = await hub.create(NewRoom(game="snakes", name="Ana"), "key", "127.0.0.1")
        gc.disable()
        try:
            with hub.using(made.code) as live:
                await live.read()
            watched = weakref.ref(live)
            del live
            assert watched() is None
        finally:
            gc.enable()
