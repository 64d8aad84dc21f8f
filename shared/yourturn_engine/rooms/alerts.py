"""Who is to be notified of what.

An alert is stored in the same write as the change that causes it, so a restart does not lose it.
One about a turn is kept in its round, and any other with its subscriber. A node takes it out
before sending it, so no other node sends it too.
"""

from collections.abc import Callable, Set
from typing import NamedTuple

from yourturn_engine.errors import refuse
from yourturn_engine.messages import MemberId
from yourturn_engine.model import Millis, RunningTime, Seat, WallTime
from yourturn_engine.rooms.context import Context, Presence
from yourturn_engine.rooms.member import Key, Member
from yourturn_engine.rooms.room import Change, Room, RoomState
from yourturn_engine.rooms.subscriber import Alert, AlertKind, Subscriber, Subscription
from yourturn_engine.tables import heats, timers
from yourturn_engine.tables.round import Round

SUBSCRIPTIONS_PER_MEMBER = 4
# A reminder comes with this share of the turn left.
REMINDER_SHARE = 0.25
# The next evening is told this long before it, and no later than this after.
EVENING_NOTICE: Millis = 3_600_000
# A connection that has died looks alive for less than this.
SECOND_LOOK: Millis = 90_000
RETRY_DELAYS: tuple[Millis, ...] = (5_000, 30_000, 300_000, 1_800_000)


class Turn(NamedTuple):
    round: int
    seat: Seat
    awaited_from: int  # the `seq` since which the round has been waiting for it


class Delivery(NamedTuple):
    subscriber: Subscriber
    alert: Alert
    turn: Turn | None = None


def subscribe(room: Room, key: Key | None, subscription: Subscription) -> Room:
    """Past the limit, the member's oldest subscription gives way."""
    member = _member_with(room, key)
    known = room.subscribers.get(member.id)
    known = known or Subscriber(id=member.id, key=member.key, subscriptions=())
    if subscription in known.subscriptions:
        return room
    others = [one for one in known.subscriptions if one.id != subscription.id]
    kept = (*others, subscription)[-SUBSCRIPTIONS_PER_MEMBER:]
    return room.but(subscribers={**room.subscribers, member.id: known.but(subscriptions=kept)})


def subscriptions_of(room: Room, key: Key | None) -> tuple[Subscription, ...]:
    subscriber = room.subscribers.get(_member_with(room, key).id)
    return subscriber.subscriptions if subscriber else ()


def unsubscribe(room: Room, key: Key | None, subscription_id: str) -> Room:
    return drop(room, _member_with(room, key).id, {subscription_id})


def drop(room: Room, who: MemberId, subscription_ids: Set[str]) -> Room:
    def without(subscriber: Subscriber) -> Subscriber | None:
        if subscriber.id != who:
            return subscriber
        kept = tuple(one for one in subscriber.subscriptions if one.id not in subscription_ids)
        return subscriber.but(subscriptions=kept) if kept else None

    return _with_each(room, without)


def after_change(old: RoomState, new: Change, presence: Presence) -> Change:
    """Add the alerts that a change calls for."""
    if not (old.room.subscribers or new.room.subscribers):
        return new

    def alerted(subscriber: Subscriber) -> Subscriber:
        kind = _news_for(new.room.members[subscriber.id], old, new)
        is_news = kind is not None and not presence.is_looking(subscriber.key)
        return subscriber.but(alert=Alert(kind=kind)) if kind and is_news else subscriber

    room_changed = new.room is not old.room
    for number, round_ in new.rounds.items():
        before = old.rounds.get(number)
        if room_changed or round_ is not before:
            new = new.with_round(_with_turn_alerts(before, round_, new.room, presence))
    return new.with_room(_with_each(new.room, alerted)) if room_changed else new


def due_in_room(room: Room) -> RunningTime | None:
    return min((one.alert.due for one in room.subscribers.values() if one.alert), default=None)


