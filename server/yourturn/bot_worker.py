"""A process in which bots think: it reads jobs from stdin, and answers each on stdout.

It imports no more than the engine and the game, so it starts quickly. `hub/bot_pool.py` runs it.
"""

import faulthandler
import os
import pickle
import signal
import sys
import time
import traceback
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from pydantic_core import from_json

from yourturn_engine.game import Action, AnyGame, Level, State
from yourturn_engine.model import Seat
from yourturn_engine.moves import bot_action
from yourturn_engine.thinking import TIME_BUDGET

# Beyond the budget, so that a bot on a busy machine is late and not lost.
OVERRUN_SECONDS = 5
IMPORT_SECONDS = 30


class Job(NamedTuple):
    rules: AnyGame
    state: State
    seat: Seat
    seed: str
    legal: Sequence[Action]
    level: Level
    log: Sequence[bytes] = ()  # the round's entries, as stored

    def run(self) -> Action | None:
        entries = map(from_json, self.log)
        told = (entry.get("opening") or entry.get("events") or () for entry in entries)
        events = [self.rules.read_event(event) for some in told for event in some]
        due = time.monotonic() + TIME_BUDGET / 1000

        def time_left() -> int:
            return max(0, round((due - time.monotonic()) * 1000))

        rules, state, seat, seed, legal, level, _ = self
        return bot_action(rules, state, seat, seed, legal, level, events, time_left)


def serve() -> None:
    """Each answer is an action, None, or the text of a traceback. It ends with the server."""
    # Ctrl-C reaches the whole process group, and a bot's `print` must not mix with the answers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    jobs, answers = os.fdopen(0, "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    if sys.platform != "win32":
        os.nice(10)
    with suppress(BrokenPipeError):
        while jobs.peek(1):
            # These end the process and show the line, even from code that holds the interpreter.
            faulthandler.dump_traceback_later(IMPORT_SECONDS, exit=True)
            job: Job = pickle.load(jobs)
            faulthandler.dump_traceback_later(OVERRUN_SECONDS, exit=True)
            try:
                answer = pickle.dumps(job.run())
            except Exception:
                answer = pickle.dumps(traceback.format_exc())
            faulthandler.cancel_dump_traceback_later()
            answers.write(answer)
            answers.flush()
