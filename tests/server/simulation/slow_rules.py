"""The referee's rules about time in slow rounds. It keeps its own count of the time served."""

from typing import NamedTuple

# Each stop and start may move a timer by this much: nodes save the time only now and then.
SECONDS_PER_OUTAGE = 35
# A poll, and a room's longest backoff after it failed to wake.
LATEST_SECONDS = 180


class Start(NamedTuple):
    """Of a round's wait for its next move."""

    seconds_served: float
    outages: int
    clock_start: int  # as the round has it


class SlowRules:
    """A slow room has one table here."""

    def __init__(self, referee):
        self._referee, self._troubles = referee, referee.troubles
        self._require, self._figures = referee.require, referee.figures
        self._starts = {}

    def see_round(self, code, before, after, move):
        if move and before.is_slow:
            self._see_move(code, before, move["by"])
        if not (after and after.is_slow) or (before and before.clock_start == after.clock_start):
            return
        # A failing store starts the timer again, but only for someone who is there.
        if move or not before or self._referee.has_players(code):
            served, outages = self._troubles.seconds_served(), self._troubles.outages
            start = Start(served, outages, after.clock_start)
            self._judge_start(code, self._starts[code] if before else start, start)
            self._starts[code] = start

    def check_none_overdue(self):
        for code, round_ in self._in_play():
            self._check_not_overdue(code, round_)

    def seconds_until_timeouts(self):
        return [self._time_left_in(code, round_)[0] for code, round_ in self._in_play()]

    def _see_move(self, code, round_, mover):
        self._figures[f"slow moves by {mover}"] += 1
        if not self._referee.has_players(code):
            self._figures["slow moves with nobody connected"] += 1
        if mover == "timer":
            self._figures["slow turns run out in a storm"] += self._referee.in_storm
            left, slack = self._time_left_in(code, round_)
            self._require(left < slack, "a slow turn is charged no downtime", code, left)
        self._check_not_overdue(code, round_)

    def _judge_start(self, code, before, start):
        """A timer that starts in the past costs its player the difference, run out or not."""
        counted = (start.clock_start - before.clock_start) / 1000
        lag = start.seconds_served - before.seconds_served - counted
        self._require(lag < self._slack_since(before), "a slow turn starts in full", code, lag)

    def _slack_since(self, start):
        return SECONDS_PER_OUTAGE * (1 + self._troubles.outages - start.outages)

    def _check_not_overdue(self, code, round_):
        left, slack = self._time_left_in(code, round_)
        in_time = -left < slack + LATEST_SECONDS
        self._require(in_time, "an overdue slow turn is played", code, -left)

    def _in_play(self):
        states = self._referee.states.items()
        rounds = ((code, one) for code, state in states for one in state.rounds.values())
        return [(code, one) for code, one in rounds if one.is_slow and not one.is_over]

    def _time_left_in(self, code, round_):
        """Until a move is due, and by how much the nodes' count of that may differ."""
        start = self._starts[code]
        allowed = 0 if round_.is_automated(round_.state.turn) else round_.turn_seconds
        waited = self._troubles.seconds_served() - start.seconds_served
        return allowed - waited, self._slack_since(start)