def due_in_round(round_: Round) -> Millis | None:
    """In running time, as only a slow round has reminders."""
    times = [*(one.due for one in round_.alerts.values()), *_reminder_times(round_).values()]
    return min(times, default=None)


def evening_due(room: Room) -> WallTime | None:
    next_at = room.settings.next_at
    if next_at is None or room.evening_reminded or not room.subscribers:
        return None
    return WallTime(int(next_at.timestamp() * 1000) - EVENING_NOTICE)


def take(change: Change, context: Context, today: WallTime) -> tuple[Change, list[Delivery]]:
    """The room without the alerts that are due, and those of them that should be sent."""
    room, sending = change.room, dict[MemberId, Delivery]()
    if (evening := evening_due(room)) is not None and evening <= today:
        if today < evening + 2 * EVENING_NOTICE:
            room = _with_each(room, lambda one: one.but(alert=Alert(kind="evening")))
        room = room.but(evening_reminded=True)

    def emptied(subscriber: Subscriber) -> Subscriber:
        alert = subscriber.alert
        if alert is None or alert.due > context.running:
            return subscriber
        is_true = _is_still_true(room, room.members[subscriber.id], alert.kind)
        if is_true and not context.presence.is_looking(subscriber.key):
            sending[subscriber.id] = Delivery(subscriber, alert)
        return subscriber.but(alert=None)

    change = change.with_room(_with_each(room, emptied))
    for round_ in change.rounds.values():
        # A member's notifications replace each other, and their turn matters most.
        change = change.with_round(_take_turn_alerts(round_, room, context, sending))
    return change, list(sending.values())


def put_back(change: Change, delivery: Delivery, now: RunningTime, wait: Millis) -> Change:
    """No push service took it. Try again after at least `wait`, unless there is newer news."""
    alert, turn = delivery.alert, delivery.turn
    if alert.tries >= len(RETRY_DELAYS):
        return change
    later = alert.but(due=now + max(wait, RETRY_DELAYS[alert.tries]), tries=alert.tries + 1)

    def refilled(subscriber: Subscriber) -> Subscriber:
        is_theirs = subscriber.id == delivery.subscriber.id
        return subscriber.but(alert=later) if is_theirs and not subscriber.alert else subscriber

    if turn is None:
        return change.with_room(_with_each(change.room, refilled))
    round_ = change.rounds.get(turn.round)
    if round_ is None or _turn_of(round_, turn.seat) != turn:
        # A later turn has an alert of its own, which may have been sent already.
        return change
    return change.with_round(round_.but(alerts={turn.seat: later, **round_.alerts}))


def holds_up_start(room: Room, who: MemberId) -> bool:
    """Whether someone wants the next round, and only this member has yet to say so.

    In a tournament it is enough that their time to say so is running.
    """
    table = room.table_of(who)
    if table is None or table.playing:
        return False
    if room.tournament and heats.is_to_be_played(room, table):
        is_unready = who in table.people and who not in table.ready
        return is_unready and room.tournament.awaited_since is not None
    return [one for one in table.people if one not in table.ready] == [who] and len(
        table.people
    ) > 1


def askers_for(room: Room, member: Member) -> dict[Key, str]:
    """The names of those who are knocking or asking for a place, and whom `member` can answer."""
    claimed = ((claim.key, room.members.get(claim.member or "")) for claim in room.claims)
    claims = {key: one.name for key, one in claimed if one and member.can_vouch_for(one)}
    return claims | {knock.key: knock.name for knock in room.knocks if member.rank}


