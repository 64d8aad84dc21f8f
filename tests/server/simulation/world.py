"""One node or several, and rooms of every game and pace, through days and nights of faults.

A day is a storm of short faults and a calm spell, with everybody there. At night the quick rooms
are empty, so that an hour costs little, and the faults are few and long. Each night ends as a slow
turn is about to run out, which it then does in the storm.

The same seed always gives the same run. For a long one:

    python -m tests.server.simulation.world SEED FAULTS NODES [GAME ...]
"""

import asyncio
import logging
import random
import sys
from contextlib import nullcontext
from types import SimpleNamespace
from unittest.mock import patch

from tests.server.simulation.faults import Faults
from tests.server.simulation.faulty_game import Bugs, GameFault, game_with
from tests.server.simulation.machines import Machine, WallClock
from tests.server.simulation.memory_store import Memory
from tests.server.simulation.people import (
    Clubber,
    Correspondent,
    Guest,
    Organiser,
    Owner,
    Person,
    joining,
)
from tests.server.simulation.push_service import PushService, with_its_room
from tests.server.simulation.referee import Referee
from tests.server.simulation.virtual_time import VirtualLoop, now
from yourturn.identifiers import key_of
from yourturn.stores.base import HEARTBEAT_SECONDS, PRESENCE_LIFETIME_SECONDS
from yourturn_engine.games import GAMES
from yourturn_engine.games.bingo.rules import Bingo
from yourturn_engine.messages import AddBot, Configure, NewRoom
from yourturn_engine.records.record import record_from
from yourturn_engine.records.replay import verify
from yourturn_engine.rooms import commands

FAULTS_PER_STORM = 20
TURN_SECONDS = 10
GUESTS = 5
CLUB_SEATS = {"uno": 3, "faulty": 2}
CLUBBERS = 6
OPTIONS = {"bingo": {"pace": 2}}
QUIET_SECONDS = 40
ALL_GAMES = (*GAMES, "faulty")
PATIENCE_SECONDS = 2 * TURN_SECONDS
HOUR = 3600
# An idle node looks for work every second, which would be nearly all the cost of a night.
NIGHT_POLL_SECONDS = 20


class LoggedExceptions(logging.Handler):
    """The server logs what it catches. Only the faulty game has an excuse."""

    def __init__(self, referee):
        super().__init__()
        self._referee = referee

    def emit(self, record):
        error = record.exc_info and record.exc_info[1]
        if isinstance(error, GameFault):
            self._referee.figures[f"faults logged in {error}"] += 1
        elif error:
            self._referee.require(False, "the server raises nothing", self.format(record))


