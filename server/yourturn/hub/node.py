"""What all the rooms of one process share."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from yourturn.hub.move_batch import MoveBatch
from yourturn.hub.running_clock import RunningClock
from yourturn.stores.base import SharedStore, Store, StoreError
from yourturn_engine.games import GAMES
from yourturn_engine.messages import ChatMode
from yourturn_engine.model import Millis
from yourturn_engine.rooms.audience import Site


def wall_clock() -> Millis:
    return time.time_ns() // 1_000_000


def same_site(site: Site) -> Site:
    return site


@dataclass
class Node:
    store: Store
    bot_pace: float = 1.0
    now: Callable[[], Millis] = wall_clock
    tasks: set[asyncio.Future[Any]] = field(default_factory=set)
    chat_limit: ChatMode = "text"
    keep_days: int | None = None  # None leaves it to `filing.lifetime_of`
    push_services: tuple[str, ...] = ()  # none means the browsers' own
    # A game's title in a language, for notifications.
    title_in: Callable[[str, str], str] = lambda game, _language: GAMES[game].title
    # From the address that a visitor came by, the one that invitations carry just now.
    invitation_site: Callable[[Site], Site] = same_site
    # The address for a link that no visitor asked for, if this node knows one.
    site_url: Callable[[], str | None] = lambda: None

    def __post_init__(self) -> None:
        self.shared = self.store if isinstance(self.store, SharedStore) else None
        self.moves = MoveBatch(self.store)
        self.running_clock: RunningClock | None = None
        # Both on the steady clock.
        self.started_at: Millis = 0
        self.failed_at: Millis | None = None  # when the store last failed for any room

    async def start_running_clock(self) -> RunningClock:
        clock = RunningClock(self.store)
        await clock.start(self.now())
        self.running_clock = clock
        return clock

    def running_time(self) -> Millis:
        return self.running_clock.now() if self.running_clock else self.now()

    def confirm_running_time(self) -> None:
        """Other nodes may have run on, and would find a turn that began now already part gone."""
        if self.running_clock and self.running_clock.has_stopped:
            raise StoreError("This node has been out of touch with the store, and is catching up")

    def date(self) -> str:
        moment = datetime.fromtimestamp(self.now() / 1000, UTC)
        return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")

    def spawn(self, work: Awaitable[Any]) -> asyncio.Future[Any]:
        task = asyncio.ensure_future(work)
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)
        return task
