"""Plays bots against each other in this process, and counts who wins.

A round follows from its seed alone: the dice, who sits where, and each bot's chance.
"""

import random
import traceback
from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from math import sqrt
from pathlib import Path
from statistics import NormalDist
from typing import Any, NamedTuple

from yourturn.sdk.bots import BUILTIN_BOTS, Bot, Turn, action_chosen, random_bot
from yourturn.sdk.copies import detached
from yourturn.sdk.errors import BotError
from yourturn_engine.game import Action, AnyGame, Event
from yourturn_engine.model import Seat
from yourturn_engine.stepping import LocalRound

__all__ = ["Arena", "Entrant", "Fault", "Outcome", "Rate", "Standings", "tally"]

CONFIDENCE = 0.95
# These change nothing that they are handed, so they are spared the cost of copies.
TRUSTED = (*BUILTIN_BOTS.values(), random_bot)


class Entrant(NamedTuple):
    name: str
    bot: Bot


class Outcome(NamedTuple):
    seed: int
    winners: frozenset[int]  # by their order in the arena's entrants; empty in a draw


class Fault(Exception):
    """A bot, or the game itself, failed in the round with this `seed`."""

    def __init__(self, message: str, seed: int) -> None:
        super().__init__(message, seed)
        self.message = message
        self.seed = seed

    def __str__(self) -> str:
        return f"{self.message}, with seed {self.seed}"


class Rate(NamedTuple):
    times: int
    rounds: int

    @property
    def share(self) -> float:
        return self.times / self.rounds

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's score interval, which also holds near 0 and 1, and for few rounds."""
        z_squared = NormalDist().inv_cdf((1 + CONFIDENCE) / 2) ** 2
        middle = self.times + z_squared / 2
        reach = sqrt(z_squared * (self.times * (1 - self.share) + z_squared / 4))
        scale = self.rounds + z_squared
        return max(0, (middle - reach) / scale), min(1, (middle + reach) / scale)


class Standings(NamedTuple):
    wins: list[Rate]  # for each entrant
    draws: Rate


def tally(outcomes: Iterable[Outcome], entrants: int) -> Standings:
    wins, draws, rounds = [0] * entrants, 0, 0
    for outcome in outcomes:
        rounds += 1
        draws += not outcome.winners
        for winner in outcome.winners:
            wins[winner] += 1
    return Standings([Rate(times, rounds) for times in wins], Rate(draws, rounds))


class Arena:
    """The entrants sit in order round the table, as often as it takes to fill it.

    So two entrants at four seats sit opposite themselves, as partners do.
    """

    def __init__(
        self, rules: AnyGame, entrants: Sequence[Entrant], seats: int | None = None
    ) -> None:
        """`seats` is by default the fewest that the game and the entrants allow."""
        if len(entrants) < 2:
            raise ValueError("Name two bots or more.")
        fitting = [count for count in rules.seat_counts if count % len(entrants) == 0]
        if not fitting or (seats is not None and seats not in fitting):
            allowed = ", ".join(map(str, rules.seat_counts))
            raise ValueError(
                f"With these options, the number of seats in {rules.title} must be one of "
                f"{allowed}, and {len(entrants)} bots must be able to share them equally."
            )
        for level, bot in BUILTIN_BOTS.items():
            if level not in rules.bot_levels and bot in (entrant.bot for entrant in entrants):
                raise ValueError(f"{rules.title} has no {level} bot.")
        self.rules = rules
        self.entrants = list(entrants)
        self.seats = seats or fitting[0]
        self._rule_copies = [deepcopy(rules) for _ in entrants]

    def play(self, rounds: int, seed: int = 0) -> Iterator[Outcome]:
        """Rounds with the seeds from `seed` up. Raises `Fault`."""
        for round_seed in range(seed, seed + rounds):
            yield self.play_round(round_seed)

    def play_round(self, seed: int) -> Outcome:
        # Bots that use the `random` module are then repeatable too.
        callers_state = random.getstate()
        random.seed(f"bots:{seed}")
        try:
            winners = self._play_out(seed).winners
        except Fault:
            raise
        except Exception as error:
            raise Fault(f"The game {self.rules.id} raised {described(error)}", seed) from error
        finally:
            random.setstate(callers_state)
        return Outcome(seed, frozenset(self._entrant_at(seat, seed) for seat in winners))

    def _entrant_at(self, seat: Seat, seed: int) -> int:
        """Seat 0 starts, and everyone moves on one seat with each seed."""
        return (seat + seed) % len(self.entrants)

    def _play_out(self, seed: int) -> LocalRound:
        table, seats = LocalRound(self.rules, self.seats, seed), range(self.seats)
        quickness = random.Random(f"quickness:{seed}")
        chances = [random.Random(f"seat {seat}:{seed}") for seat in seats]
        unseen: list[list[Event]] = [[] for _ in seats]
        seen: list[list[Event]] = [[] for _ in seats]
        while not table.over:
            for seat in seats:
                unseen[seat] += table.events_for(seat)
            able = [(seat, legal) for seat in seats if (legal := table.legal(seat))]
            # When several may act, as after a forgotten call, chance says who is quickest.
            quickness.shuffle(able)
            for seat, legal in able:
                events, unseen[seat] = unseen[seat], []
                turn = self._turn(table, seat, legal, events, seen[seat], chances[seat], seed)
                if (action := self._ask(turn, legal, table.moves + 1, seed)) is not None:
                    table.play(seat, action)
                    break
            else:
                if table.clock_delay is None:
                    raise Fault(f"The game {self.rules.id} waits for a seat that cannot act", seed)
                table.tick()
        return table

    def _turn(
        self,
        table: LocalRound,
        seat: Seat,
        legal: Sequence[Action],
        events: list[Event],
        seen: list[Event],
        chance: random.Random,
        seed: int,
    ) -> Turn[Any, Any]:
        """Also adds `events` to `seen`."""
        index, view = self._entrant_at(seat, seed), table.view(seat)
        if self.entrants[index].bot not in TRUSTED:
            # A view may share a list or a dict with the state.
            view, legal, events = detached((view, list(legal), events))
        seen += events
        must_act, rules = seat in table.to_act, self._rule_copies[index]
        return Turn(seat, view, legal, must_act, events, rules, chance, tuple(seen))

    def _ask(
        self, turn: Turn[Any, Any], legal: Sequence[Action], move: int, seed: int
    ) -> Action | None:
        seat, must_act = turn.seat, turn.must_act
        name, bot = self.entrants[self._entrant_at(seat, seed)]
        try:
            choice = bot(turn)
        except (Exception, SystemExit) as error:
            what = f"raised {described(error)}"
            raise Fault(f"{name} {what}, in seat {seat} at move {move}", seed) from error
        try:
            return action_chosen(choice, legal, must_act)
        except BotError as error:
            raise Fault(f"{name} {error}, in seat {seat} at move {move}", seed) from None


def described(error: BaseException) -> str:
    """On one line, with the place in the code of whoever was called."""
    text = " ".join(f"{type(error).__name__}: {error}".split()).removesuffix(":")
    frames = traceback.extract_tb(error.__traceback__)[1:]
    frames = [frame for frame in frames if not _is_machinery(frame.filename)]
    if not frames:
        return text
    # The deepest line of the file that was called, and not one of a library that it used.
    last = [frame for frame in frames if frame.filename == frames[0].filename][-1]
    return f"{text} ({Path(last.filename).name}, line {last.lineno})"


def _is_machinery(filename: str) -> bool:
    ours = (__file__, LocalRound.play.__code__.co_filename)
    return filename in ours or "importlib" in filename
