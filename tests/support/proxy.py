"""A TCP proxy on loopback that can misbehave as networks do."""

import asyncio
import contextlib


class Link:
    """One connection through the proxy. Bytes in a lost direction vanish without a sign."""

    def __init__(self, writers):
        self.writers = writers
        self.lost = set()
        self.swallowed = 0

    def cut(self):
        for writer in self.writers:
            writer.transport.abort()


class Proxy:
    def __init__(self, target_port):
        self.target_port = target_port
        self.links = set()
        self.refusing = False

    async def start(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    def cut(self):
        """Resets every open connection."""
        for link in list(self.links):
            link.cut()

    def lose(self, *directions):
        """Open connections silently stop carrying "up" (to the target), "down", or both."""
        for link in self.links:
            link.lost.update(directions or ("up", "down"))

    @property
    def swallowed(self):
        return sum(link.swallowed for link in self.links)

    async def close(self):
        self._server.close()
        self.cut()

    async def _serve(self, client_reader, client_writer):
        try:
            if self.refusing:
                raise ConnectionRefusedError
            reader, writer = await asyncio.open_connection("127.0.0.1", self.target_port)
        except OSError:
            client_writer.transport.abort()
            return
        link = Link([client_writer, writer])
        self.links.add(link)
        await asyncio.gather(
            self._carry(link, "up", client_reader, writer),
            self._carry(link, "down", reader, client_writer),
        )
        link.cut()
        self.links.discard(link)

    async def _carry(self, link, direction, reader, writer):
        with contextlib.suppress(OSError):
            while data := await reader.read(65536):
                if direction in link.lost:
                    link.swallowed += len(data)
                else:
                    writer.write(await self._intercept(link, direction, data))
                    await writer.drain()
        if direction not in link.lost:
            writer.close()

    async def _intercept(self, link, direction, data):
        """Gives the bytes to pass on. A subclass may note, change or hold them."""
        return data
