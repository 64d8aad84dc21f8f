"""How long a table has been waiting for someone, and every reason to start that count again.

A turn timer, a bot's pause and the minute before a stand-in all count from a seat's `Wait`.
It starts again:

- after a move that is no race, except for seats that are still to make a simultaneous move;
- when the timer is set or changed;
- when the player takes their seat back from a stand-in;
- when the time went by with nobody able to play: the table was empty, the store was failing, or the
  timer is found long overdue.

A pause moves every count on by its own length. A slow round counts in running time, which stands
still while no node runs or the store is down, and its timers fire with nobody connected. So there,
arriving at an empty table restarts nothing.
"""

from collections.abc import Callable

from yourturn_engine.messages import MemberId
from yourturn_engine.model import Millis, Seat, WallTime
from yourturn_engine.rooms.context import Context
from yourturn_engine.tables.round import Pause, Round, Wait
from yourturn_engine.tables.table import Sitter, Table

# A tab left open is not a person at the table. After this long, the others may go on without it.
IDLE: Millis = 60_000
# A live server fires a deadline well within this. Any later, and nobody could have played.
DOWNTIME: Millis = 1500
SLOW_DOWNTIME: Millis = 30 * 60_000


def people_awaited(round_: Round) -> list[Wait]:
    """The seats that are to act, without those that a bot plays."""
    if round_.is_over:
        return []
    seats = round_.rules.to_act(round_.state)
    return [round_.wait_of(seat) for seat in seats if not round_.is_automated(seat)]


def timer_ends(round_: Round) -> dict[Seat, Millis]:
    if round_.turn_seconds is None:
        return {}
    turn = round_.turn_seconds * 1000
    return {wait.seat: wait.since + turn for wait in people_awaited(round_)}


def time_shown(round_: Round, context: Context) -> Millis:
    """What its timers count down against. It stands still in a pause."""
    return round_.pause.since if round_.pause else round_.time_in(context)


def idle_times(round_: Round) -> dict[Seat, Millis]:
    """For each seat that the others are waiting for, when it will have kept them too long."""
    if round_.is_slow or round_.pause:
        return {}
    return {wait.seat: wait.since + IDLE for wait in people_awaited(round_)}


def lobby_idle_times(table: Table, host: Seat | None) -> dict[Seat, Millis]:
    """As `idle_times`, between rounds. Nobody keeps anyone waiting until someone is ready."""
    if not table.has_someone_ready:
        return {}
    since = {seat: one.awaited_since for seat, one in table.sitters.items() if one.awaited_since}
    idle = {seat: at + IDLE for seat, at in since.items() if table.id_at(seat) not in table.ready}
    if host is not None and host in since and host not in idle:
        # The host's own minute runs from when they could start, with or without the others.
        idle[host] = max(*since.values(), *idle.values(), 0) + IDLE
    return idle


def with_timer(round_: Round, turn_seconds: int | None, context: Context) -> Round:
    """A change of pace may put the round on the other clock, so every count starts anew."""
    round_ = round_.but(turn_seconds=turn_seconds)
    return restart(round_, round_.time_in(context))


def paused(round_: Round, by: MemberId, context: Context) -> Round:
    return round_.but(pause=Pause(by=by, since=round_.time_in(context)))


def unpaused(round_: Round, context: Context) -> Round:
    length = round_.time_in(context) - time_shown(round_, context)
    return _shifted(round_, lambda moment: moment + length).but(pause=None)


def restart(round_: Round, now: Millis) -> Round:
    """Give whoever is to act their whole time again."""
    return _shifted(round_, lambda _: now).but(pause=round_.pause and round_.pause.but(since=now))


def after_return(round_: Round, seat: Seat, context: Context) -> Round:
    """The player has taken their seat back from a stand-in."""
    to_act, now = round_.rules.to_act(round_.state), time_shown(round_, context)
    if seat not in to_act:
        return round_
    others = [wait for wait in round_.waits if wait.seat != seat]
    return round_.but(waits=(*others, round_.wait_of(seat)._replace(since=now)))


def after_arrival(round_: Round, context: Context, asleep: bool) -> Round:
    """`asleep` says that nobody can have been playing it just before."""
    end, now = min(timer_ends(round_).values(), default=None), round_.time_in(context)
    if end is None or round_.pause:
        return round_
    time_was_lost = is_long_overdue(round_, end, now) if round_.is_slow else asleep or end < now
    return restart(round_, now) if time_was_lost else round_


def was_interrupted(round_: Round, failed_at: Millis) -> bool:
    """Whether the store's last failure, on the round's clock, fell while a turn timer ran."""
    timed = people_awaited(round_) if round_.turn_seconds and not round_.pause else []
    return any(failed_at > wait.since for wait in timed)


def is_long_overdue(round_: Round, end: Millis, now: Millis) -> bool:
    return now > end + (SLOW_DOWNTIME if round_.is_slow else DOWNTIME)


def after_new_terms(table: Table) -> Table:
    """Everyone has a whole minute to look at them. Whoever was ready for others is asked again."""
    terms = table.terms
    ready = {who: word for who, word in table.ready.items() if word.terms in (None, terms)}
    return with_new_minute(table.but(ready=ready), table.people)


def with_new_minute(table: Table, people: list[MemberId]) -> Table:
    return _with_each(table, lambda one: one.but(awaited_since=None) if one.id in people else one)


def note_waiting(table: Table, now: WallTime) -> Table:
    """Between rounds, start the minute of each seated person for whom it is not yet running."""

    def noted(sitter: Sitter) -> Sitter:
        is_running = sitter.awaited_since is not None and sitter.awaited_since <= now
        return sitter if is_running or sitter.level else sitter.but(awaited_since=now)

    return _with_each(table, noted)


def _with_each(table: Table, change: Callable[[Sitter], Sitter]) -> Table:
    seats = tuple([sitter and change(sitter) for sitter in table.seats])
    return table if seats == table.seats else table.but(seats=seats)


def _shifted(round_: Round, move: Callable[[Millis], Millis]) -> Round:
    return round_.but(
        clock_start=move(round_.clock_start),
        ticked_at=move(round_.ticked_at),
        waits=tuple(wait._replace(since=move(wait.since)) for wait in round_.waits),
        reminded={seat: move(end) for seat, end in round_.reminded.items()},
    )
