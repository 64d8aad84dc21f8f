"""From a change to the store's write: what differs, how long to keep it, and when to wake it."""

from collections.abc import Mapping

from yourturn.hub.node import Node
from yourturn.stores.base import HistoryKind, RoundWrite, Timeline, Write
from yourturn_engine.model import Millis, encode
from yourturn_engine.replies import MatchInfo, Result
from yourturn_engine.rooms import alerts
from yourturn_engine.rooms.room import Change, HistoryEntry, Room, RoomState
from yourturn_engine.storage.parts import changed_parts
from yourturn_engine.tables import deadlines
from yourturn_engine.tables.round import Round

DAY_SECONDS = 24 * 3600
LIFETIME_SECONDS = 30 * DAY_SECONDS
# For a room in which a round has been finished.
LONG_LIFETIME_SECONDS = 366 * DAY_SECONDS


def write_for(
    old: RoomState | None,
    change: Change,
    version: int,
    round_versions: Mapping[int, int],
    node: Node,
) -> Write:
    """None for `old` stores everything."""
    room, before = change.room, old.rounds if old else {}
    logs: dict[int, list[bytes]] = {}
    for number, entry in change.log:
        logs.setdefault(number, []).append(encode(entry))
    rounds = [
        RoundWrite(
            number,
            round_versions.get(number, 0),
            encode(round_),
            logs.pop(number, ()),
            _due_in(round_, node.bot_pace),
        )
        for number, round_ in change.rounds.items()
        if round_ is not before.get(number)
    ]
    write = Write(room.code, version, _lifetime_of(room, node), rounds=rounds)
    if old is None or room is not old.room:
        write.parts, write.due_at = changed_parts(old.room if old else None, room), _due_times(room)
        for number in (round_versions.keys() | logs.keys()) - change.rounds.keys():
            rounds.append(
                RoundWrite(number, round_versions.get(number, 0), None, logs.get(number, ()))
            )
        write.history = {_key_of(entry): encode(entry) for entry in change.history}
        write.openings, write.erases = dict(change.openings), change.erases
    return write


def _lifetime_of(room: Room, node: Node) -> int:
    """A room is in use until its next evening, and for as long as a slow turn runs in it."""
    next_at = room.settings.next_at
    in_use = max(0, int(next_at.timestamp() - node.now() / 1000)) if next_at else 0
    if node.keep_days is None:
        kept = LONG_LIFETIME_SECONDS if room.has_history else LIFETIME_SECONDS
    else:
        slow = (
            one.turn_seconds or 0 for one in room.tables.values() if one.playing and one.is_slow
        )
        kept = node.keep_days * DAY_SECONDS + max(slow, default=0)
    return kept + min(in_use, LONG_LIFETIME_SECONDS)


def _due_in(round_: Round, bot_pace: float) -> Millis | None:
    """A quick round's timers and bots wait for someone to connect."""
    deadline = deadlines.next_deadline(round_, bot_pace, {}) if round_.is_slow else None
    alert = alerts.due_in_round(round_) if round_.subscribed else None
    if deadline is None:
        return alert
    return deadline.at if alert is None else min(alert, deadline.at)


def _due_times(room: Room) -> dict[Timeline, int]:
    times: dict[Timeline, int | None] = {
        "running": alerts.due_in_room(room),
        "calendar": alerts.evening_due(room),
    }
    return {timeline: at for timeline, at in times.items() if at is not None}


def _key_of(entry: HistoryEntry) -> tuple[HistoryKind, int]:
    if isinstance(entry, Result):
        return "round", entry.round
    return "match" if isinstance(entry, MatchInfo) else "tournament", entry.last_round