class World:
    def __init__(self, chance, nodes, clocks_step_after):
        self.chance = chance
        self._nodes = nodes
        self._clocks_step_after = clocks_step_after
        self.bugs = Bugs()
        self.referee = Referee(self.bugs)
        self.memory = Memory(self.referee, is_shared=nodes > 1)
        self.push_service = PushService(self.referee, chance)
        self.faults = Faults(self)
        self.daytime = asyncio.Event()
        self.people = []  # of the quick rooms
        self.correspondents = []
        self.timed_players_doze_until = 0
        self.staying_put = False  # nobody leaves a room for good, or is removed

    @property
    def everyone(self):
        return self.people + self.correspondents

    async def run(self, faults, games, slow_rooms):
        asyncio.get_running_loop().set_exception_handler(self.crashed)
        self.machines = [Machine(self, WallClock(self.chance)) for _ in range(self._nodes)]
        await self.machines[0].serving.wait()
        for game in games:
            await self._open_quick_room(game, seats=2, turn_seconds=None)
            await self._open_quick_room(game, seats=3, turn_seconds=TURN_SECONDS)
            if slow_rooms and not GAMES[game].live_only:
                await self._open_slow_room(game, keenness=0.5)
                await self._open_slow_room(game, keenness=0)
            if game in CLUB_SEATS:
                await self._open_club(game)
            if game == "faulty":
                await self._open_evening(game)
        lives = [asyncio.create_task(person.live()) for person in self.everyone]
        days = asyncio.create_task(self._days(faults))
        first_foul = asyncio.create_task(self.referee.fouled.wait())
        await asyncio.wait([days, first_foul], return_when=asyncio.FIRST_COMPLETED)
        if days.done():
            days.result()
        for life in lives:
            self.referee.require(life.cancel(), "the people keep going", life)
        for machine in self.machines:
            machine.kill()
        self.referee.figures["virtual seconds"] = round(now())

    async def _days(self, faults):
        self._call_correspondents(within_seconds=1)
        while self.referee.figures["faults"] < faults:
            if self.correspondents:
                await self._night()
            self.daytime.set()
            await self._storm()
            await self._calm()
        await self._quiet_spell()
        await self._clocks_fall_back()
        await self._everyone_goes()
        self._check_records()

    def crashed(self, *details, **_):
        self.referee.require(False, "the server raises nothing", sys.exception(), details)

    async def _make_room(self, game, owner, guests=(), then=(), **settings):
        """`then` are the owner's first commands."""
        hub, key = self.machines[0].hub, key_of(owner)
        wanted = NewRoom(game=game, name=owner, options=OPTIONS.get(game, {}), **settings)
        code = (await hub.create(wanted, key, "192.0.2.1")).code
        with hub.using(code) as live:
            for guest in guests:
                await live.change(joining(guest, guest))
            for one in then:
                await live.change(lambda change, at, one=one: commands.handle(change, key, one, at))
        return code

    async def _open_room(self, game, seats, turn_seconds):
        """Ana, Ben, and bots in any other seats."""
        seats = min(max(seats, GAMES[game].min_seats), GAMES[game].max_seats)
        bots = [AddBot(type="add_bot")] * (seats - 2)
        return await self._make_room(
            game, "ana", ["ben"], bots, seats=seats, turn_seconds=turn_seconds
        )

    async def _open_quick_room(self, game, seats, turn_seconds):
        """Ana has two tabs, and there is a watcher. With no timer, nobody wants notifications."""
        code = await self._open_room(game, seats=seats, turn_seconds=turn_seconds)
        for token in ("ana", "ana", "ben", None):
            self.people.append(Person(self, code, token, wants_push=bool(turn_seconds)))

    async def _open_slow_room(self, game, keenness):
        code = await self._open_room(game, seats=3, turn_seconds=HOUR)
        self.correspondents += [Correspondent(self, code, who, keenness) for who in ("ana", "ben")]

    async def _open_club(self, game):
        """Open seating, with more people than seats, and a watcher."""
        cap = Configure(type="configure", seats=CLUB_SEATS[game])
        code = await self._make_room(
            game, "olga", then=[cap], open_seating=True, turn_seconds=TURN_SECONDS
        )
        guests = [Guest(self, code, wants_push=number % 2 == 0) for number in range(GUESTS)]
        self.people += [Owner(self, code, "olga", wants_push=True), *guests, Person(self, code)]

    async def _open_evening(self, game):
        """Several tables, and tournaments."""
        names = [f"clubber {number}" for number in range(CLUBBERS)]
        code = await self._make_room(
            game, "omar", names, open_seating=True, turn_seconds=TURN_SECONDS
        )
        clubbers = [Clubber(self, code, name, wants_push=name in names[::2]) for name in names]
        self.people += [Organiser(self, code, "omar"), *clubbers, Person(self, code)]

    def _call_correspondents(self, within_seconds):
        for person in self.correspondents:
            person.call(within_seconds)

    def _clock_faults(self):
        are_due = self.referee.figures["faults"] >= self._clocks_step_after
        return [self.faults.step_clock] if are_due else []

    async def _night(self):
        self.daytime.clear()
        for person in self.people:
            person.drop()
        with (
            patch("yourturn.hub.waker.POLL_SECONDS", NIGHT_POLL_SECONDS),
            patch("yourturn.hub.hub.RECOVERY_CHECK_SECONDS", HOUR),
        ):
            await self._long_faults()
            coming = [left for left in self.referee.slow.seconds_until_timeouts() if left > 60]
            early = self.chance.uniform(0, 40)
            await asyncio.sleep(min(coming, default=0) - early - NIGHT_POLL_SECONDS)
        await asyncio.sleep(NIGHT_POLL_SECONDS)
        self.referee.slow.check_none_overdue()
        self._call_correspondents(within_seconds=40)

    async def _long_faults(self):
        faults, uniform = self.faults, self.chance.uniform
        partial = [faults.kill_node, faults.break_link, *self._clock_faults()]
        total = [
            (faults.kill_every_node, uniform(600, 72 * HOUR)),
            (faults.stop_store, uniform(600, 1500)),
        ]
        plan = [*((fault, uniform(1, 300)) for fault in partial), self.chance.choice(total)]
        self.chance.shuffle(plan)
        for fault, seconds in plan:
            await asyncio.sleep(uniform(200, 600))
            self.referee.slow.check_none_overdue()
            await fault(seconds)
            # So that moves are made at nodes which have only just come back.
            self._call_correspondents(within_seconds=5)

    async def _storm(self):
        self.staying_put = False
        self.referee.in_storm = True
        faults = self.faults
        kinds = [faults.kill_node, faults.drop_people, faults.break_game, *self._clock_faults()]
        kinds += [faults.cut_power, faults.crash_at_a_rounds_end]
        # Each of those at least once, and the rest mostly broken links.
        kinds += self.chance.choices(
            [*kinds, *[faults.break_link] * 6], k=FAULTS_PER_STORM - 1 - len(kinds)
        )
        self.chance.shuffle(kinds)
        async with asyncio.TaskGroup() as storm:
            for kind in kinds:
                await asyncio.sleep(self.chance.uniform(0, 3))
                storm.create_task(kind(self.chance.uniform(0.1, 8)))
        self.staying_put = True
        await asyncio.sleep(2)
        seconds = self.chance.choice([HEARTBEAT_SECONDS + 1] * 3 + [TURN_SECONDS + 1])
        # So that the timers which the outage interrupted do run out.
        self.timed_players_doze_until = now() + seconds + TURN_SECONDS
        await (faults.kill_every_node if self.chance.random() < 0.3 else faults.stop_store)(seconds)
        self.referee.in_storm = False

    def _quick_rooms(self):
        return list(dict.fromkeys(person.code for person in self.people))

    async def _calm(self):
        """The store answers, though notifications may be lost. All must come right by itself."""
        require, before = self.referee.require, self.referee.moves.copy()
        await self.faults.lose_notifications(PRESENCE_LIFETIME_SECONDS + HEARTBEAT_SECONDS)
        stored = dict(self.referee.states)
        unanswered = {ref for person in self.people for ref in person.unanswered}
        await self.faults.lose_notifications(HEARTBEAT_SECONDS + 0.5)
        for person in self.people:
            self._check_screen(person.socket, stored[person.code])
            require(not unanswered & set(person.unanswered), "every command is answered")
        await self._check_play_goes_on(before, "play goes on")

    async def _check_play_goes_on(self, before, rule):
        """People may take a while to go on from a pause, or to find a table."""
        for _ in range(PATIENCE_SECONDS):
            still = [one for one in self._quick_rooms() if self.referee.moves[one] == before[one]]
            if not still:
                return
            await asyncio.sleep(1)
        self.referee.require(False, rule, still)

    def _check_screen(self, socket, state):
        require, room, shown = self.referee.require, state.room, socket.latest.get("room")
        require(shown, "no screen stays stale", room.code)
        if not shown:
            return
        if table := room.tables.get(shown["table"]):
            round_ = state.round_on(table)
            # An abandoned round is cleared away, and its last state with it.
            is_seen = not round_ or socket.seqs[table.id] >= round_.seq
            is_fresh = shown["round"] >= table.last_round and (
                is_seen or shown["status"] == "waiting"
            )
        else:
            is_fresh = shown["table"] >= room.counter  # opened since
        require(is_fresh, "no screen stays stale", room.code)
        staying = [one for one in shown["seats"] if not one["leaving"]]
        all_here = all(one["online"] for one in (*staying, *shown["members"]))
        require(all_here and shown["watchers"] == [None], "presence comes true", room.code)

    async def _quiet_spell(self):
        """Only with no fault at all does every node know who is here, and so whose turn to sit."""
        self.referee.members.presence_is_true = True
        await asyncio.sleep(QUIET_SECONDS)
        self.referee.members.presence_is_true = False

    async def _clocks_fall_back(self):
        """In the middle of bots' turns, with no outage or bug that would start them afresh."""
        for _ in range(120):
            self.referee.figures["clock steps"] += 1
            for machine in self.machines:
                machine.clock.error_ms -= 3600_000
            await asyncio.sleep(0.25)
        await self._check_play_goes_on(self.referee.moves.copy(), "no step stops play")

    async def _everyone_goes(self):
        """The players go and then the watchers. The referee minds that no quick room moves."""
        for watchers_too in (False, True):
            for person in self.everyone:
                if watchers_too or person.key or isinstance(person, Guest):
                    person.away += 1
                    person.drop()
            await asyncio.sleep(4 * TURN_SECONDS)
        self.referee.slow.check_none_overdue()
        left = [set(machine.hub._rooms) for machine in self.machines]
        # A slow room is there for a moment whenever it is woken.
        await asyncio.sleep(0.5)
        left = [one & set(its.hub._rooms) for one, its in zip(left, self.machines, strict=True)]
        self.referee.require(not any(left), "idle rooms leave memory", left)

    def _check_records(self):
        memory = self.memory
        for (code, number), log in memory.logs.items():
            round_ = self.referee.states[code].rounds.get(number)
            if round_ is None or round_.is_over:
                with self.bugs.mended():
                    verify(record_from(log))
                self.referee.figures["rounds verified"] += 1
        stored = repr((memory.rooms, memory.logs, memory.histories))
        self.referee.members.check_erased(stored.encode())


