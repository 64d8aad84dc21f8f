"""Every kind of fault. Each lasts for the seconds that it is given, and then mends."""

import asyncio
from contextlib import suppress
from itertools import cycle

from tests.server.simulation.faulty_game import FATAL_BUGS
from tests.server.simulation.machines import Machine
from tests.server.simulation.memory_store import DISK_FAULTS, LINK_FAULTS
from tests.server.simulation.virtual_time import millis

CLOCK_STEPS_MS = (3000, 3600_000, 40 * 24 * 3600_000)
WRITE_AWAITED_SECONDS = 10


class Faults:
    def __init__(self, world):
        self._world, self._chance, self._referee = world, world.chance, world.referee
        self._next_bug = cycle(FATAL_BUGS)

    async def break_link(self, seconds):
        fault = self._chance.choice(LINK_FAULTS if self._world.memory.is_shared else DISK_FAULTS)
        with self._counted(f"link {fault}"):
            await self._break(self._chance.choice(self._world.machines), fault, seconds)

    async def kill_node(self, seconds):
        if living := [machine for machine in self._world.machines if machine.alive]:
            with self._counted("node killed"):
                await self._kill(self._chance.choice(living), seconds)

    async def cut_power(self, seconds):
        """In the middle of a write, which is lost unless it has just been synced."""
        await self._cut_power("power cut", lambda write: write.rounds, seconds)

    async def crash_at_a_rounds_end(self, seconds):
        """Between its last move being decided and its result being shown."""
        await self._cut_power("crash at a round's end", lambda write: write.history, seconds)

    async def step_clock(self, seconds):
        """Back or forward. One node's is soon put right, but all of them may stay as they are."""
        step = self._chance.choice(CLOCK_STEPS_MS) * self._chance.choice((-1, 1))
        clocks = [machine.clock for machine in self._world.machines]
        stepped = self._chance.choice((clocks, self._chance.sample(clocks, 1)))
        self._referee.figures["clock steps"] += 1
        with self._counted("clock stepped"):
            for clock in stepped:
                clock.error_ms += step
            await asyncio.sleep(seconds)
            if stepped != clocks or self._chance.random() < 0.5:
                for clock in stepped:
                    clock.error_ms -= step

    async def break_game(self, seconds):
        """Each round of the faulty game gets a bug of its own, and for a while none can start."""
        bugs = self._world.bugs
        with self._counted("game broken"):
            for state in self._referee.states.values():
                for round_ in state.rounds.values():
                    if round_.rules.id == "faulty":
                        bugs.in_round.setdefault(round_.state.mark, next(self._next_bug))
            bugs.in_setup += 1
            await asyncio.sleep(seconds)
            bugs.in_setup -= 1

    async def drop_people(self, seconds):
        people = self._world.everyone
        dropped = self._chance.sample(people, len(people) // 3)
        with self._counted("people dropped"):
            for person in dropped:
                person.away += 1
                person.drop()
            await asyncio.sleep(seconds)
            for person in dropped:
                person.away -= 1

    async def kill_every_node(self, seconds):
        faults = [self._kill(machine, seconds) for machine in self._world.machines]
        await self._total_outage("every node killed", faults, seconds)

    async def stop_store(self, seconds):
        faults = [self._break(machine, "down", seconds) for machine in self._world.machines]
        # A lone node sends no heartbeats, so a disk that fails stops only those who try to move.
        met_in = None if self._world.memory.is_shared else set()
        await self._total_outage("store down", faults, seconds, met_in)

    async def lose_notifications(self, seconds):
        """Not counted, since it is what a calm spell is like."""
        await self._break(self._chance.choice(self._world.machines), "deaf", seconds)

    def _counted(self, kind):
        self._referee.figures.update(("faults", f"faults: {kind}"))
        return self._referee.troubles.fault()

    async def _total_outage(self, kind, faults, seconds, met_in=None):
        self._referee.timers.outage_met_in = met_in
        self._referee.timers.last_outage = (millis(), millis() + seconds * 1000)
        with self._counted(kind):
            await asyncio.gather(*faults)

    async def _cut_power(self, kind, is_awaited, seconds):
        machine, once_synced = (
            self._chance.choice(self._world.machines),
            self._chance.random() < 0.5,
        )
        link, cut = machine.link, asyncio.Event()

        def at_sync(write, is_synced):
            if machine.alive and is_awaited(write) and is_synced == once_synced:
                link.faults["no power"] += 1
                machine.kill()
                cut.set()

        link.at_sync = at_sync
        with suppress(TimeoutError):
            async with asyncio.timeout(WRITE_AWAITED_SECONDS):
                await cut.wait()
        link.at_sync = lambda *_: None
        if cut.is_set():
            with self._counted(f"{kind}, {'after' if once_synced else 'before'} the sync"):
                await self._kill(machine, seconds)

    async def _break(self, machine, fault, seconds):
        machine.link.faults[fault] += 1
        self._note_service()
        await asyncio.sleep(seconds)
        machine.link.mend(fault)
        self._note_service()

    async def _kill(self, machine, seconds):
        machine.kill()
        self._note_service()
        await asyncio.sleep(seconds)
        machines = self._world.machines
        machines[machines.index(machine)] = Machine(self._world, machine.clock)
        self._note_service()

    def _note_service(self):
        machines = self._world.machines
        self._referee.troubles.see_service(any(one.link.confirms_writes for one in machines))
