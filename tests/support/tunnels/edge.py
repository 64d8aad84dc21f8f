"""The public side of a stand-in tunnel or platform: an HTTP and websocket proxy on loopback.

Its port is its address, so each new edge is a new origin. A visitor is whichever loopback address
they connect from.
"""

import asyncio
import contextlib


def as_cloudflare(headers, visitor):
    kept = [header for header in headers if header[0] != "cf-connecting-ip"]
    return [*kept, ("cf-connecting-ip", visitor), ("x-forwarded-for", visitor)]


def as_tailscale(headers, visitor):
    kept = [header for header in headers if not header[0].startswith("x-forwarded-")]
    return [*kept, ("x-forwarded-for", visitor), ("x-forwarded-proto", "https")]


def as_fly(headers, visitor):
    return _edge(headers, {"fly-client-ip": visitor}, f"{visitor}, 198.51.100.80")


def as_render(headers, visitor):
    named = dict.fromkeys(("cf-connecting-ip", "true-client-ip"), visitor)
    return _edge(headers, named, f"{visitor}, 198.51.100.28, 10.19.6.53")


def as_railway(headers, visitor):
    return _edge(headers, {"x-real-ip": visitor}, f"{visitor}, 100.64.0.2")


def as_heroku(headers, visitor):
    return _edge(headers, {}, visitor)


def _edge(headers, overwritten, hops):
    """It adds its hops after whatever the visitor sent."""
    sent = dict(headers)
    chain = ", ".join(filter(None, [sent.get("x-forwarded-for"), hops]))
    own = {**overwritten, "x-forwarded-for": chain, "x-forwarded-proto": "https"}
    return list((sent | own).items())


def as_documented_relay(headers, visitor):
    return [*headers, ("x_forwarded_for", visitor)]


def as_plain_relay(headers, visitor):
    return headers


class Edge:
    def __init__(self, target_port, rewrite, is_up=lambda: True, first_request_only=False):
        self._target_port = target_port
        self._rewrite = rewrite
        self._is_up = is_up
        self._first_request_only = first_request_only

    async def start(self, port=0, tls=None, source="127.0.0.1"):
        """`source` is the address from which it connects to the server."""
        self._source = source
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", port, ssl=tls)
        self.url = (
            f"{'https' if tls else 'http'}://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        )
        return self

    def stop_accepting(self):
        self._server.close()

    async def _serve(self, visitor_reader, visitor_writer):
        with contextlib.suppress(OSError, EOFError), contextlib.closing(visitor_writer):
            if not self._is_up():
                await visitor_reader.readuntil(b"\r\n\r\n")
                visitor_writer.write(b"HTTP/1.1 530 \r\nconnection: close\r\n\r\n")
                return
            reader, writer = await asyncio.open_connection(
                "127.0.0.1", self._target_port, local_addr=(self._source, 0)
            )
            answers = asyncio.create_task(copy(reader, visitor_writer))
            with contextlib.closing(writer):
                visitor = visitor_writer.get_extra_info("peername")[0]
                await self._carry_requests(visitor_reader, writer, visitor)
                await answers

    async def _carry_requests(self, reader, writer, visitor):
        while True:
            head = (await reader.readuntil(b"\r\n\r\n")).decode("latin-1")
            first_line, *lines = head.strip().split("\r\n")
            fields = (line.partition(":") for line in lines)
            headers = [(name.lower(), value.strip()) for name, _, value in fields]
            lines = [f"{name}: {value}" for name, value in self._rewrite(headers, visitor)]
            writer.write("\r\n".join([first_line, *lines, "", ""]).encode("latin-1"))
            if "upgrade" in dict(headers) or self._first_request_only:
                await copy(reader, writer)
                return
            writer.write(await reader.readexactly(int(dict(headers).get("content-length", 0))))


async def copy(reader, writer):
    with contextlib.suppress(OSError), contextlib.closing(writer):
        while data := await reader.read(65536):
            writer.write(data)
            await writer.drain()
