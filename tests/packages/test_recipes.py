"""The examples in docs/game-recipes.md keep the contract."""

import sys
from pathlib import Path
from types import ModuleType

import pytest

from tests.games import morris
from tests.support.examples import examples_in
from yourturn_engine.testing import check_game

CARDS, GRID, *VARIANTS = examples_in("game-recipes.md", "python")


@pytest.mark.parametrize(
    "recipe", [CARDS, *VARIANTS], ids=lambda recipe: recipe.split("class ")[-1][:4]
)
def test_a_recipe_is_a_sound_game(recipe, monkeypatch):
    module = ModuleType("recipe")
    monkeypatch.setitem(sys.modules, "recipe", module)
    exec(examples_in("adding-a-game.md", "python")[0] + recipe, vars(module))
    *_, game = vars(module).values()
    assert game.__name__ != "Rules"
    check_game(game, rounds=5)


def test_the_lines_of_the_grid_are_those_of_the_game():
    lines = {line.strip() for line in Path(morris.__file__).read_text().splitlines()}
    assert {line.strip() for line in GRID.splitlines()} <= lines
