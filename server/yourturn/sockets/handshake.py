"""The opening handshake (RFC 6455, section 4.2), as the `yourturn` command takes it.

uvicorn parses the request, writes it out anew and gives it to a protocol class for websockets.
On the way it loses the HTTP version and any bytes behind the request, so both are dealt with here.
"""

import base64
import socket
import sys
from asyncio import Protocol, Transport
from http import HTTPStatus
from typing import NamedTuple, Self, TypeAlias, cast

from httptools import HttpParserUpgrade
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from yourturn.failures import error_for
from yourturn_engine.errors import refuse

Headers: TypeAlias = list[tuple[bytes, bytes]]

KEY_BYTES = 16
# Whatever the kernel holds is parsed in one go, so this bounds what a flood can occupy.
RECEIVE_BUFFER_BYTES = 32 * 1024


class Handshake(NamedTuple):
    """A request that `UpgradingHttpProtocol` has let through."""

    target: bytes
    headers: Headers

    @classmethod
    def parse(cls, request: bytes) -> Self:
        first_line, *lines = request.rstrip(b"\r\n").split(b"\r\n")
        fields = (line.partition(b":") for line in lines)
        headers = [(name.lower(), value.strip()) for name, _, value in fields]
        return cls(first_line.split(b" ")[1], headers)

    def essentials(self) -> bytes:
        """The request with only what picows needs.

        It refuses more than it should: long cookies, or the "Connection: keep-alive, Upgrade"
        that most releases of Firefox send.
        """
        return (
            b"GET / HTTP/1.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
            b"Sec-WebSocket-Key: %b\r\nSec-WebSocket-Version: 13\r\n\r\n"
        ) % dict(self.headers).get(b"sec-websocket-key", b"")


class Fault(NamedTuple):
    status: HTTPStatus
    problem: str
    headers: str = "connection: close\r\n"

    def response(self) -> bytes:
        error = error_for(refuse("invalid", problem=self.problem))
        body = error.model_dump_json(exclude={"type", "ref"}).encode()
        head = (
            f"HTTP/1.1 {self.status.value} {self.status.phrase}\r\n{self.headers}"
            f"content-type: application/json\r\ncontent-length: {len(body)}\r\n\r\n"
        )
        return head.encode() + body


class UpgradingHttpProtocol(HttpToolsProtocol):
    """uvicorn's protocol class for HTTP, made exact about upgrades to a websocket."""

    _last_read = b""

    def data_received(self, data: bytes) -> None:
        self._last_read = data
        super().data_received(data)
        self._last_read = b""

    def handle_websocket_upgrade(self) -> None:
        method = self.scope["method"]
        if fault := find_fault(method, self.parser.get_http_version(), self.url, self.headers):
            response = fault.response()
            if method == "HEAD":
                response = response[: response.index(b"\r\n\r\n") + 4]
            self.transport.write(response)
            self.transport.close()
            return
        # uvicorn calls this while handling the parser's signal, which says where the request ends.
        signal = sys.exception()
        early = self._last_read[signal.args[0] :] if isinstance(signal, HttpParserUpgrade) else b""
        super().handle_websocket_upgrade()
        # The two refer to each other, and would stay in memory until the collector next runs.
        del self.parser
        if early:
            cast(Protocol, self.transport.get_protocol()).data_received(early)


def find_fault(method: str, http_version: str, target: bytes, headers: Headers) -> Fault | None:
    def values(wanted: bytes) -> list[bytes]:
        return [value.strip() for name, value in headers if name == wanted]

    if method != "GET":
        allow = "allow: GET\r\nconnection: close\r\n"
        return Fault(HTTPStatus.METHOD_NOT_ALLOWED, "a websocket opens with GET", allow)
    if http_version != "1.1":
        return Fault(HTTPStatus.BAD_REQUEST, "a websocket opens over HTTP/1.1")
    if not target.isascii():
        return Fault(HTTPStatus.BAD_REQUEST, "the address must be percent-encoded")
    if len(values(b"host")) != 1:
        return Fault(HTTPStatus.BAD_REQUEST, "there must be one Host header")
    if values(b"sec-websocket-version") != [b"13"]:
        offer = "sec-websocket-version: 13\r\nupgrade: websocket\r\nconnection: upgrade, close\r\n"
        return Fault(HTTPStatus.UPGRADE_REQUIRED, "Sec-WebSocket-Version must be 13", offer)
    keys = values(b"sec-websocket-key")
    if len(keys) != 1 or not _is_key(keys[0]):
        return Fault(HTTPStatus.BAD_REQUEST, "Sec-WebSocket-Key must be 16 bytes in base64")
    if values(b"transfer-encoding") or values(b"content-length") not in ([], [b"0"]):
        return Fault(HTTPStatus.BAD_REQUEST, "a websocket opens with no body")
    return None


def _is_key(text: bytes) -> bool:
    try:
        return len(base64.b64decode(text, validate=True)) == KEY_BYTES
    except ValueError:
        return False


def shrink_receive_buffer(transport: Transport) -> None:
    raw = transport.get_extra_info("socket")
    raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, RECEIVE_BUFFER_BYTES)
