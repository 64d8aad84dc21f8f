import asyncio
import inspect
import socket
from random import SystemRandom

PATIENCE = 30


async def until(condition, seconds=PATIENCE):
    """Polls until `condition`, plain or async, gives something true, and returns that."""
    async with asyncio.timeout(seconds):
        while True:
            result = condition()
            if inspect.isawaitable(result):
                result = await result
            if result:
                return result
            await asyncio.sleep(0.02)


def free_port():
    """A port below the range that the system hands out, so it stays free across a restart."""
    while True:
        port = SystemRandom().randrange(12_000, 22_000)
        with socket.socket() as probe:
            try:
                probe.bind(("127.0.0.1", port))
            except OSError:
                continue
            return port
