"""A store in memory, which each node reaches over a link that can fail.

A write is on the disk from the moment that `Memory` has it. Until then it is its node's alone, and
goes with that node's power.
"""

import asyncio
from collections import Counter, defaultdict

from tests.server.simulation.virtual_time import millis, now
from yourturn.stores.base import (
    PRESENCE_LIFETIME_SECONDS,
    Cluster,
    PresenceReply,
    Store,
    StoredRoom,
    StoredRound,
    StoreError,
)

# A node's own disk can have these.
DISK_FAULTS = ("down", "full", "slow", "lost_reply")
LINK_FAULTS = (*DISK_FAULTS, "late_write", "deaf", "dropped", "jumbled")
NO_WRITE_IS_CONFIRMED = ("down", "full", "lost_reply", "late_write")
NO_ROOM = StoredRoom(0, {}, {})


class Memory:
    def __init__(self, referee, is_shared):
        self.referee = referee
        self.is_shared = is_shared
        self.rooms = {}
        self.logs = defaultdict(list)
        self.histories = defaultdict(dict)
        self.presence = defaultdict(dict)
        self.values = {}
        self.links = []
        self._due_times = {"running": {}, "calendar": {}}

    def commit(self, write, asked_at):
        code, before = write.code, self.rooms.get(write.code, NO_ROOM)
        if not self.accepts(write, before):
            return False
        parts = {name: value for name, value in {**before.parts, **write.parts}.items() if value}
        rounds = dict(before.rounds)
        for one in write.rounds:
            rounds[one.number] = StoredRound(one.version + 1, one.state)
            self.logs[code, one.number] += one.log
            self._due_times["running"][code, one.number] = one.due_at
        rounds = {number: one for number, one in rounds.items() if one.state}
        for timeline, times in self._due_times.items() if write.parts else ():
            times[code, None] = write.due_at.get(timeline)
        for (kind, number), entry in write.history.items():
            self.histories[code, kind][number] = entry
        self.rooms[code] = StoredRoom(before.version + bool(write.parts), parts, rounds)
        self.referee.see_write(write, self.rooms[code], asked_at)
        for link in self.links:
            link.publish(code, write)
        return True

    def accepts(self, write, room):
        known = _versions_in(room)
        rounds_are_current = all(one.version == known.get(one.number, 0) for one in write.rounds)
        return write.version == room.version and rounds_are_current

    def due(self, timeline, until, limit):
        times = self._due_times[timeline].items()
        due = sorted((at, code) for (code, _), at in times if at is not None and at <= until)
        return list(dict.fromkeys(code for _, code in due))[:limit]

    def announce(self, speaker, presences):
        return {code: self._announce(speaker, code, said) for code, said in presences.items()}

    def _announce(self, speaker, code, presence):
        living = {link: said for link, said in self.presence[code].items() if said[1] > now()}
        before, _ = living.pop(speaker, (None, 0))
        room, elsewhere = self.rooms[code], [said[0] for said in living.values()]
        if presence:
            living[speaker] = (presence, now() + PRESENCE_LIFETIME_SECONDS)
        self.presence[code] = living
        for link in self.links:
            if presence != before and link is not speaker:
                link.publish(code, None)
        return PresenceReply(room.version, _versions_in(room), elsewhere)


def _versions_in(room):
    return {number: one.version for number, one in room.rounds.items()}


class Link(Store, Cluster):
    """`faults` counts those in force. "deaf" loses news in silence, and "dropped" owns up."""

    def __init__(self, memory, chance):
        self.faults = Counter()
        self.listeners = {}
        # Called with each write just before it is synced, and again just after.
        self.at_sync = lambda write, is_synced: None
        self._memory = memory
        self._chance = chance
        self._last_down = 0

    @property
    def cluster(self):
        return self if self._memory.is_shared else None

    @property
    def confirms_writes(self):
        return not any(self.faults[fault] for fault in NO_WRITE_IS_CONFIRMED)

    async def open(self):
        self._memory.links.append(self)

    async def close(self):
        self._memory.links.remove(self)

    async def check(self):
        """Takes no chance, since how often it is called depends on the real clock."""

    async def load(self, code):
        return await self._call(self._memory.rooms.get, code)

    async def commit(self, write):
        asked_at = millis()

        def sync():
            self.at_sync(write, False)
            if self.faults["no power"]:
                return False
            if is_stored := self._memory.commit(write, asked_at):
                self.at_sync(write, True)
            return is_stored

        return await self._write(sync)

    async def delete(self, code):
        raise NotImplementedError

    async def log(self, code, number, start, limit):
        return await self._call(lambda: self._memory.logs[code, number][start : start + limit])

    async def history(self, code, kind, before, limit):
        raise NotImplementedError

    async def due(self, timeline, until, limit):
        return await self._call(self._memory.due, timeline, until, limit)

    async def get_value(self, name):
        return await self._call(self._memory.values.get, name)

    async def set_value(self, name, value):
        await self._write(self._memory.values.update, {name: value})

    async def serve_operator(self, answer):
        pass

    async def watch(self, code, listener):
        await self._travel()
        self.listeners[code] = listener

    def unwatch(self, code):
        self.listeners.pop(code, None)

    async def announce(self, presences):
        return await self._call(self._memory.announce, self, presences)

    def publish(self, code, write):
        if code not in self.listeners or self.faults["deaf"] or self.faults["dropped"]:
            return
        delays = [0.002]
        if self.faults["jumbled"]:
            delays = [self._chance.uniform(0, 2) for _ in range(2)]
        for delay in delays:
            asyncio.get_running_loop().call_later(delay, self._deliver, code, write)

    def mend(self, fault):
        self.faults[fault] -= 1
        if fault == "down":
            self._last_down = now()
        elif fault == "dropped":
            for code in self.listeners:
                self.publish(code, None)

    def has_been_up_for(self, seconds):
        return not self.faults["down"] and now() - self._last_down > seconds

    def _deliver(self, code, write):
        if code in self.listeners:
            self.listeners[code](write)

    async def _write(self, *write):
        if self.faults["full"]:
            raise StoreError("full")
        if self.faults["late_write"]:
            asyncio.get_running_loop().call_later(self._chance.uniform(0, 1), *write)
            raise StoreError("no answer in time")
        saved = await self._call(*write)
        if self.faults["lost_reply"]:
            raise StoreError("the reply was cut off")
        return saved

    async def _call(self, operation, *arguments):
        await self._travel()
        if self.faults["down"]:
            raise StoreError("down")
        result = operation(*arguments)
        await self._travel()
        return result

    async def _travel(self):
        await asyncio.sleep(self._chance.uniform(0.001, 0.3 if self.faults["slow"] else 0.01))
