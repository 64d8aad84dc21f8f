import sys

import pytest

from tests.support.tunnels.stand_ins import StandIns
from tests.support.tunnels.updater import Updater
from tests.support.waiting import until

QUICK = "s.FIRST_RETRY_SECONDS = s.RECHECK_SECONDS = 0.05"


@pytest.fixture
def stand_ins(tmp_path):
    return StandIns(tmp_path / "tunnels")


@pytest.fixture
def updater():
    with Updater() as started:
        yield started


@pytest.fixture
async def share(start_server, stand_ins, updater):
    """Starts a server that finds only the stand-ins. `setting` may change `s`, the supervisor."""
    servers = []

    async def start(*flags, setting="pass"):
        imports = (
            "from yourturn import cli, limits; from yourturn.share import download, supervisor as s"
        )
        setting = f"download.UPDATE_URL = {updater.url!r}; {setting}"
        command = [sys.executable, "-c", f"{imports}; {QUICK}; {setting}; cli.main()"]
        servers.append(await start_server(*flags, command=command, env=stand_ins.environment))
        return servers[-1]

    yield start
    for server in servers:
        server.kill()
    await until(stand_ins.all_ended)
