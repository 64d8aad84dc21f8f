"""The contract suite: what must hold for every game. It is seeded, and needs no test framework.

`check_game(MyGame)` runs all of it.
"""

import sys
from collections.abc import Iterator
from itertools import product
from typing import Literal, TypeAlias

from yourturn_engine.game import AnyGame, Event, Level
from yourturn_engine.moves import MOST_MOVES, Resign
from yourturn_engine.testing.checks import (
    MOMENT_CHECKS,
    ContractBroken,
    check_bot,
    check_declaration,
    check_presets,
    check_setup,
    check_who_is_to_act,
    require,
)
from yourturn_engine.testing.dead_ends import late_moments
from yourturn_engine.testing.extras import EXTRA_CHECKS, check_take_back
from yourturn_engine.testing.rounds import SetUp, moments, moves_and_moments, seeded_dice, set_up
from yourturn_engine.testing.secrecy import check_opening, check_secrecy, hides_something
from yourturn_engine.testing.watchdog import RuleHangs, stopping_hangs

__all__ = ["ContractBroken", "SetUp", "check_game", "moments", "seeded_dice", "set_up"]

# Long rounds repeat themselves, so after the first moves only some are checked, and the last.
# They thin out, or a round that runs to the engine's limit on moves would take minutes.
ALWAYS_CHECKED = 20
THEN_ONE_IN = 7
THINNER_AFTER = 1000
THEN_THINLY_ONE_IN = 499
# Bots of other levels may search, so they are asked less often.
LEVELS_ONE_IN = 13
USUAL: tuple[Level, ...] = ("normal",)

Finding: TypeAlias = Literal["a secret", "won in turn", "won by a race"]


def check_game(kind: type[AnyGame], rounds: int = 20, seed: int = 0, patience: float = 10) -> None:
    """Plays `rounds` at random, over seat counts and mixes of options, and lists them on stderr.

    Raises `ContractBroken`, which names the fault and the round that shows it. A method that takes
    `patience` seconds is such a fault.
    """
    check_declaration(kind)
    found: set[Finding] = set()
    with stopping_hangs(patience):
        check_presets(kind)
        for played in range(rounds):
            table = set_up(kind, seed + played)
            sys.stderr.write(f"Round {played + 1} of {rounds}: {table}\n")
            found.update(_check_round(table))
    require(
        "a secret" in found or not kind.has_secrets,
        f"{kind.id} has secrets, but its `disguised` never changes one, so they cannot be checked",
    )
    require(
        kind.live_only or "won in turn" in found or "won by a race" not in found,
        f"{kind.id} is won only by races, which a slow room does not allow, so set `live_only`",
    )


def _check_round(table: SetUp) -> Iterator[Finding]:
    game, chance, number = table.game, seeded_dice(table.seed, "checks"), 0
    so_far: list[Event] = []
    try:
        check_setup(table)
        check_opening(table)
        for move, moment in moves_and_moments(table):
            number, state = moment.number, moment.state
            so_far += moment.events
            one_in = THEN_ONE_IN if number < THINNER_AFTER else THEN_THINLY_ONE_IN
            if not (number < ALWAYS_CHECKED or number % one_in == 0 or state.is_over):
                check_who_is_to_act(moment)
                continue
            for check in (check_take_back, *MOMENT_CHECKS, *EXTRA_CHECKS):
                check(moment)
            asks_all = (number + table.seed) % LEVELS_ONE_IN == 0
            for level, seat in product(game.bot_levels if asks_all else USUAL, state.playing):
                check_bot(moment, seat, level, so_far)
            check_secrecy(moment, chance)
            if hides_something(moment, chance):
                yield "a secret"
            if state.winner is not None and not (move and isinstance(move[1], Resign)):
                is_race = move and move[1].is_race and not move[1].is_declaration
                yield "won by a race" if is_race else "won in turn"
        if number >= MOST_MOVES:
            sys.stderr.write(f"It was cut off after {number:,} moves. Can this game always end?\n")
        for moment in late_moments(table):
            number = moment.number
            check_who_is_to_act(moment)
    except ContractBroken as fault:
        raise ContractBroken(f"{fault}, after move {number} of {table}") from None
    except RuleHangs as hang:
        raise ContractBroken(f"{hang}, after move {number} of {table}") from hang
    except Exception as error:
        error.add_note(f"Raised after move {number} of {table}")
        raise
