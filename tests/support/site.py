"""The three programs of docker-compose.yml as plain processes, from the same two files."""

import asyncio
import os
import ssl
import subprocess
from pathlib import Path

import httpx

from tests.support.redis import RedisServer, program
from tests.support.waiting import free_port, until

DEPLOY = Path(__file__).parents[2] / "deploy"
# Its own certificate, loopback only, and nothing on port 80.
LOCAL_ONLY = "local_certs\ndefault_bind 127.0.0.1\nauto_https disable_redirects"


class Site:
    """Caddy ends TLS in front of two nodes on one Redis, under a sub-path."""

    def __init__(self, folder):
        self.port, self.health_port = free_port(), free_port()
        self.origin = f"https://play.test:{self.port}"
        self.url = f"{self.origin}/games/"
        self.redis = RedisServer(folder, config=[DEPLOY / "valkey.conf"])
        self._folder = folder
        self._caddy = None

    async def start(self, start_server):
        await self.redis.start()
        starts = [start_server("--public-url", self.url, store=self.redis.url) for _ in range(2)]
        self.nodes = await asyncio.gather(*starts)
        settings = {
            "SITE": self.origin,
            "NODES": " ".join(f"127.0.0.1:{node.port}" for node in self.nodes),
            "HEALTH_PORT": str(self.health_port),
            "CADDY_OPTIONS": LOCAL_ONLY,
            "PATH": os.environ["PATH"],
            "HOME": str(self._folder),
        }
        command = [program("caddy"), "run", "--config", DEPLOY / "Caddyfile"]
        with (self._folder / "caddy.log").open("ab") as log:
            self._caddy = subprocess.Popen(command, env=settings, stdout=log, stderr=log)
        await until(self._answers)
        return self

    async def get(self, path):
        async with httpx.AsyncClient(verify=False, trust_env=False, timeout=30) as http:
            return await http.get(
                f"https://127.0.0.1:{self.port}{path}",
                headers={"Host": f"play.test:{self.port}"},
                extensions={"sni_hostname": "play.test"},
            )

    async def _answers(self):
        assert self._caddy.poll() is None, (self._folder / "caddy.log").read_text()
        try:
            return (await self.get("/games/healthz")).is_success
        except (httpx.TransportError, ssl.SSLError):
            return False

    async def close(self):
        if self._caddy:
            self._caddy.kill()
            self._caddy.wait()
        await self.redis.close()
