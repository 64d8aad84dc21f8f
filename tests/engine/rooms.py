"""A room in memory, with a clock that the test moves."""

import json
import random

import pytest

from yourturn_engine import storage
from yourturn_engine.errors import Refusal
from yourturn_engine.messages import CLIENT_MESSAGE, NewClaim, NewRoom, read
from yourturn_engine.model import encode
from yourturn_engine.moves import bot_action, legal_actions, view_of
from yourturn_engine.records.record import record_from
from yourturn_engine.replies import Result, StateMessage
from yourturn_engine.rooms import audience, commands, door
from yourturn_engine.rooms.context import Context, Presence
from yourturn_engine.rooms.lobby import Lobby, Site
from yourturn_engine.rooms.member import Visitor, is_bot
from yourturn_engine.rooms.room import RoomState
from yourturn_engine.storage import parts, reading
from yourturn_engine.tables import deadlines, play

KEYS = [f"key-{seat}" for seat in range(40)]
SITE = Site("https://play.test/", "internet")


class Session:
    """People are named by key. The first `people` of `KEYS` start seated and present.

    What it says of a table, a round or a state is about the first table's.
    """

    def __init__(self, game="snakes", seats=2, people=None, seed=0, **more):
        self.chance = random.Random(seed)
        self.now = 1_000_000
        self.logs, self.history = {}, []
        keys = KEYS[: people or seats]
        self.present, self.hidden = set(keys), set()
        self.whole = None
        request = NewRoom(game=game, name=keys[0], seats=seats, **more)
        self.adopt(commands.new_room(request, "CODE", keys[0], "home", self.context()))
        for key in keys[1:]:
            self.take_seat(key)

    def _hex(self, size):
        return self.chance.randbytes(size).hex()

    def context(self, watching=None):
        presence = Presence(keys=self.present, hidden=self.hidden)
        return Context(
            self.now, self.now, presence, lambda: self._hex(32), lambda: "today", "text", watching
        )

    @property
    def room(self):
        return self.whole.room

    @property
    def table(self):
        return self.room.first_table

    @property
    def round(self):
        return self.whole.round_on(self.table)

    @property
    def state(self):
        return self.round.state

    @property
    def status(self):
        return self.table.status

    @property
    def seq(self):
        return self.round.seq if self.round else self.table.last_seq

    @property
    def results(self):
        return [entry for entry in self.history if isinstance(entry, Result)]

    def member(self, key):
        return self.room.member_with(key)

    def id(self, key):
        return self.member(key).id

    def key(self, who):
        return "bot" if is_bot(who) else (self.room.members.get(who) or self.room.former[who]).key

    @property
    def seated(self):
        return [sitter and self.key(sitter.id) for sitter in self.table.seats]

    @property
    def queue(self):
        return list(map(self.key, self.table.queue))

    @property
    def wins(self):
        return [self.room.wins.get(who, 0) for who in self.table.seated]

    def change(self, rule, watching=None):
        self.adopt(commands.decide(self.whole, rule, self.context(watching)))

    def adopt(self, change):
        self.whole = RoomState(change.room, change.rounds)
        self.history += change.history
        for number, entry in change.log:
            self.logs.setdefault(number, []).append(encode(entry))

    def set_state(self, state):
        changed = self.round.but(position=self.round.position.but(state=state))
        self.adopt(self.whole.unchanged().with_round(changed))

    def send(self, key, kind, /, watching=None, **fields):
        message = read(CLIENT_MESSAGE, json.dumps({"type": kind, **fields}))
        self.change(
            lambda change, context: commands.handle(change, key, message, context), watching
        )

    def refused(self, key, kind, /, **fields):
        """Gives the reason."""
        with pytest.raises(Refusal) as refusal:
            self.send(key, kind, **fields)
        return refusal.value.reason

    def take_seat(self, key, name=None):
        visitor = Visitor(key=key, check="0000", origin="home")
        self.change(lambda change, context: door.take_seat(change, name or key, visitor, context))

    def admit(self, key, name=None, origin="home"):
        visitor = Visitor(key=key, check="5678", origin=origin)
        self.change(lambda change, context: door.admit(change, name or key, None, visitor, context))

    def join(self, key, name=None, origin="home"):
        self.admit(key, name, origin)
        self.arrive(key)

    def claim(self, key, seat=None, claim_id="1234", origin="home", member=None):
        wanted = NewClaim(seat=seat, member=member)
        visitor = Visitor(key=key, check=claim_id, origin=origin)
        self.change(
            lambda old, at: old.with_room(door.ask_for_place(old.room, wanted, visitor, at))
        )
        self.present.add(key)

    def arrive(self, key, asleep=False):
        newly_here, awake = key not in self.present, set() if asleep else set(self.present)
        self.change(lambda change, context: commands.arrive(change, key, context, awake))
        self.present.add(key)
        self.change(lambda change, context: commands.note_visit(change, key, context, newly_here))

    def seen_by(self, key, watching=None):
        return Lobby(self.whole, self.context()).message(key, SITE, watching)

    def state_for(self, seat, round_=None):
        round_ = round_ or self.round
        rules, sent = round_.rules, audience.state_messages(round_, [seat], self.context())[seat]
        own = {
            "view": rules.view_model.model_validate(sent["view"]),
            "events": list(map(rules.read_event, sent["events"])),
            "legal": list(map(rules.read_action, sent["legal"])),
        }
        return StateMessage(**sent | own)

    def ready(self, key):
        self.send(key, "ready", entropy=self._hex(16))

    def start(self, by=None):
        """At the table of `by`, who presses Start if need be, or else at the first."""
        table = self.room.table_followed(self.member(by), None)
        for who in table.people:
            self.ready(self.key(who))
        if not self.room.tables[table.id].playing:
            self.send(by or self.seated[self.seen_by(self.key(table.people[0])).host], "start")
        assert self.room.tables[table.id].playing
        return self

    def legal(self, seat):
        return legal_actions(self.round.rules, self.state, seat)

    def act(self, seat, action, round_=None, **more):
        round_ = round_ or self.round
        key = self.key(round_.setup.roster[seat])
        self.send(key, "act", seq=round_.seq, action=action.model_dump(mode="json"), **more)

    def move(self):
        """Whoever is on turn plays at random."""
        self.act(self.state.turn, self.chance.choice(self.legal(self.state.turn)))

    def finish(self):
        while self.status == "playing":
            self.move()
        return self

    def win(self, key):
        """Everyone else at their table resigns."""
        table_id = self.room.table_of(self.id(key)).id
        while round_ := self.whole.running_at(self.room.tables.get(table_id)):
            side = round_.rules.side_of(round_.state, round_.seat_of(self.id(key)))
            rival = next(seat for seat in round_.state.playing if seat not in side)
            self.send(self.key(round_.setup.roster[rival]), "resign")
        return self

    def deadline(self, round_=None):
        """The next move that time makes, with its bot's choice."""
        round_, choices = round_ or self.round, {}
        while (due := deadlines.next_deadline(round_, 1, choices)) and due.action is None:
            rules, state, seat = round_.rules, round_.state, due.seat
            action = bot_action(
                rules, state, seat, str(round_.seq), play.legal_for(round_, rules, seat)
            )
            pause = rules.bot_pause(view_of(rules, state, seat), action) if action else 0
            choices[seat] = deadlines.BotChoice(action, pause)
        return due

    def fire(self, round_=None):
        """Make the move that is due, if one is."""
        round_ = round_ or self.round
        if (due := self.deadline(round_)) and due.at <= self.now:
            self.change(lambda old, at: deadlines.fire_deadline(old, round_, due, self.now, at))

    def wait_for_deadline(self, round_=None):
        self.now = max(self.now, self.deadline(round_).at)
        self.fire(round_)

    def record(self, number=None):
        record = record_from(self.logs[number or self.room.last_round])
        return record.but(names=[self.room.person(who).name for who in record.members])


class Club(Session):
    """Open seating. Every change also goes through the stored parts, as to a store or a node."""

    def __init__(self, game="snakes", people=2, seed=0, open_seating=True, **more):
        self.parts, self.states = {}, {}
        seats = more.pop("seats", people if not open_seating else 2)
        super().__init__(game, seats, people=1, seed=seed, open_seating=open_seating, **more)
        self.arrive(KEYS[0])
        for key in KEYS[1:people]:
            self.join(key)

    def adopt(self, change):
        old = self.whole
        super().adopt(change)
        self.written = parts.changed_parts(old and old.room, self.room)
        rounds = self.whole.rounds.items()
        moved = {n: encode(one) for n, one in rounds if not (old and old.rounds.get(n) is one)}
        self.parts = {name: part for name, part in (self.parts | self.written).items() if part}
        self.states |= moved
        assert old is None or reading.after_write(old, self.written, moved) == self.whole
        assert self.read_back() == self.whole

    def read_back(self):
        return storage.read(self.parts, self.states)
