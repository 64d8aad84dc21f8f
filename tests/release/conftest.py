import pytest

from tests.browser.conftest import chromium, new_page
from tests.conftest import close_cleanly
from tests.release.release import FIRST, SECOND, UpgradableServer, unpack
from tests.server.hosting.conftest import start_redis

__all__ = ["chromium", "new_page", "start_redis"]


@pytest.fixture(scope="session")
def first_release(tmp_path_factory):
    """A folder that holds its files."""
    return unpack(FIRST, tmp_path_factory.mktemp(FIRST))


@pytest.fixture(scope="session")
def last_release(tmp_path_factory):
    return unpack(SECOND, tmp_path_factory.mktemp(SECOND))


@pytest.fixture
async def start_release(first_release, tmp_path):
    """Starts the first release's own server, which the test can then upgrade."""
    started = []

    async def start(*flags, store=None):
        started.append(
            UpgradableServer(first_release, tmp_path, "--no-rate-limits", *flags, store=store)
        )
        await started[-1].start()
        # Only that release's room message has no members, so this is not today's code by mistake.
        code = (await started[-1].make_room())["code"]
        assert "members" not in (await started[-1].http.get(f"/api/rooms/{code}")).json()
        return started[-1]

    yield start
    for server in started:
        await close_cleanly(server)
