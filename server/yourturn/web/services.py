"""The collaborators that one app is built round."""

import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Self

from starlette.requests import HTTPConnection

from yourturn.hub import Hub
from yourturn.hub.live_room import LiveRoom
from yourturn.hub.node import Node
from yourturn.identifiers import read_code
from yourturn.limits import GUESSES, REQUESTS, RESERVE, Limits, address_of
from yourturn.settings import Settings
from yourturn.share.tunnel import Tunnel
from yourturn.stores import store_at
from yourturn.web.addresses import own_site, site_for
from yourturn.web.game_files import title_in
from yourturn.web.pacing import JobQueue, Pacer
from yourturn_engine.errors import Refusal, refuse
from yourturn_engine.rooms.lobby import Site
from yourturn_engine.rooms.member import Key

# With all the spaces and dashes that a person might add. Reading a code is slow for its length.
LONGEST_TYPED_CODE = 200


@dataclass(frozen=True)
class Services:
    settings: Settings
    hub: Hub
    limits: Limits
    pacer: Pacer = field(default_factory=Pacer)
    # Apart, so that a leaderboard or a QR code never waits for somebody's long replay.
    round_jobs: JobQueue = field(default_factory=lambda: JobQueue(at_once=2))
    history_jobs: JobQueue = field(default_factory=lambda: JobQueue(at_once=4))
    qr_jobs: JobQueue = field(default_factory=lambda: JobQueue(at_once=1))
    # Fewer than the workers, so that some are always left for the bots that are playing.
    hint_jobs: JobQueue = field(default_factory=lambda: JobQueue(at_once=2))
    tunnel: Tunnel | None = None

    @classmethod
    def from_settings(cls, settings: Settings) -> Self:
        """The store is not opened yet."""
        store = store_at(settings.store)
        node = Node(
            store,
            settings.bot_pace,
            chat_limit=settings.chat,
            keep_days=settings.keep_days,
            push_services=settings.push_services,
            title_in=title_in,
        )
        hub = Hub(node)
        if settings.public_url or not settings.embedded:
            node.site_url = lambda: node.invitation_site(own_site(settings)).url
        limits = Limits(settings.rate_limits, settings.trusted_proxies, _open_files_limit())
        tunnel = Tunnel() if settings.share else None
        if tunnel:
            hub.node.invitation_site = tunnel.site_for
        return cls(settings, hub, limits, tunnel=tunnel)

    def site_of(self, request: HTTPConnection) -> Site:
        """Without regard to a tunnel, whose address may change while a socket is open."""
        return site_for(self.settings, request)

    def invitation_site(self, request: HTTPConnection) -> Site:
        return self.hub.node.invitation_site(self.site_of(request))

    @asynccontextmanager
    async def visit(
        self, request: HTTPConnection, code: str, key: Key | None = None, cost: int = 1
    ) -> AsyncIterator[LiveRoom]:
        """A freshly read room, for one HTTP request.

        Past its address's limits, a request gets in only with a `key` that the room knows.
        """
        address = address_of(request)
        objection = self._objection_to(address, cost)
        if objection:
            if key is None:
                raise objection
            self.limits.spend(RESERVE, address, cost)
        try:
            if len(code) > LONGEST_TYPED_CODE:
                raise refuse("room_not_found")
            with self.hub.using(read_code(code)) as live:
                room = await live.read()
                if objection and key and not room.knows(key):
                    raise objection
                yield live
        except Refusal as refusal:
            if refusal.code == "room_not_found":
                if objection:
                    raise objection from None
                self.limits.spend(GUESSES, address)
            raise

    def _objection_to(self, address: str, cost: int) -> Refusal | None:
        try:
            # A right guess is refused too, or the limit would hide nothing.
            self.limits.check(GUESSES, address)
            self.limits.spend(REQUESTS, address, cost)
        except Refusal as refusal:
            return refusal
        return None


def services_of(request: HTTPConnection) -> Services:
    services: Services = request.app.state.services
    return services


def _open_files_limit() -> int | None:
    if sys.platform == "win32":
        return None
    import resource

    soft, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return None if soft == resource.RLIM_INFINITY else soft
