"""The referee's rules about notifications: who is sent one, how often, and what it may say."""

import json
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from tests.server.simulation.virtual_time import now
from yourturn.push.texts import TEXTS
from yourturn.stores.base import HEARTBEAT_SECONDS, PRESENCE_LIFETIME_SECONDS
from yourturn_engine.rooms import alerts

# Even over slow links, every node knows by then that a tab has come into sight.
NOTICED_SECONDS = 5
# From taking an alert out of its room to putting it back, if the service will not have it.
SENDING_SECONDS = 15

FIELDS = {"kind", "code", "title", "body", "lang", "dir"}
NAME = re.compile("\u2068(.*?)\u2069")
# A body, with @ for each name: who knocks or the time left, then the game and the other players.
NAMES = r"@(, @)*( \+\d)?"
BODY = rf"(({NAMES}|Time left: \d+ (min|h))\n)?{{title}}( · {NAMES})?"


@dataclass
class Turn:
    """One player's, from when they are to act until they no longer are or their time runs out."""

    began_at_seq: int
    may_go_untold: bool
    taken_at: float | None = None  # when its alert last left the room
    pauses: int = 0  # it is told again after each
    told: Counter = field(default_factory=Counter)


def _to_act(round_):
    """The seats whose people are to act."""
    seats = round_.rules.to_act(round_.state) if round_ and not round_.is_over else ()
    return {seat for seat in seats if not round_.is_automated(seat)}


class PushRules:
    def __init__(self, referee):
        self._require, self._figures = referee.require, referee.figures
        self._troubles = referee.troubles
        self._turns = defaultdict(list)  # by room, round and seat
        # Each by room and key.
        self._in_sight_since = defaultdict(dict)
        self._last_looked = {}
        self._told_of_rounds = set()

    def see_tab(self, code, key, socket, in_sight):
        tabs = self._in_sight_since[code, key]
        if in_sight:
            tabs.setdefault(socket, now())
        elif tabs.pop(socket, None) is not None:
            self._last_looked[code, key] = now()

    def see_round(self, room, before, after, move):
        timed_out = move["seat"] if move and move["by"] == "timer" else None
        if timed_out is not None and before.is_slow:
            self._see_slow_timeout(room.code, self._turns_of(room, before, timed_out)[-1])
        if after is None:
            return
        for seat, alert in before.alerts.items() if before else ():
            if alert.kind == "turn" and seat not in after.alerts:
                self._see_taken(room, before, seat, alert)
        # A race, such as the call of UNO that a timer makes first, ends no turn.
        going_on = _to_act(before) - {timed_out if after.fresh_seq == after.seq else None}
        for seat in _to_act(after):
            turns = self._turns_of(room, after, seat)
            if seat not in going_on:
                turns.append(Turn(after.seq, may_go_untold=seat not in after.alerts))
                is_awaited = after.is_slow and seat in after.subscribed and (move or not before)
                self._require(seat in after.alerts or not is_awaited, "a slow turn is told")
            turns[-1].pauses += bool(before and before.pause and not after.pause)

    def see_offer(self, state, key, notification):
        """A node has offered it to a push service. `state` is what it was taken out of."""
        payload, room = json.loads(notification.payload), state.room
        public = self._is_public(room, key, payload, notification.headers)
        self._require(public, "a notification holds nothing hidden", room.code, notification)
        looking = any(
            now() - since > NOTICED_SECONDS and self._is_heard_of(socket)
            for socket, since in self._in_sight_since[room.code, key].items()
        )
        self._require(not looking, "nobody who is looking is notified", room.code, payload["kind"])

    def see_delivery(self, state, delivery, endpoint):
        room, kind = state.room, delivery.alert.kind
        self._figures.update(("notifications", f"notifications: {kind}"))
        if delivery.turn:
            round_ = state.rounds[delivery.turn.round]
            turn = self._turn_at(room, round_, delivery.turn.seat)
            # A timer that starts again has a reminder of its own.
            news = kind, endpoint, round_.clock_start if kind == "reminder" else None
            turn.told[news] += 1
            once = turn.told[news] <= 1 + turn.pauses
            self._require(once, "a turn is told once", room.code, kind, turn)
        elif kind in ("over", "ready"):
            table = room.table_followed(room.members[delivery.subscriber.id], None)
            news = kind, endpoint, table.next_secret
            self._require(news not in self._told_of_rounds, "news is told once", room.code, kind)
            self._told_of_rounds.add(news)

    def see_subscription_end(self, state, who):
        for round_ in state.rounds.values():
            for turn in self._turns_of(state.room, round_, round_.seat_of(who))[-2:]:
                turn.may_go_untold = True

    def _see_slow_timeout(self, code, turn):
        if any(kind == "turn" for kind, *_ in turn.told):
            self._figures["slow turns run out, told"] += 1
            return
        self._figures["slow turns run out, untold"] += 1
        taken = turn.taken_at
        lost = taken is not None and self._troubles.any_between(taken - 1, taken + SENDING_SECONDS)
        self._require(turn.may_go_untold or lost, "a slow turn is told", code, turn)

    def _see_taken(self, room, round_, seat, alert):
        turn, member = self._turns_of(room, round_, seat)[-1], round_.setup.roster[seat]
        turn.taken_at = now()
        tabs = room.code, room.members[member].key if member in room.members else None
        # A tab on a node that has died seems to be there until its presence expires.
        lately = now() - PRESENCE_LIFETIME_SECONDS - NOTICED_SECONDS
        looked = self._in_sight_since[tabs] or self._last_looked.get(tabs, 0) > lately
        turn.may_go_untold |= bool(looked) or alert.tries == len(alerts.RETRY_DELAYS)

    def _turns_of(self, room, round_, seat):
        return self._turns[room.code, round_.setup.number, seat]

    def _turn_at(self, room, round_, seat):
        turns = reversed(self._turns_of(room, round_, seat))
        return next(turn for turn in turns if turn.began_at_seq <= round_.seq)

    def _is_heard_of(self, socket):
        """A node that cannot reach the store cannot tell the others who is looking."""
        return socket.link.has_been_up_for(HEARTBEAT_SECONDS + NOTICED_SECONDS)

    def _is_public(self, room, key, payload, headers):
        """Made of fixed words, names and the timer. So no card can be in it, however written."""
        table = room.table_followed(room.member_with(key), None)
        names = {room.person(who).name for who in table.seated} | {one.name for one in room.knocks}
        body = BODY.format(title=re.escape(table.choice.rules.title))
        return (
            set(payload) == FIELDS
            and (payload["code"], payload["lang"], payload["dir"]) == (room.code, "en", "ltr")
            and payload["title"] == TEXTS["en"][payload["kind"]]
            and set(NAME.findall(payload["body"])) <= names
            and re.fullmatch(body, NAME.sub("@", payload["body"]))
            and set(headers) == {"ttl", "topic", "urgency"}
        )
