"""Asks the system for a port to listen on, a loop that keeps it open, and enough open files."""

import asyncio
import contextlib
import errno
import os
import socket
import sys
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import uvicorn

T = TypeVar("T")

WANTED_OPEN_FILES = 65_536
ACCEPT_RETRY_SECONDS = 0.01


class CannotListen(Exception):
    pass


def listen(host: str | None, port: int) -> list[socket.socket]:
    try:
        if host is not None:
            family = socket.AF_INET6 if ":" in host else socket.AF_INET
            return [socket.create_server((host, port), family=family)]
        listeners = [socket.create_server(("", port))]
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CannotListen(f"Port {port} is already in use. Try another with --port.") from None
        # A name that does not resolve has a negative number.
        if not error.errno or error.errno < 0 or error.errno == errno.EADDRNOTAVAIL:
            raise CannotListen(
                f"Cannot listen on {host!r}: --host takes an address of this computer, with no "
                "port. The address for invitations goes in --public-url"
            ) from None
        cause = os.strerror(error.errno)
        raise CannotListen(f"Cannot listen on {host or '*'}:{port}: {cause}") from None
    # Many machines have no IPv6.
    with contextlib.suppress(OSError):
        port = listeners[0].getsockname()[1]
        listeners.append(socket.create_server(("", port), family=socket.AF_INET6))
    return listeners


def loop_factory(config: uvicorn.Config) -> Callable[[], asyncio.AbstractEventLoop] | None:
    if sys.platform == "win32":

        class Proactor(asyncio.IocpProactor):
            def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
                return asyncio.ensure_future(accept_past_errors(super().accept, listener))

        return lambda: asyncio.ProactorEventLoop(Proactor())
    return config.get_loop_factory()


async def accept_past_errors(
    accept: Callable[[socket.socket], Awaitable[T]], listener: socket.socket
) -> T:
    """Windows' loop closes a listener for good at its first error (CPython issue 93821).

    A phone that drops off the Wi-Fi while it connects is enough to cause one.
    """
    while True:
        try:
            return await accept(listener)
        except OSError:
            if listener.fileno() == -1:
                raise
            await asyncio.sleep(ACCEPT_RETRY_SECONDS)


def raise_open_files_limit() -> None:
    if sys.platform == "win32":
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    # macOS reports no hard limit, yet older ones refuse more than 10,240.
    for wanted in (WANTED_OPEN_FILES, 10_240):
        allowed = wanted if hard == resource.RLIM_INFINITY else min(hard, wanted)
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, allowed), hard))
            return
