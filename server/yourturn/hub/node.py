"""What all the rooms of one process share."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from yourturn.hub.bot_pool import BotPool
from yourturn.hub.running_clock import RunningClock, steady_clock
from yourturn.identifiers import new_secret
from yourturn.stores.base import Store
from yourturn_engine.games import GAMES
from yourturn_engine.messages import ChatMode
from yourturn_engine.model import Millis, RunningTime, WallTime
from yourturn_engine.rooms.context import Context, Presence
from yourturn_engine.rooms.lobby import Site


def wall_clock() -> WallTime:
    return WallTime(time.time_ns() // 1_000_000)


def same_site(site: Site) -> Site:
    return site


@dataclass
class Node:
    store: Store
    bot_pace: float = 1.0
    now: Callable[[], WallTime] = wall_clock
    # In order of starting, so that a node always stops in the same way.
    tasks: dict[asyncio.Future[Any], None] = field(default_factory=dict)
    chat_limit: ChatMode = "text"
    keep_days: int | None = None  # None leaves it to `writes`
    push_services: tuple[str, ...] = ()  # none means the browsers' own
    # A game's title in a language, for notifications.
    title_in: Callable[[str, str], str] = lambda game, _language: GAMES[game].title
    # From the address that a visitor came by, the one that invitations carry just now.
    invitation_site: Callable[[Site], Site] = same_site
    # The address for a link that no visitor asked for, if this node knows one.
    site_url: Callable[[], str | None] = lambda: None

    def __post_init__(self) -> None:
        self.cluster = self.store.cluster
        self.bot_pool = BotPool()
        self.running_clock = RunningClock(self.store)
        # Both on the steady clock.
        self.started_at: Millis = 0
        self.failed_at: Millis | None = None  # when the store last failed for any room

    def running_time(self) -> RunningTime:
        return self.running_clock.at(steady_clock())

    def context(self) -> Context:
        """For a room that nobody can be in."""
        now, running = self.now(), self.running_time()
        return Context(now, running, Presence(), new_secret, self.date, self.chat_limit)

    def date(self) -> str:
        moment = datetime.fromtimestamp(self.now() / 1000, UTC)
        return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")

    def spawn(self, work: Awaitable[Any]) -> asyncio.Future[Any]:
        task = asyncio.ensure_future(work)
        self.tasks[task] = None
        task.add_done_callback(self.tasks.pop)
        return task
