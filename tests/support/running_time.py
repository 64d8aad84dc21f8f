"""Lets a test live through hours of a slow room's time."""

import sys

from tests.support.waiting import until

# The server reads a file for how far to be ahead, and hurries its polls.
PROGRAM = """
import asyncio, contextlib, pathlib
from yourturn import cli
from yourturn.hub import running_clock, waker
from yourturn_engine.rooms import alerts

waker.POLL_SECONDS, running_clock.SYNC_SECONDS = 0.05, 0.05
alerts.RETRY_DELAYS = (100,)
skip, sync = pathlib.Path({path!r}), running_clock.RunningClock.sync

async def sync_and_skip(clock):
    if skip.exists():
        clock._set(clock.now() + int(skip.read_text()))
        await sync(clock)
        skip.unlink()
    else:
        await sync(clock)

async def run(clock):
    while True:
        await asyncio.sleep(running_clock.SYNC_SECONDS)
        with contextlib.suppress(running_clock.StoreError):
            await sync_and_skip(clock)

running_clock.RunningClock.run = run
{more}
cli.main()
"""


class RunningTime:
    """Give `command` to one node. Any others follow through the store."""

    def __init__(self, folder, more=""):
        self._path = folder / "skip"
        self.command = [sys.executable, "-c", PROGRAM.format(path=str(self._path), more=more)]

    async def skip(self, minutes):
        draft = self._path.with_suffix(".draft")
        draft.write_text(str(round(minutes * 60_000)))
        draft.replace(self._path)
        await until(lambda: not self._path.exists())
