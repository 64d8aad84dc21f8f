"""Moves that time makes: a bot's, a turn timer's, and the game's own clock's.

Every deadline follows from the stored round, so it survives a restart, and any node may fire it:
the store lets only one such write through. `timers` says from when each one counts.
"""

from collections.abc import Mapping
from typing import NamedTuple

from yourturn_engine.model import Millis, Seat
from yourturn_engine.position import Tick
from yourturn_engine.replies import Mover
from yourturn_engine.rooms.context import Context
from yourturn_engine.rooms.room import Change
from yourturn_engine.tables import ending, play, timers
from yourturn_engine.tables.round import Round
from yourturn_engine.values import Action

# Once no person is still playing, nobody wants to sit through the bots' ending.
HURRY = 0.15
# No bot is quicker, so none is asked for its move before then.
SHORTEST_PAUSE: Millis = 200


class BotChoice(NamedTuple):
    action: Action | None  # a seat that is not to act may let its chance pass
    pause: Millis


class Deadline(NamedTuple):
    at: Millis
    seat: Seat | None
    action: Action | None  # None until the bot has been asked
    by: Mover


def next_deadline(
    round_: Round, bot_pace: float, choices: Mapping[Seat, BotChoice]
) -> Deadline | None:
    """It asks no bot. One that is not in `choices` is taken to be as quick as a bot can be."""
    if round_.pause or round_.is_over:
        return None
    rules, state, deadlines = round_.rules, round_.state, []
    if (delay := rules.clock_delay(state)) is not None:
        deadlines.append(Deadline(round_.ticked_at + delay, None, Tick(), "clock"))
    for seat, end in timers.timer_ends(round_).items():
        deadlines.append(
            Deadline(end, seat, choices[seat].action if seat in choices else None, "timer")
        )
    for seat in _automated_seats(round_):
        action, pause = choices.get(seat) or (None, 0)
        if action or seat not in choices:
            wait = round(max(pause, SHORTEST_PAUSE) * _pace(round_, bot_pace))
            deadlines.append(Deadline(round_.wait_of(seat).since + wait, seat, action, "bot"))
    return min(deadlines, key=lambda deadline: deadline.at, default=None)


def fire_deadline(
    change: Change, round_: Round, deadline: Deadline, noticed_at: Millis, context: Context
) -> Change:
    """`deadline` has its action. It was found due at `noticed_at`, before any bot was asked."""
    assert deadline.action is not None
    now, seat = round_.time_in(context), deadline.seat
    if deadline.by != "bot" and timers.is_long_overdue(round_, deadline.at, noticed_at):
        return change.with_round(timers.restart(round_, now))
    if deadline.by == "timer" and round_.setup.in_tournament and not round_.is_slow:
        # Every other table is waiting for this one.
        assert seat is not None
        member = change.room.members.get(round_.setup.roster[seat])
        # A tab left open is no person, and this timer would forestall a call for a stand-in.
        is_idle = deadline.at - round_.wait_of(seat).since >= timers.IDLE
        if is_idle or (member and member.key not in context.present):
            round_ = play.with_stand_in(round_, seat)
    moved = play.move(round_, seat, deadline.action, context, deadline.by)
    return ending.with_move(change, *moved, context)


def _automated_seats(round_: Round) -> list[Seat]:
    if not (round_.setup.levels or round_.stand_ins):
        return []
    seats = round_.rules.to_act(round_.state) if round_.is_slow else round_.state.playing
    return [seat for seat in seats if round_.is_automated(seat)]


def _pace(round_: Round, bot_pace: float) -> float:
    gone = (*round_.setup.levels, *round_.leaving)
    return bot_pace * HURRY if all(seat in gone for seat in round_.state.playing) else bot_pace
