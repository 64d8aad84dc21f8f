"""Sees every write and every frame, and holds them against what must always be true."""

import asyncio
import hashlib
import json
from collections import Counter, defaultdict

from pydantic_core import from_json, to_jsonable_python

from tests.server.simulation.member_rules import MemberRules
from tests.server.simulation.push_rules import PushRules
from tests.server.simulation.result_rules import ResultRules
from tests.server.simulation.slow_rules import SlowRules
from tests.server.simulation.timer_rules import TimerRules
from tests.server.simulation.troubles import Troubles
from tests.server.simulation.virtual_time import now
from yourturn_engine.moves import view_of
from yourturn_engine.rooms import invariants
from yourturn_engine.rooms.room import RoomState
from yourturn_engine.storage import parts, reading
from yourturn_engine.tables import play

# How long a write can be on its way, or a slow node take to notice that a socket has closed.
IN_FLIGHT_SECONDS = 5
# No node falls this far behind, and a long run would otherwise fill the memory.
STATES_KEPT = 200


class Referee:
    """It notes fouls and does not raise them, since the server would catch the exception."""

    def __init__(self, bugs):
        self.fouls = []
        self.fouled = asyncio.Event()
        self.figures = Counter()
        self.trace = hashlib.sha256()
        self.states = {}  # by room, as stored
        self.moves = Counter()  # by room
        self.troubles = Troubles()
        self.members = MemberRules(self)
        self.results = ResultRules(self, bugs)
        self.timers = TimerRules(self)
        self.slow = SlowRules(self)
        self.push = PushRules(self)
        self.in_storm = False
        self._bugs = bugs
        # By room and table, and then by seq: a round, and what each seat is to see of it.
        self._positions = defaultdict(dict)
        self._asked = defaultdict(set)
        self._players_here = Counter()
        self._last_left = {}

    def require(self, holds, rule, *details):
        if not holds:
            self.fouls.append(f"{rule}, at {now():.3f} s: {details}")
            self.fouled.set()

    def has_players(self, code):
        """Or may seem to a node to have."""
        return self._players_here[code] or now() - self._last_left[code] < IN_FLIGHT_SECONDS

    def see_socket(self, code, key, change):
        """`change` is +1 as it opens, and -1 as it closes."""
        self.members.see_socket(key, change)
        if key:
            self._players_here[code] += change
            self._last_left[code] = now()

    def see_act(self, code, key, seq, action):
        member = self.members.ids[code, key]
        self._asked[code, member, json.dumps(action, sort_keys=True)].add(seq)

    def see_write(self, write, stored, asked_at):
        """`stored` is all that the store now holds, which is what a node would recover from."""
        old = self.states.get(write.code)
        new = self.states[write.code] = _read(old, write, stored)
        self.figures["writes"] += 1
        self.figures["most tables"] = max(self.figures["most tables"], len(new.room.tables))
        if old is None:
            return
        invariants.check(new)
        for one in write.rounds:
            before, after = old.rounds.get(one.number), new.rounds.get(one.number)
            entries = list(map(json.loads, one.log))
            move = self._judge_log(write, before, after, entries)
            self.results.see_round(write, one.number, before, after, entries)
            self.timers.see_round(write.code, before, after, move, asked_at)
            self.slow.see_round(write.code, before, after, move)
            self.push.see_round(new.room, before, after, move)
        if write.parts:
            self.members.see_write(old.room, new.room)
            self.results.see_write(old.room, new.room)

    def _judge_log(self, write, before, after, entries):
        """Gives the move that was logged, if one was."""
        moves = [entry for entry in entries if "by" in entry]
        if after:
            rise = after.seq - (before.seq if before else after.setup.first_seq)
            rule = "seq rises by one with each logged move"
            self.require(rise == len(moves) <= 1, rule, write.code, rise)
            positions = self._positions[write.code, after.setup.table]
            positions.setdefault(after.seq, (after, {}))
            positions.pop(after.seq - STATES_KEPT, None)
        if not (moves and before):
            return None
        self._judge_move(write.code, before, moves[0])
        if after and not after.is_over:
            alone = not write.parts and len(write.rounds) == 1
            by_command = moves[0]["action"]["type"] == "resign"  # whose receipt is the room's
            self.require(alone or by_command, "a move touches its round alone", write.code)
        return moves[0]

    def _judge_move(self, code, round_, move):
        self.figures[f"moves by {move['by']}"] += 1
        self.figures["moves with a link"] += "link" in move
        self.moves[code] += 1
        if move["action"]["type"] == "resign":
            return
        self.require(not round_.pause, "nothing moves in a pause", code, move)
        if move["by"] != "player":
            awake = round_.is_slow or self.has_players(code)
            self.require(awake, "a room with no player sleeps", code)
            return
        seat, setup = move["seat"], round_.setup
        asked = self._asked[code, setup.roster[seat], json.dumps(move["action"], sort_keys=True)]
        is_race = round_.rules.read_action(move["action"]).is_race
        fresh = range(setup.first_seq if is_race else round_.wait_of(seat).seq, round_.seq + 1)
        self.require(asked.intersection(fresh), "a move is played once", code, move)

    def see_frame(self, code, key, text, socket):
        """Before `socket` takes it in."""
        self.trace.update(text)
        self.figures["frames"] += 1
        frame, room = socket.patches.whole(from_json(text)), self.states[code].room
        tables = room.tables.values()
        secrets = [one.next_secret for one in tables]
        secrets += [one.setup.seed.secret for one in tables if one.playing]
        self.require(not any(secret.encode() in text for secret in secrets), "secrets stay", code)
        if frame["type"] == "state":
            rises = socket.seqs[frame["table"]] <= frame["seq"]
            self.require(rises, "seq never falls", code)
            with self._bugs.mended():
                self._judge_state(code, key, frame)
        elif frame["type"] == "chat":
            last = socket.latest.get("chat")
            self.require(not last or last["id"] < frame["id"], "chat comes once, in order", code)
            self.require(frame["id"] <= room.last_chat_id, "store, then tell", code)
        elif frame["type"] == "room" and frame["outside"]:
            # Whoever is outside the door is sent the chat afresh once it opens.
            socket.latest.pop("chat", None)
        elif frame["type"] == "room":
            self.require(frame["round"] <= room.last_round, "store, then tell", code)
        elif frame.get("reason") == "store_down":
            self.timers.see_store_refuse(code)
        elif frame["type"] == "ok":
            self.members.see_confirmation(frame["ref"])
        return frame

    def _judge_state(self, code, key, frame):
        round_, due = self._positions[code, frame["table"]].get(frame["seq"], (None, None))
        self.require(round_, "store, then tell", code, frame["seq"])
        if round_:
            seat = round_.seat_of(self.members.ids.get((code, key)))
            due[seat] = due.get(seat) or _due_to(seat, round_)
            same = all(frame[name] == value for name, value in due[seat].items())
            self.require(same, "each seat sees its own view of the stored state", code, seat)


def _read(old, write, stored):
    states = {number: one.state for number, one in stored.rounds.items()}
    if write.parts:
        return reading.read(stored.parts, states)
    moved = {
        one.number: parts.read_round(old.rounds[one.number].setup, from_json(states[one.number]))
        for one in write.rounds
    }
    return RoomState(old.room, {**old.rounds, **moved})


def _due_to(seat, round_):
    rules = round_.rules
    due = {
        "round": round_.setup.number,
        "view": view_of(rules, round_.state, seat),
        "legal": play.legal_for(round_, rules, seat),
        "events": [rules.event_for(event, seat) for event in round_.events],
    }
    return to_jsonable_python(due)
