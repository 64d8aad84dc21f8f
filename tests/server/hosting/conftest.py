import asyncio
import contextlib
from types import SimpleNamespace

import pytest

from tests.support.proxy import Proxy
from tests.support.redis import RedisCluster, RedisServer
from tests.support.server import Server
from yourturn.stores import store_at


@pytest.fixture(scope="session")
async def redis(tmp_path_factory):
    """Shared by the tests that do it no harm."""
    shared = await RedisServer(tmp_path_factory.mktemp("redis")).start()
    yield shared
    await shared.close()


@pytest.fixture(scope="session")
async def cluster(tmp_path_factory):
    shared = await RedisCluster(tmp_path_factory.mktemp("cluster")).start()
    yield shared
    await shared.close()


@contextlib.asynccontextmanager
async def running_nodes(folder, stores):
    started = [Server(folder, "--no-rate-limits", store=store) for store in stores]
    try:
        yield await asyncio.gather(*(node.start() for node in started))
    finally:
        for node in started:
            await node.close()
    assert not [node.output for node in started if "Traceback" in node.output]


@pytest.fixture(scope="session")
async def nodes(redis, tmp_path_factory):
    """Two nodes on the shared Redis, for the tests that stop neither."""
    async with running_nodes(tmp_path_factory.mktemp("nodes"), [redis.url] * 2) as pair:
        yield pair


@pytest.fixture(scope="session")
async def frail(tmp_path_factory):
    """A Redis and two nodes to harm and then mend. The first reaches Redis through `link`."""
    folder = tmp_path_factory.mktemp("frail")
    redis = await RedisServer(folder).start()
    link = await Proxy(redis.port).start()
    try:
        async with running_nodes(folder, [f"redis://127.0.0.1:{link.port}", redis.url]) as pair:
            yield SimpleNamespace(redis=redis, link=link, nodes=pair)
    finally:
        await link.close()
        await redis.close()


@pytest.fixture
async def start_redis(tmp_path):
    started = []

    async def start(*flags, **options):
        started.append(RedisServer(tmp_path, *flags, **options))
        return await started[-1].start()

    yield start
    for one in started:
        await one.close()


@pytest.fixture
async def open_store():
    opened = []

    async def open_one(url):
        store = store_at(url)
        await store.open()
        opened.append(store)
        return store

    yield open_one
    for store in opened:
        await store.close()