def simulate(seed, faults, nodes=2, games=ALL_GAMES, clocks_step_after=40, slow_rooms=True):
    """Gives the referee of a clean run. Any failure names the seed.

    Clocks keep true time for the first faults, when timers can be held to the millisecond.
    Without slow rooms there are no nights.
    """
    chance = random.Random(seed)
    world = World(chance, nodes, clocks_step_after)
    seeded = SimpleNamespace(choice=chance.choice, token_hex=lambda n: chance.randbytes(n).hex())
    log = LoggedExceptions(world.referee)
    try:
        with (
            patch("yourturn.identifiers.secrets", seeded),
            patch("yourturn.hub.hub.stopping_hangs", nullcontext),
            patch("yourturn.hub.waker.random", chance),
            patch("yourturn.hub.notifier.notification_for", with_its_room),
            patch("yourturn.failures.QUIET_SECONDS", 0),
            patch.dict("yourturn.failures._quiet_until", clear=True),
            patch.multiple(logging.getLogger("yourturn"), handlers=[log], propagate=False),
            patch.dict(GAMES, bingo=Bingo, faulty=game_with(world.bugs)),
            asyncio.Runner(loop_factory=VirtualLoop) as runner,
        ):
            runner.run(world.run(faults, games, slow_rooms))
        assert not world.referee.fouls, world.referee.fouls[0]
    except Exception as failure:
        raise AssertionError(f"Seed {seed}, {faults} faults, {nodes} nodes: {failure}") from failure
    return world.referee


if __name__ == "__main__":
    finished = simulate(*map(int, sys.argv[1:4]), games=sys.argv[4:] or ALL_GAMES)
    for name, figure in sorted(finished.figures.items()):
        print(f"{name}: {figure}")
    print(f"trace: {finished.trace.hexdigest()}")
