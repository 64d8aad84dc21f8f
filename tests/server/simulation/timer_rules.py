"""The referee's rules about a quick round's timers and its game's clock, by the true time."""

from tests.server.simulation.virtual_time import millis
from yourturn_engine.tables import timers

MAX_SKEW_MS = 50
CLOCK = None  # in place of a seat


def _counts_from(round_):
    """By the round's own time, for each seat and for its clock."""
    seats = range(len(round_.setup.roster))
    return {CLOCK: round_.ticked_at} | {seat: round_.wait_of(seat).since for seat in seats}


class TimerRules:
    def __init__(self, referee):
        self.last_outage = (0, 0)
        # The rooms that it can have kept from playing, or None for all.
        self.outage_met_in = None
        self._require, self._figures = referee.require, referee.figures
        # Each by room and round.
        self._began = {}
        self._paused_at = {}
        self._restarted_at = {}

    def see_round(self, code, before, after, move, asked_at):
        if (after or before).is_slow:
            return
        key = code, (after or before).setup.number
        if move and move["by"] == "timer":
            self._judge_timer(key, before, after, move["seat"])
        elif move and move["by"] == "clock":
            self._judge_tick(key, before, after)
        if after is None:
            self._began.pop(key, None)
            return
        began, earlier = self._began.setdefault(key, {}), _counts_from(before) if before else {}
        # A clock that has just caught up with the round starts it again at the same reading.
        if not move and before and after == timers.restart(before, after.clock_start):
            self._restarted_at[key] = asked_at
        if after.pause and not before.pause:
            self._figures["pauses"] += 1
            self._paused_at[key] = asked_at
        for seat, since in _counts_from(after).items():
            if before and before.pause and not after.pause:
                began[seat] += asked_at - max(began[seat], self._paused_at[key]) - 2 * MAX_SKEW_MS
            elif since != earlier.get(seat):
                began[seat] = asked_at

    def see_store_refuse(self, code):
        if self.outage_met_in is not None:
            self.outage_met_in.add(code)

    def _judge_timer(self, key, before, after, seat):
        # A race, such as a call of UNO, does not record the room's own time.
        is_dated = after and after.fresh_seq == after.seq
        waits = [after.clock_start - before.wait_of(seat).since] if is_dated else []
        waits += self._true_wait(key, seat)
        in_full = all(waited >= before.turn_seconds * 1000 for waited in waits)
        self._require(in_full, "no timer fires early", key, waits)
        began, ended = self.last_outage
        was_met = self.outage_met_in is None or key[0] in self.outage_met_in
        counts_from = max(self._began[key][seat], self._restarted_at.get(key, 0))
        charged = was_met and counts_from < began and ended < millis()
        self._require(not charged, "downtime is charged to nobody", key)

    def _judge_tick(self, key, before, after):
        waits = [after.ticked_at - before.ticked_at] if after else []
        waits += self._true_wait(key, CLOCK)
        in_full = all(waited >= before.rules.clock_delay(before.state) for waited in waits)
        self._require(in_full, "a game's clock fires once for each wait", key, waits)

    def _true_wait(self, key, seat):
        """After a step, a node whose clock is seconds ahead may cut one wait short by that much."""
        waited = millis() - self._began[key][seat] + 2 * MAX_SKEW_MS
        return [] if self._figures["clock steps"] else [waited]
