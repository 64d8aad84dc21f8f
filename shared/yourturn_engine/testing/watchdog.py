"""Stops a game's code that does not return. The contract suite and the server both run under it.

It looks on from another thread, so a move that returns pays nothing for it.
"""

import ctypes
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

from yourturn_engine.game import Game

LOOKS = 10


class RuleHangs(Exception):
    """It is raised inside the code that hangs, so its traceback shows the line."""

    def __str__(self) -> str:
        return "A rule of the game hangs, and was stopped"


@contextmanager
def stopping_hangs(seconds: float) -> Iterator[None]:
    """Raises `RuleHangs` in this thread whenever one call of a game's method lasts `seconds`."""
    watched, done = threading.get_ident(), threading.Event()

    def watch() -> None:
        call, looks = None, 0
        while not done.wait(seconds / LOOKS):
            before, call = call, _call_of_a_game(sys._current_frames().get(watched))
            looks = looks + 1 if call and call is before else 0
            if looks == LOOKS:
                looks, thread = 0, ctypes.c_ulong(watched)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(RuleHangs))

    watchdog = threading.Thread(target=watch, name="watchdog", daemon=True)
    watchdog.start()
    try:
        yield
    finally:
        done.set()
        watchdog.join()


def _call_of_a_game(frame: FrameType | None) -> FrameType | None:
    """The outermost frame of a method of any game."""
    if frame is None:
        return None
    kinds: list[type] = [Game]
    methods, found = set(), None
    for kind in kinds:
        kinds += kind.__subclasses__()
        for member in (one for base in kind.__mro__ for one in [*vars(base).values()]):
            # A property and a class method each wrap their function.
            function = getattr(member, "fget", getattr(member, "__func__", member))
            methods.add(getattr(function, "__code__", None))
    while frame:
        found, frame = frame if frame.f_code in methods else found, frame.f_back
    return found
