"""A real server process on loopback."""

import os
import sys

import httpx

from tests.support import forking
from tests.support.waiting import free_port, until

# Test servers may send notifications only here, unless a test names its own stand-in.
NO_PUSH_SERVICE = "http://127.0.0.1:1"
DEFAULT_STORE = object()
YOURTURN = (sys.executable, "-m", "yourturn")


def yourturn_with(setting):
    """The command, with a constant changed so that a test need not wait or crowd to reach it."""
    program = f"from yourturn import cli, limits; {setting}; cli.main()"
    return [sys.executable, "-c", program]


class Server:
    def __init__(self, folder, *flags, store=None, command=YOURTURN, **popen):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.database = folder / "rooms.sqlite3"
        self.http = httpx.AsyncClient(base_url=self.url, timeout=30, trust_env=False, verify=False)
        self.process = None
        self._log = folder / f"server-{self.port}.log"
        # As a variable, since d35ed4e is started this way too and has no such flag.
        variables = {"YOURTURN_PUSH_SERVICES": NO_PUSH_SERVICE, **(popen.get("env") or os.environ)}
        self._popen = {**popen, "env": variables}
        self._command = [
            *command,
            *("--host", "127.0.0.1", "--port", str(self.port)),
            *(() if store is DEFAULT_STORE else ("--store", store or f"sqlite:///{self.database}")),
            *flags,
        ]

    @property
    def output(self):
        return self._log.read_text(encoding="utf-8")

    async def start(self):
        self.process = forking.start(self._command, self._log, **self._popen)
        await until(self._answers, seconds=60)
        return self

    async def _answers(self):
        assert self.process.poll() is None, f"The server stopped:\n{self.output}"
        try:
            return (await self.http.get("/api/games")).is_success
        except httpx.TransportError:
            return False

    def kill(self):
        """kill -9."""
        self.process.kill()
        self.process.wait()

    async def restart(self):
        self.kill()
        await self.start()

    async def close(self):
        if self.process:
            self.kill()
        await self.http.aclose()

    async def make_room(self, game="snakes", name="Ana", **more):
        response = await self.http.post("/api/rooms", json={"game": game, "name": name, **more})
        assert response.status_code == 201, response.text
        return response.json()

    async def join(self, code, name="Ben"):
        response = await self.http.post(f"/api/rooms/{code}/seats", json={"name": name})
        assert response.status_code == 201, response.text
        return response.json()

    async def record(self, code, number=1):
        response = await self.http.get(f"/api/rooms/{code}/rounds/{number}")
        assert response.status_code == 200, response.text
        return response.json()

    async def metric(self, name):
        lines = (await self.http.get("/metrics")).text.splitlines()
        return sum(float(line.split()[-1]) for line in lines if line.startswith(f"{name} "))
