import gc

import pytest

from tests.slow import is_slow
from tests.support.proxy import Proxy
from tests.support.server import Server


async def close_cleanly(server):
    await server.close()
    assert "Traceback" not in server.output, server.output


@pytest.fixture(scope="session")
async def server(tmp_path_factory):
    """Shared by the tests that neither stop it nor need limits. Its bots are very quick."""
    folder = tmp_path_factory.mktemp("server")
    shared = await Server(folder, "--no-rate-limits", "--bot-pace", "0.01").start()
    yield shared
    await close_cleanly(shared)


@pytest.fixture
async def start_server(tmp_path):
    """Starts a server of the test's own, with the given flags."""
    started = []

    async def start(*flags, **options):
        started.append(Server(tmp_path, *flags, **options))
        return await started[-1].start()

    yield start
    for one in started:
        await one.close()
    for one in started:
        await close_cleanly(one)


@pytest.fixture
async def start_proxy():
    started = []

    async def start(target_port):
        started.append(await Proxy(target_port).start())
        return started[-1]

    yield start
    for proxy in started:
        await proxy.close()


def pytest_itemcollected(item):
    if is_slow(item):
        item.add_marker("slow")


def pytest_collection_finish():
    """Or every full garbage collection would walk through all that has been imported."""
    gc.freeze()
    gc.set_threshold(50_000, 20, 10)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """A skipped test is a failed one: it would let a missing tool pass for a working product."""
    report = yield
    if report.skipped:
        report.outcome = "failed"
        report.longrepr = f"Tests may not be skipped: {report.longrepr}"
    return report
