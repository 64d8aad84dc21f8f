"""The contract suite: what must hold for every game. It is seeded, and needs no test framework.

`check_game(MyGame)` runs all of it.
"""

from yourturn_engine.game import AnyGame
from yourturn_engine.testing.checks import (
    MOMENT_CHECKS,
    ContractBroken,
    check_declaration,
    check_presets,
    check_setup,
    check_who_is_to_act,
    require,
)
from yourturn_engine.testing.dead_ends import late_moments
from yourturn_engine.testing.rounds import SetUp, moments, seeded_dice, set_up
from yourturn_engine.testing.secrecy import check_opening, check_secrecy, hides_something

__all__ = ["ContractBroken", "SetUp", "check_game", "moments", "seeded_dice", "set_up"]

# Long rounds repeat themselves, so after the first moves only some are checked, and the last.
ALWAYS_CHECKED = 20
THEN_ONE_IN = 7


def check_game(kind: type[AnyGame], rounds: int = 20, seed: int = 0) -> None:
    """Plays `rounds` at random, over seat counts and mixes of options.

    Raises `ContractBroken`, which names the fault and the round that shows it.
    """
    check_declaration(kind)
    check_presets(kind)
    hid_something = False
    for round_seed in range(seed, seed + rounds):
        hid_something |= _check_round(set_up(kind, round_seed))
    require(
        hid_something or not kind.has_secrets,
        f"{kind.id} has secrets, but its `disguised` never changes one, so they cannot be checked",
    )


def _check_round(table: SetUp) -> bool:
    """Gives whether the round had anything to hide."""
    chance, number, hid_something = seeded_dice(table.seed, "checks"), 0, False
    try:
        check_setup(table)
        check_opening(table)
        for moment in moments(table):
            number = moment.number
            if number < ALWAYS_CHECKED or number % THEN_ONE_IN == 0 or moment.state.is_over:
                for check in MOMENT_CHECKS:
                    check(moment)
                check_secrecy(moment, chance)
                hid_something = hid_something or hides_something(moment, chance)
            else:
                check_who_is_to_act(moment)
        for moment in late_moments(table):
            number = moment.number
            check_who_is_to_act(moment)
    except ContractBroken as fault:
        raise ContractBroken(f"{fault}, after move {number} of {table}") from None
    except Exception as error:
        error.add_note(f"Raised after move {number} of {table}")
        raise
    return hid_something
