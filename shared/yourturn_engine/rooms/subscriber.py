"""A member who has asked for notifications: their browsers, and what they have yet to be told."""

from typing import Literal, TypeAlias

from yourturn_engine.messages import MemberId
from yourturn_engine.model import Model, RunningTime
from yourturn_engine.rooms.member import Key

AlertKind: TypeAlias = Literal["turn", "reminder", "start", "over", "ready", "knock", "evening"]

AT_ONCE = RunningTime(0)


class Subscription(Model):
    """One browser's address for Web Push."""

    id: str
    endpoint: str
    p256dh: str
    auth: str
    language: str
    contact: str  # how its push service can reach whoever runs this server


class Alert(Model):
    kind: AlertKind
    due: RunningTime = AT_ONCE
    tries: int = 0
    held: bool = False  # it has waited once already, as they seemed to be looking


class Subscriber(Model):
    id: MemberId
    key: Key  # the token that subscribed. Whoever is given the place later must ask anew
    subscriptions: tuple[Subscription, ...]
    alert: Alert | None = None  # about the room. One about a turn is in its round
