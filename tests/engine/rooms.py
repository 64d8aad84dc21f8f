"""A room in memory, with a clock that the test moves."""

import json
import random

import pytest

from yourturn_engine.errors import Refusal
from yourturn_engine.messages import CLIENT_MESSAGE, NewRoom, read
from yourturn_engine.moves import legal_actions
from yourturn_engine.records import snapshot
from yourturn_engine.records.record import record_from
from yourturn_engine.rooms import clock, commands, membership, setup

KEYS = [f"key-{seat}" for seat in range(10)]


class Session:
    """People are named by key. The first `people` of `KEYS` start seated and present."""

    def __init__(self, game="snakes", seats=2, people=None, seed=0, **more):
        self.chance = random.Random(seed)
        self.now = 1_000_000
        self.logs = {}
        keys = KEYS[: people or seats]
        self.present = set(keys)
        request = NewRoom(game=game, name=keys[0], seats=seats, **more)
        self.room = setup.new_room(request, "CODE", keys[0], self._hex(32))
        for key in keys[1:]:
            self.room = membership.join(self.room, key, key)

    def _hex(self, size):
        return self.chance.randbytes(size).hex()

    @property
    def state(self):
        return self.room.table.state

    def adopt(self, change):
        self.room = change.room
        self.logs.setdefault(self.room.round, []).extend(map(snapshot.encode, change.log))

    def send(self, key, kind, /, **fields):
        message = read(CLIENT_MESSAGE, json.dumps({"type": kind, **fields}))
        context = commands.Context(self.now, self.present, lambda: self._hex(32))
        self.adopt(commands.handle(self.room, key, message, context))

    def refused(self, key, kind, /, **fields):
        """Gives the reason."""
        with pytest.raises(Refusal) as refusal:
            self.send(key, kind, **fields)
        return refusal.value.reason

    def arrive(self, key, asleep=False):
        self.adopt(commands.arrive(self.room, key, self.now, asleep))
        self.present.add(key)

    def ready(self, key):
        self.send(key, "ready", entropy=self._hex(16))

    def start(self):
        for player in self.room.players.values():
            if not player.automated:
                self.ready(player.key)
        assert self.room.status == "playing"
        return self

    def legal(self, seat):
        return legal_actions(self.room.rules, self.state, seat)

    def act(self, seat, action):
        key = self.room.seats[seat].key
        self.send(key, "act", seq=self.room.seq, action=action.model_dump(mode="json"))

    def move(self):
        """Whoever is on turn plays at random."""
        self.act(self.state.turn, self.chance.choice(self.legal(self.state.turn)))

    def finish(self):
        while self.room.status == "playing":
            self.move()
        return self

    def wait_for_deadline(self):
        self.now = max(self.now, clock.next_deadline(self.room).at)
        self.adopt(clock.fire(self.room, self.now))

    def record(self):
        return record_from(self.logs[self.room.round])
