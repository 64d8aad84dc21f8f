"""Runs the `--share` tunnel beside the server."""

import asyncio
import logging
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from yourturn.cli.banner import TunnelBanner
from yourturn.cli.listening import listen
from yourturn.share.providers import providers_for
from yourturn.share.supervisor import Supervisor
from yourturn.web.services import Services


@asynccontextmanager
async def sharing(services: Services) -> AsyncIterator[list[socket.socket]]:
    """Gives the listeners that the tunnel leads to, which the server must serve too."""
    settings, tunnel = services.settings, services.tunnel
    assert tunnel is not None
    (listener,) = listen("127.0.0.1", 0)
    tunnel.listener = listener.getsockname()
    providers = providers_for(settings.share_via)
    banner = TunnelBanner(settings)
    banner.starting(providers[0])
    # It would log each check of the address.
    logging.getLogger("httpx").setLevel(logging.WARNING)
    supervisor = Supervisor(tunnel, providers, banner, services.hub.resend_rooms)
    async with asyncio.TaskGroup() as tasks:
        keeping_open = tasks.create_task(supervisor.keep_open())
        yield [listener]
        keeping_open.cancel()
