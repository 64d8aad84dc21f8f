"""Keeps a tunnel open: tries each program in turn, watches its address, and starts again."""

import asyncio
import logging
import shutil
import tempfile
import time
from collections.abc import Callable, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import NoReturn, Protocol

from yourturn.share.download import NotFetched, cached_cloudflared
from yourturn.share.probe import NoAnswer, probe
from yourturn.share.program import Output, running
from yourturn.share.providers import CLOUDFLARED, Provider
from yourturn.share.tunnel import Tunnel

logger = logging.getLogger(__name__)

FIRST_RETRY_SECONDS = 1.0
LAST_RETRY_SECONDS = 60.0
NO_ADDRESS_SECONDS = 30.0
CHECK_SECONDS = 15.0
RECHECK_SECONDS = 1.0
# How long an address may go without answering before the host is told, and before it is given up.
# The programs mend short breaks by themselves, whereas starting again costs everyone the address.
WARN_SECONDS = 30.0
GIVE_UP_SECONDS = 90.0
# A quick tunnel's name enters DNS some seconds after it is printed. If it is looked up sooner, the
# host's router remembers for half an hour that there is no such name.
QUICK_TUNNEL_DNS_SECONDS = 10.0


class Reporter(Protocol):
    def downloading(self, folder: Path) -> None: ...

    def opened(self, url: str, provider: Provider) -> None: ...

    def falling_back(self, cause: str, provider: Provider) -> None: ...

    def failed(self, cause: str, advice: str) -> None: ...

    def needs_consent(self, link: str, provider: Provider) -> None: ...


class Ended(Exception):
    """A program's run is over. The message says why."""


class NotInstalled(Ended):
    pass


class Supervisor:
    def __init__(
        self,
        tunnel: Tunnel,
        providers: Sequence[Provider],
        reporter: Reporter,
        on_change: Callable[[], None],
    ) -> None:
        """`on_change` is called whenever `tunnel.url` has changed."""
        self._tunnel = tunnel
        self._providers = providers
        self._provider = providers[0]
        self._reporter = reporter
        self._on_change = on_change
        self._has_opened = False  # in this run
        self._open_since: float | None = None
        self._retry_seconds = FIRST_RETRY_SECONDS

    async def keep_open(self) -> NoReturn:
        """After a drop it starts from the first program again, whose address lasts longest."""
        while True:
            for provider, fallback in zip_longest(self._providers, self._providers[1:]):
                ended = await self._try(provider)
                if self._has_opened or fallback is None:
                    is_missing = isinstance(ended, NotInstalled)
                    self._fail(str(ended), provider.if_missing if is_missing else None)
                    break
                self._reporter.falling_back(str(ended), fallback)
            await asyncio.sleep(self._retry_seconds)
            self._retry_seconds = min(2 * self._retry_seconds, LAST_RETRY_SECONDS)

    async def _try(self, provider: Provider) -> Ended:
        self._provider, self._has_opened = provider, False
        self._tunnel.lifetime = provider.lifetime
        self._tunnel.visitor_header = provider.visitor_header
        try:
            await self._run(await self._find_program())
        except Ended as ended:
            return ended
        except OSError as error:
            return Ended(f"{provider.program} could not be run ({error.strerror})")
        except Exception:
            # Whatever goes wrong here, the games on this server must go on.
            logger.exception("Watching the tunnel failed")
            return Ended("the server could not watch it")

    async def _find_program(self) -> str:
        name = self._provider.program
        if path := shutil.which(name):
            return path
        if self._provider is not CLOUDFLARED:
            raise NotInstalled(f"{name} is not on PATH")
        try:
            return str(await cached_cloudflared(self._reporter.downloading))
        except NotFetched as error:
            raise NotInstalled(f"{name} could not be fetched ({error})") from None

    async def _run(self, path: str) -> NoReturn:
        assert self._tunnel.listener is not None
        with tempfile.TemporaryDirectory(prefix="yourturn-") as scratch:
            arguments = self._provider.arguments(self._tunnel.listener[1], Path(scratch))
            async with running([path, *arguments]) as output:
                url = None
                while True:
                    url = await self._follow(output, url)

    async def _follow(self, output: Output, url: str | None) -> str:
        """Watches one address, or waits for the first. Gives the next, or raises `Ended`."""
        reading = asyncio.create_task(self._read_next_address(output, url))
        watching = asyncio.create_task(self._watch(url) if url else self._wait_in_vain(output))
        try:
            await asyncio.wait([reading, watching], return_when=asyncio.FIRST_COMPLETED)
            return reading.result() if reading.done() else watching.result()
        finally:
            for task in (reading, watching):
                # Both may have ended at once, and an error that nobody takes would be logged.
                if not task.cancel():
                    task.exception()

    async def _read_next_address(self, output: Output, current: str | None) -> str:
        provider = self._provider
        while (line := await output.next_line()) is not None:
            if url := provider.address_in(line):
                output.note_success()
                if url != current:
                    return url
            elif provider.consent_link and (link := provider.consent_link.search(line)):
                self._reporter.needs_consent(link[0], provider)
        raise Ended(_quoting(f"{provider.program} ended", output))

    async def _wait_in_vain(self, output: Output) -> NoReturn:
        await asyncio.sleep(NO_ADDRESS_SECONDS)
        cause = _quoting(f"{self._provider.program} has given no address", output)
        if self._provider.consent_link:
            # The host may be away giving consent, for which the program waits.
            self._fail(cause)
            await asyncio.sleep(2 * NO_ADDRESS_SECONDS)
        raise Ended(cause)

    async def _watch(self, url: str) -> NoReturn:
        """Raises `Ended` when the address has been silent for too long."""
        if url.endswith(".trycloudflare.com/"):
            await asyncio.sleep(QUICK_TUNNEL_DNS_SECONDS)
        answered_at = time.monotonic()
        while True:
            try:
                self._tunnel.visitor_header = await probe(url, self._tunnel, self._provider)
            except NoAnswer as silence:
                # A visitor is proof too: this computer's own DNS or proxy may be what fails.
                if not self._tunnel.visited_since(url, answered_at):
                    silent_seconds = time.monotonic() - answered_at
                    cause = f"{url} does not answer from this computer ({silence})"
                    if silent_seconds >= GIVE_UP_SECONDS:
                        raise Ended(cause) from None
                    if silent_seconds >= WARN_SECONDS:
                        self._fail(cause)
                    await asyncio.sleep(RECHECK_SECONDS)
                    continue
            answered_at = time.monotonic()
            self._open(url)
            await asyncio.sleep(CHECK_SECONDS)

    def _open(self, url: str) -> None:
        self._has_opened = True
        self._open_since = self._open_since or time.monotonic()
        # A tunnel that drops as soon as it opens is failing too, and goes on backing off.
        if time.monotonic() - self._open_since >= LAST_RETRY_SECONDS:
            self._retry_seconds = FIRST_RETRY_SECONDS
        if url != self._tunnel.url:
            self._set_url(url)
            self._reporter.opened(url, self._provider)

    def _fail(self, cause: str, advice: str | None = None) -> None:
        self._open_since = None
        if self._tunnel.url is not None:
            self._set_url(None)
        self._reporter.failed(cause, advice or self._provider.if_failing)

    def _set_url(self, url: str | None) -> None:
        self._tunnel.url = url
        self._on_change()


def _quoting(what: str, output: Output) -> str:
    return f"{what} ({output.complaint})" if output.complaint else what
