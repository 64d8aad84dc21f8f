"""Games whose bots are slow, or worse. Each is noughts and crosses."""

import os
import time
from pathlib import Path
from typing import Literal

from tests.games.noughts import Noughts


class PonderOptions(Noughts.options_model):
    habit: Literal["a_second", "waits", "dies", "hangs", "raises", "rule_hangs"] = "a_second"
    folder: str = ""  # with `waits`, it makes `thinking` here, and answers once there is a `go`


class Ponder(Noughts):
    """A plain `bot`, as a package would have. Its habit shows at its first move."""

    id = "ponder"
    options_model = PonderOptions

    def bot(self, view, seat, legal):
        if seat not in view.squares:
            getattr(self, f"_{self.options.habit}")()
        print("What a bot prints does no harm")
        return legal[-1]

    def resign(self, state, seat, dice):
        if self.options.habit == "rule_hangs":
            self._hangs()
        return super().resign(state, seat, dice)

    def _a_second(self):
        done = time.thread_time() + 1
        while time.thread_time() < done:
            pass

    def _waits(self):
        Path(self.options.folder, "thinking").touch()
        while not Path(self.options.folder, "go").exists():
            time.sleep(0.01)

    def _dies(self):
        os._exit(1)

    def _hangs(self):
        while True:
            pass

    def _raises(self):
        raise ZeroDivisionError("on purpose")


class Recall(Noughts):
    """Its bot marks the square whose number is that of the marks that it has seen, plus four."""

    id = "recall"
    bot_levels = ("normal", "hard")

    def bot_turn(self, turn):
        assert (turn.level, 0 < turn.time_left() <= 2000) == ("hard", True)
        return next(mark for mark in turn.legal if mark.square == len(turn.seen) + 4)
