"""Bingo with no waiting, for tests that play it to its end."""

from yourturn_engine.games.bingo.rules import Bingo


class Rush(Bingo):
    id = "rush"

    def clock_delay(self, state):
        """The caller waits for each claim, so a slow machine misses none."""
        return None if any(self.legal(state, seat) for seat in state.playing) else 1
