"""A PATH that holds only stand-in tunnel programs, so that no test can find a real one."""

import json
import os
import re
import shlex
import signal
import sys
from pathlib import Path

import psutil

from tests.support.waiting import free_port, until

ROOT = Path(__file__).parents[3]


class StandIns:
    """Switches: `down`, `offline`, `stuck`, `no-quic`, `no-http2`, `no-consent` and `rename`."""

    def __init__(self, folder):
        self.folder = folder
        self.bin = folder / "bin"
        self.bin.mkdir(parents=True)
        self._settings = {}
        self.configure(lasting_port=free_port())
        (folder / "runs").touch()

    def install(self, *names):
        for name in names:
            script = self.folder / f"{name}.sh"
            script.write_text(self.script_for(name))
            script.chmod(0o755)
            script.rename(self.bin / name)
        return self

    def script_for(self, name):
        words = [sys.executable, "-S", "-m", "tests.support.tunnels.programs", self.folder, name]
        return (
            f'#!/bin/sh\ncd {shlex.quote(str(ROOT))} && exec {shlex.join(map(str, words))} "$@"\n'
        )

    @property
    def environment(self):
        inherited = {key: value for key, value in os.environ.items() if "proxy" not in key.lower()}
        # Were the server to take a real link for its address, the request would end on loopback.
        nowhere = f"http://127.0.0.1:{free_port()}"
        own = {"PATH": str(self.bin), "TMPDIR": str(self.folder), "https_proxy": nowhere}
        # Nor may it find a real cloudflared that was once fetched on this machine.
        cache = {"HOME": str(self.folder), "XDG_CACHE_HOME": str(self.folder / "cache")}
        return {**inherited, **own, **cache, "PYTHONUTF8": "1"}

    def configure(self, **settings):
        self._settings.update(settings)
        (self.folder / "settings.json").write_text(json.dumps(self._settings))

    def switch(self, name, on=True):
        if on:
            (self.folder / name).touch()
        else:
            (self.folder / name).unlink()

    @property
    def runs(self):
        return [json.loads(line) for line in (self.folder / "runs").read_text().splitlines()]

    async def announced(self):
        """The address that cloudflared or tailscale last printed, whether or not it answers."""
        file = self.folder / "announced"
        return await until(lambda: file.exists() and file.read_text())

    def kill(self):
        os.kill(self.runs[-1]["pid"], signal.SIGKILL)

    def all_ended(self):
        return not any(is_running(run["pid"]) for run in self.runs)


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


async def public_url(server, number=1):
    """The first, second... public address that the server's console gives."""

    def printed():
        return re.findall(r"^.*Friends .* play at (\S+)\n", server.output, re.MULTILINE)

    await until(lambda: len(printed()) >= number)
    return printed()[number - 1]