def _with_turn_alerts(old: Round | None, new: Round, room: Room, presence: Presence) -> Round:
    roster, subscribers = new.setup.roster, room.subscribers
    subscribed = tuple([seat for seat, who in enumerate(roster) if who in subscribers])
    alerts = {seat: alert for seat, alert in new.alerts.items() if seat in subscribed}
    if old is None or old.seq != new.seq or (old.pause and not new.pause):
        # Missing a slow turn because a dead connection seemed to be looking would cost days.
        to_tell = [
            seat
            for seat in subscribed
            if new.is_slow or not presence.is_looking(subscribers[roster[seat]].key)
        ]
        for seat in to_tell:
            # One turn may take several moves. After a timer's move, what is left of it is news.
            # Not after its declaration, such as a call of UNO, which the move follows at once.
            ran_out = new.timed_out == seat and new.fresh_seq == new.seq
            goes_on = old and not (ran_out or old.pause) and _turn_of(old, seat)
            if _turn_of(new, seat) and not goes_on:
                alerts[seat] = Alert(kind="turn")
    same = subscribed == new.subscribed and alerts == new.alerts
    return new if same else new.but(subscribed=subscribed, alerts=alerts)


def _take_turn_alerts(
    round_: Round, room: Room, context: Context, sending: dict[MemberId, Delivery]
) -> Round:
    now, alerts, reminded = context.running, dict(round_.alerts), dict(round_.reminded)
    for seat, at in _reminder_times(round_).items():
        if at <= now:
            alerts[seat], reminded[seat] = Alert(kind="reminder"), timers.timer_ends(round_)[seat]
    for seat in [seat for seat, alert in alerts.items() if alert.due <= now]:
        alert, turn = alerts.pop(seat), _turn_of(round_, seat)
        subscriber = room.subscribers.get(round_.setup.roster[seat])
        if subscriber is None or turn is None or round_.pause:
            continue
        if not context.presence.is_looking(subscriber.key):
            sending[subscriber.id] = Delivery(subscriber, alert, turn)
        elif alert.kind == "turn" and round_.is_slow and not alert.held:
            alerts[seat] = alert.but(due=now + SECOND_LOOK, held=True)
    same = alerts == round_.alerts and reminded == round_.reminded
    return round_ if same else round_.but(alerts=alerts, reminded=reminded)


def _news_for(member: Member, old: RoomState, new: RoomState) -> AlertKind | None:
    table, was_at = new.room.table_of(member.id), old.room.table_of(member.id)
    round_, before = new.running_at(table), old.running_at(was_at)
    seat = round_.seat_of(member.id) if round_ else None
    if round_ and seat is not None and round_.setup.number not in old.rounds:
        return None if _turn_of(round_, seat) else "start"
    if before and before.is_slow and member.id in before.setup.roster and round_ is None:
        return "over"
    is_awaited_there = table is not None and (table.is_slow or table.in_tournament)
    if is_awaited_there and holds_up_start(new.room, member.id) > holds_up_start(
        old.room, member.id
    ):
        return "ready"
    has_asked = askers_for(new.room, member).keys() - askers_for(old.room, member).keys()
    return "knock" if has_asked else None


def _turn_of(round_: Round, seat: Seat) -> Turn | None:
    waits = timers.people_awaited(round_)
    return next(
        (Turn(round_.setup.number, seat, one.seq) for one in waits if one.seat == seat), None
    )


def _is_still_true(room: Room, member: Member, kind: AlertKind) -> bool:
    if kind == "knock":
        return bool(askers_for(room, member))
    if kind == "ready":
        return holds_up_start(room, member.id)
    if kind == "evening":
        return room.settings.next_at is not None
    return room.is_playing(member.id) == (kind == "start")


def _reminder_times(round_: Round) -> dict[Seat, Millis]:
    if not (round_.subscribed and round_.turn_seconds and round_.is_slow) or round_.pause:
        return {}
    ahead = round(round_.turn_seconds * 1000 * REMINDER_SHARE)
    return {
        seat: end - ahead
        for seat, end in timers.timer_ends(round_).items()
        if seat in round_.subscribed and end != round_.reminded.get(seat)
    }


def _member_with(room: Room, key: Key | None) -> Member:
    member = room.member_with(key)
    if member is None:
        raise refuse("not_a_player")
    return member


def _with_each(room: Room, change: Callable[[Subscriber], Subscriber | None]) -> Room:
    subscribers = {one.id: one for one in map(change, room.subscribers.values()) if one}
    return room if subscribers == room.subscribers else room.but(subscribers=subscribers)
