import asyncio

import pytest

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


@pytest.fixture(scope="session")
async def nodes(redis, tmp_path_factory):
    """Two nodes on the shared Redis, for the tests that stop neither."""
    folder = tmp_path_factory.mktemp("nodes")
    flags = ("--no-rate-limits", "--bot-pace", "0.01")
    pair = [Server(folder, *flags, store=redis.url) for _ in range(2)]
    yield await asyncio.gather(*(node.start() for node in pair))
    for node in pair:
        await node.close()
    assert not [node.output for node in pair if "Traceback" in node.output]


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
