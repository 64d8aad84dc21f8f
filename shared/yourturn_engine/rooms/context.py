"""What the engine cannot find out for itself."""

from collections.abc import Callable, Set
from typing import NamedTuple

from yourturn_engine.messages import ChatMode, TableId
from yourturn_engine.model import Model, RunningTime, WallTime
from yourturn_engine.rooms.member import Key


class Presence(Model):
    """Who is connected. It is not part of the room, and is never stored with it."""

    keys: frozenset[Key] = frozenset()
    watchers: tuple[str | None, ...] = ()
    hidden: frozenset[Key] = frozenset()  # those of `keys` whose every page is out of sight

    def is_looking(self, key: Key) -> bool:
        return key in self.keys and key not in self.hidden

    def joined_with(self, other: "Presence") -> "Presence":
        if not (other.keys or other.watchers):
            return self
        keys = self.keys | other.keys
        hidden = keys - (self.keys - self.hidden) - (other.keys - other.hidden)
        return Presence(keys=keys, watchers=self.watchers + other.watchers, hidden=hidden)


class Context(NamedTuple):
    now: WallTime  # on the room's clock, which never steps
    running: RunningTime
    presence: Presence
    new_secret: Callable[[], str]
    date: Callable[[], str]  # the time of day in ISO 8601, for people to read
    chat_limit: ChatMode
    watching: TableId | None = None  # the table that the sender chose to follow

    @property
    def present(self) -> Set[Key]:
        return self.presence.keys
