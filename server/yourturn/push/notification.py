"""What a notification says. It is made of names and the timer, and never of a game's state."""

from collections.abc import Callable
from hashlib import sha256
from typing import NamedTuple

from pydantic_core import to_json

from yourturn.push.texts import RIGHT_TO_LEFT, TEXTS
from yourturn_engine.messages import WEEK_SECONDS
from yourturn_engine.model import Millis
from yourturn_engine.rooms import alerts
from yourturn_engine.rooms.context import Context
from yourturn_engine.rooms.room import RoomState
from yourturn_engine.tables import timers

NAMES_SHOWN = 3
# How long a push service keeps it for a phone that is off, unless the room is slow.
KEPT_SECONDS = 3600
MINUTE: Millis = 60_000


class Notification(NamedTuple):
    payload: bytes  # for the service worker to show
    headers: dict[str, str]


def notification_for(
    state: RoomState,
    delivery: alerts.Delivery,
    language: str,
    context: Context,
    title_in: Callable[[str, str], str],
) -> Notification:
    """`title_in` gives the title of a game in a language."""
    language = language.strip().lower().replace("_", "-").partition("-")[0]
    language = language if language in TEXTS else "en"
    room, texts, kind = state.room, TEXTS[language], delivery.alert.kind
    member = room.members[delivery.subscriber.id]
    table = room.table_followed(member, None)
    round_, turn = state.running_at(table), delivery.turn

    others = [room.person(who).name for who in table.seated if who != member.id]
    game = title_in(table.choice.game, language)
    lines = [f"{game} · {_listed(others)}" if others else game]
    if room.settings.title:
        lines.append(_listed([room.settings.title]))
    if kind == "knock":
        lines.insert(0, _listed(list(alerts.askers_for(room, member).values())))
    elif kind == "reminder" and round_ and turn:
        lines.insert(0, _time_left(texts, timers.timer_ends(round_)[turn.seat] - context.running))
    elif kind == "evening" and room.settings.next_at:
        lines[0] = _time_left(texts, int(room.settings.next_at.timestamp() * 1000) - context.now)
    payload = {
        "kind": kind,
        "code": room.code,
        "title": texts[kind],
        "body": "\n".join(lines),
        "lang": language,
        "dir": "rtl" if language in RIGHT_TO_LEFT else "ltr",
    }
    # A service keeps only the latest message on a topic. It must not learn the room's code.
    topic = sha256(f"{room.code}:{delivery.subscriber.key}".encode()).hexdigest()[:32]
    kept = WEEK_SECONDS if table.is_slow else KEPT_SECONDS
    return Notification(to_json(payload), {"ttl": str(kept), "topic": topic, "urgency": "high"})


def _listed(names: list[str]) -> str:
    # Isolated, so that a name in one direction does not reorder its neighbours.
    shown = ", ".join(f"\u2068{name}\u2069" for name in names[:NAMES_SHOWN])
    return shown if len(names) <= NAMES_SHOWN else f"{shown} +{len(names) - NAMES_SHOWN}"


def _time_left(texts: dict[str, str], left: Millis) -> str:
    minutes = max(1, round(left / MINUTE))
    if minutes < 120:
        return texts["minutes_left"].format(count=minutes)
    return texts["hours_left"].format(count=round(minutes / 60))
