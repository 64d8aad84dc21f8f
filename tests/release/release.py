"""Earlier releases, taken from this repository's history and run beside today's code."""

import io
import os
import subprocess
import tarfile
from pathlib import Path

import pytest

from tests.support.server import Server

# They stored formats 1 and 2.
FIRST, SECOND = "d35ed4e", "422b4ed"
ROOT = Path(__file__).parents[2]


def unpack(commit, folder):
    command = ["git", "-C", ROOT, "archive", commit, "client", "docs", "server", "shared"]
    archive = subprocess.run(command, capture_output=True)
    if archive.returncode:
        pytest.fail(
            f"These tests need an earlier release, commit {commit}, and git does not have it. "
            "Run them in a clone with its history (git fetch --unshallow).",
            pytrace=False,
        )
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        # Python 3.11 has extraction filters only from 3.11.4 on.
        files.extraction_filter = getattr(tarfile, "data_filter", None)
        files.extractall(folder)
    return folder


def environment_of(tree):
    """With it, Python imports both packages from `tree`, whatever is installed."""
    return {**os.environ, "PYTHONPATH": f"{tree / 'server'}{os.pathsep}{tree / 'shared'}"}


class UpgradableServer(Server):
    """Runs a release's code until `upgrade`, and today's after, on one port and one store."""

    def __init__(self, release, folder, *flags, store=None):
        self._environment = environment_of(release)
        super().__init__(folder, *flags, store=store, env=self._environment)

    async def upgrade(self):
        """The release is killed, so its newest moves are still in SQLite's write-ahead log."""
        self._environment.update(environment_of(ROOT))
        await self.restart()
