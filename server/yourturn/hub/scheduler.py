"""Wakes a room when a bot, a timer or a game's clock is due, or when someone keeps others waiting.

Only a node with one of a table's people connected keeps its time, so an empty table sleeps, unless
it is slow and `waker` opens it. When things fall due is the engine's business, in `tables/`.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING

from yourturn.hub import bots
from yourturn.hub.alarm import Alarm
from yourturn.stores.base import StoreError
from yourturn_engine.errors import Refusal
from yourturn_engine.messages import TableId
from yourturn_engine.model import Millis, Seat
from yourturn_engine.rooms.context import Context
from yourturn_engine.rooms.rights import Scene
from yourturn_engine.rooms.room import Change
from yourturn_engine.tables import deadlines, heats, placing, timers
from yourturn_engine.tables.deadlines import BotChoice, Deadline
from yourturn_engine.tables.round import Round

if TYPE_CHECKING:
    from yourturn.hub.live_room import LiveRoom

RETRY: Millis = 500


@dataclass(slots=True)
class Plan:
    """For one round. What its bots chose is kept while their pause runs."""

    alarm: Alarm = field(default_factory=Alarm)
    is_playing: bool = False
    seq: int = 0
    choices: dict[Seat, BotChoice] = field(default_factory=dict)

    def choices_in(self, round_: Round) -> dict[Seat, BotChoice]:
        if self.seq != round_.seq:
            self.seq, self.choices = round_.seq, {}
        return self.choices


class Scheduler:
    __slots__ = ("_attended", "_failed_at", "_idle_tables", "_live", "_plans", "_waiting")

    def __init__(self, live: "LiveRoom") -> None:
        self._live = live
        self._plans: dict[int, Plan] = {}
        self._attended: set[TableId] = set()
        # For what time alone changes in `may`, and in a tournament.
        self._waiting = Alarm()
        self._idle_tables: set[TableId] = set()
        self._failed_at: Millis | None = None  # on the steady clock

    def close(self) -> None:
        for alarm in (self._waiting, *(plan.alarm for plan in self._plans.values())):
            alarm.cancel()
        del self._live

    def after_moves(self, rounds: Iterable[Round]) -> None:
        for round_ in rounds:
            self._schedule(round_)
            if round_.setup.table in self._idle_tables or not self._waiting.is_set:
                self._look_at_waiting()

    def after_change(self) -> None:
        """Of anything, presence included."""
        state, here = self._live.state, {client.member for client in self._live.clients.all}
        tables = state.room.tables.values()
        attended = (
            one for one in tables if not here.isdisjoint(placing.attendants(state.room, one))
        )
        self._attended = {table.id for table in attended}
        for plan in self._plans.values():
            # A change of pace puts a round on another clock.
            plan.alarm.cancel()
        self._plans = {
            number: plan for number, plan in self._plans.items() if number in state.rounds
        }
        for round_ in state.rounds.values():
            self._schedule(round_)
        self._look_at_waiting()

    def after_store_failure(self) -> None:
        self._failed_at = self._live.node.failed_at
        self.after_change()

    def was_interrupted(self, round_: Round, anywhere: bool = True) -> bool:
        """Whether the store failed while its timer ran: for any room, or else for this one."""
        live = self._live
        failed_at = live.node.failed_at if anywhere else self._failed_at
        if failed_at is None or (anywhere and round_.is_slow):
            return False
        return timers.was_interrupted(
            round_, round_.time_in(live.context()) - live.clock.since(failed_at)
        )

    async def play_due_move(self, number: int) -> None:
        """Bots think outside the room's lock, so the move is checked again inside it."""
        live, plan = self._live, self._plans.setdefault(number, Plan())
        if (round_ := live.state.rounds.get(number)) is None:
            return
        noticed_at, choices = round_.time_in(live.context()), plan.choices_in(round_)

        def due_in(current: Round) -> Deadline | None:
            # Bots pause only so that people can follow.
            pace = live.node.bot_pace if live.clients.presence.keys else 0
            deadline = deadlines.next_deadline(current, pace, choices)
            return deadline if deadline and deadline.at <= noticed_at else None

        def fire(change: Change, context: Context) -> Change:
            current = change.rounds.get(number)
            if current is None or current.seq != round_.seq:
                return change
            if self.was_interrupted(current, anywhere=False):
                return change.with_round(timers.restart(current, current.time_in(context)))
            deadline = due_in(current)
            if deadline is None or deadline.action is None:
                return change
            try:
                return deadlines.fire_deadline(change, current, deadline, noticed_at, context)
            except Refusal as refusal:
                raise RuntimeError(
                    "The game refused an action that it listed as legal"
                ) from refusal

        try:
            while (due := due_in(round_)) and due.action is None and due.seat is not None:
                choices[due.seat] = await bots.choose(live.node, live.code, round_, due.seat)
            if due or self.was_interrupted(round_, anywhere=False):
                await live.change(fire)
        except (Refusal, StoreError):
            raise
        except Exception:
            live.game_failed(round_.setup.table)

    def _schedule(self, round_: Round) -> None:
        if round_.setup.table not in self._attended:
            return
        live, number = self._live, round_.setup.number
        plan = self._plans.get(number)
        try:
            choices = plan.choices_in(round_) if plan else {}
            deadline = deadlines.next_deadline(round_, live.node.bot_pace, choices)
        except Exception:
            live.game_failed(round_.setup.table)
            return
        if deadline is None:
            return
        at, now = deadline.at, round_.time_in(live.context())
        if self._failed_at is not None:
            # Soon, before a node that saw no failure can fire the timer.
            at = now if self.was_interrupted(round_, anywhere=False) else at
            at = max(at, now + RETRY - live.clock.since(self._failed_at))
        plan = plan or self._plans.setdefault(number, Plan())
        plan.alarm.ring_by(at, now, partial(self._ring, number, plan))

    def _ring(self, number: int, plan: Plan) -> None:
        async def play() -> None:
            await self._live.background.run(partial(self.play_due_move, number))
            plan.is_playing = False
            if round_ := self._live.state.rounds.get(number):
                self._schedule(round_)

        if not plan.is_playing:
            plan.is_playing = True
            self._live.background.soon(play)

    def _look_at_waiting(self) -> None:
        live, was_idle = self._live, self._idle_tables
        state, context = live.state, live.context()
        self._idle_tables, coming = set(), [context.now + timers.IDLE]
        for table in state.room.tables.values():
            scene = Scene(state, table, context)
            try:
                times = scene.idle_times.values()
            except Exception:
                live.game_failed(table.id)
                continue
            coming += [at for at in times if at > context.now]
            if any(at <= context.now for at in times):
                self._idle_tables.add(table.id)
        if self._attended and (at := heats.next_look(state.room, context)) is not None:
            coming.append(at if at > context.now else context.now + RETRY)
            if at <= context.now:
                live.background.soon(self._advance_tournament)
        self._waiting.ring_by(min(coming), context.now, self._look_at_waiting)
        if was_idle or self._idle_tables:
            live.clients.send_rooms()

    async def _advance_tournament(self) -> None:
        await self._live.change(heats.advance)
