"""`yourturn` alone: binds the port, opens the store, says where to go, and serves until stopped."""

import asyncio
import contextlib
import gc
import logging
import signal
import sys
from functools import partial
from importlib.metadata import version
from typing import Annotated, Any, cast

import typer
import uvicorn

from yourturn.cli.banner import print_banner
from yourturn.cli.console import fail
from yourturn.cli.listening import CannotListen, listen, loop_factory, raise_open_files_limit
from yourturn.cli.sharing import sharing
from yourturn.limits import Limits
from yourturn.platforms import with_platform_defaults
from yourturn.settings import (
    HIGHEST_PORT,
    SLOWEST_BOT_PACE,
    USUAL_PORT,
    BadSetting,
    Settings,
    warn_of_misspelt_variables,
)
from yourturn.sockets.protocols import websocket_options
from yourturn.stores import STORE_FORMS
from yourturn.stores.base import StoreError
from yourturn.web.app import create_app
from yourturn.web.bounded_http import BoundedHttpProtocol
from yourturn.web.pacing import Pacer
from yourturn.web.services import Services

logger = logging.getLogger(__name__)

FEW_SOCKETS = 1000


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"yourturn {version('yourturn')}")
        raise typer.Exit


def _flag(name: str, text: str, **more: Any) -> Any:
    """It has no default and reads no variable: `Settings` does both."""
    return typer.Option(f"--{name}", help=text, **more)


def run_server(
    context: typer.Context,
    host: Annotated[str | None, _flag("host", "Where to listen. Default: everywhere.")] = None,
    port: Annotated[
        int | None,
        _flag(
            "port",
            f"The port to listen on. Default: PORT, or {USUAL_PORT}.",
            min=0,
            max=HIGHEST_PORT,
        ),
    ] = None,
    store: Annotated[
        str | None, _flag("store", f"{STORE_FORMS}. Default: a SQLite file in your data folder.")
    ] = None,
    public_url: Annotated[
        str | None, _flag("public-url", "The address for invitations, sub-path included.")
    ] = None,
    no_rate_limits: Annotated[
        bool | None, _flag("no-rate-limits", "For benchmarks: no limits on rates or counts.")
    ] = None,
    trusted_proxies: Annotated[
        str | None,
        _flag(
            "trusted-proxies",
            "Addresses or networks whose X-Forwarded headers count. Default: this computer.",
        ),
    ] = None,
    bot_pace: Annotated[
        float | None,
        _flag(
            "bot-pace",
            "Scales the pauses of bots: 0.5 is twice as fast.",
            min=0,
            max=SLOWEST_BOT_PACE,
        ),
    ] = None,
    push_services: Annotated[
        str | None,
        _flag("push-services", "Send notifications only to these, in place of the browsers' own."),
    ] = None,
    share: Annotated[
        bool | None, _flag("share", "Open a tunnel, so that friends anywhere can play.")
    ] = None,
    share_via: Annotated[
        str | None,
        _flag(
            "share-via",
            "Share with this program: cloudflared, ssh, or tailscale for an address that lasts.",
        ),
    ] = None,
    room_password: Annotated[
        str | None, _flag("room-password", "Needed to make a room. Guests need only its link.")
    ] = None,
    chat: Annotated[
        str | None,
        _flag("chat", "The most that any room may allow: text (the default), reactions or off."),
    ] = None,
    keep_days: Annotated[
        str | None,
        _flag(
            "keep-days",
            "Days that an unused room is kept. Default: 30, or 366 once it has finished a round.",
            metavar="N",
        ),
    ] = None,
    allow_origin: Annotated[
        list[str] | None,
        _flag(
            "allow-origin",
            "Let pages on this site use the API. Repeatable; * is any site. Default: none.",
            metavar="ORIGIN",
        ),
    ] = None,
    public_metrics: Annotated[
        bool | None, _flag("public-metrics", "Answer /metrics through a proxy or a tunnel too.")
    ] = None,
    in_container: Annotated[
        bool | None, _flag("in-container", "Keep this machine's own address out of invitations.")
    ] = None,
    show_version: Annotated[
        bool,
        typer.Option("--version", help="Show the version.", is_eager=True, callback=_print_version),
    ] = False,
) -> None:
    """Board games with friends, by link. With no command, this runs the server.

    Each setting is also a variable: --public-url is YOURTURN_PUBLIC_URL.
    """
    flags = {name: context.params.get(name) for name in Settings.model_fields}
    given: dict[str, Any] = {
        name: typed for name, typed in flags.items() if typed not in (None, ())
    }
    if command := context.invoked_subcommand:
        if stray := [f"--{name.replace('_', '-')}" for name in given if name != "store"]:
            fail(f"{stray[0]} is for the server. Put the flags of `{command}` after it.")
        return
    try:
        serve(with_platform_defaults(Settings(**given)))
    except (BadSetting, CannotListen, StoreError) as error:
        fail(error)


def serve(settings: Settings) -> None:
    """Raises `CannotListen` or `StoreError`, with the cause, if the node cannot start."""
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    warn_of_misspelt_variables()
    raise_open_files_limit()
    listeners = listen(settings.host, settings.port)
    settings = settings.but(port=listeners[0].getsockname()[1])
    services = Services.from_settings(settings)
    app = create_app(services)
    protocol = partial(BoundedHttpProtocol, services.limits, Pacer())
    config = uvicorn.Config(
        app,
        http=cast(type[BoundedHttpProtocol], protocol),
        **websocket_options(),
        lifespan="off",
        # The app reads them itself.
        proxy_headers=False,
        timeout_graceful_shutdown=2,
        server_header=False,
        # uvicorn's own lines would put room codes and query strings in the log.
        log_config=None,
        log_level=logging.ERROR,
        access_log=False,
    )
    server = uvicorn.Server(config)
    _stop_cleanly_on_signals(server)

    async def run() -> None:
        async with services.hub.running():
            _warn_of_few_files(services.limits)
            _collect_garbage_seldom()
            # While a thread is busy, each system call of a move waits this long for the GIL.
            sys.setswitchinterval(0.0005)
            if settings.share:
                async with sharing(services) as for_tunnel:
                    await server.serve([*listeners, *for_tunnel])
            else:
                print_banner(settings)
                await server.serve(listeners)

    runner = asyncio.Runner(loop_factory=loop_factory(config))
    with contextlib.suppress(KeyboardInterrupt), runner:
        runner.run(run())


def _stop_cleanly_on_signals(server: uvicorn.Server) -> None:
    # uvicorn raises the signal again once it has stopped, before the store would be closed.
    signal.signal(signal.SIGTERM, server.handle_exit)
    # Closing the terminal sends SIGHUP. Under `nohup` it is ignored, and must stay so.
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
        signal.signal(signal.SIGHUP, server.handle_exit)


def _warn_of_few_files(limits: Limits) -> None:
    if limits.max_sockets < FEW_SOCKETS:
        logger.warning(
            "The system's limit on open files leaves room for only %d players at once. "
            "Raise it with ulimit -n, or with LimitNOFILE in a service file.",
            limits.max_sockets,
        )


def _collect_garbage_seldom() -> None:
    """A move leaves no cycles behind, so at Python's usual pace the collector only stalls play."""
    gc.freeze()
    gc.set_threshold(50_000, 20, 10)
