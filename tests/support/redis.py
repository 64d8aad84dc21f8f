"""Real Redis or Valkey processes on loopback."""

import asyncio
import shutil
import subprocess

from redis.asyncio import Redis
from redis.exceptions import RedisError

from tests.support.waiting import free_port, until

DURABLE = ("--appendonly", "yes", "--appendfsync", "always", "--save", "")
SLOTS = 16384


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, f"The tests need {' or '.join(names)} on PATH"
    return found


class RedisServer:
    def __init__(self, folder, *flags, password=None, config=DURABLE):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        self.client = Redis(
            host="127.0.0.1", port=self.port, password=password, protocol=2, retry=None
        )
        self.folder = folder / f"redis-{self.port}"
        self.folder.mkdir()
        self._command = [
            program("redis-server", "valkey-server"),
            *config,
            *("--bind", "127.0.0.1", "--port", str(self.port), "--dir", self.folder),
            *("--requirepass", password or "", *flags),
        ]

    async def start(self):
        with (self.folder / "log").open("ab") as log:
            self.process = subprocess.Popen(self._command, stdout=log, stderr=log)
        await until(self._answers)
        return self

    async def _answers(self):
        assert self.process.poll() is None, (self.folder / "log").read_text()
        try:
            return await self.client.ping()
        except RedisError:
            return False

    def kill(self):
        self.process.kill()
        self.process.wait()

    async def close(self):
        self.kill()
        await self.client.aclose()

    def stored_bytes(self):
        """Everything that it was ever told to keep."""
        return b"".join(file.read_bytes() for file in self.folder.glob("appendonlydir/*"))


class RedisCluster:
    def __init__(self, folder):
        self._buses = [str(free_port()) for _ in range(3)]
        self.shards = [
            RedisServer(folder, "--cluster-enabled", "yes", "--cluster-port", bus)
            for bus in self._buses
        ]
        self.url = f"redis+cluster://127.0.0.1:{self.shards[0].port}"

    async def start(self):
        await asyncio.gather(*(shard.start() for shard in self.shards))
        for index, shard in enumerate(self.shards):
            slots = (SLOTS * index // 3, SLOTS * (index + 1) // 3 - 1)
            await shard.client.execute_command("CLUSTER", "SET-CONFIG-EPOCH", index + 1)
            await shard.client.execute_command("CLUSTER", "ADDSLOTSRANGE", *slots)
            for other, bus in zip(self.shards[:index], self._buses, strict=False):
                await shard.client.execute_command("CLUSTER", "MEET", "127.0.0.1", other.port, bus)
        await until(self._formed)
        return self

    async def _formed(self):
        reports = [await shard.client.execute_command("CLUSTER", "INFO") for shard in self.shards]
        return all(b"cluster_state:ok" in report for report in reports)

    async def close(self):
        for shard in self.shards:
            await shard.close()
