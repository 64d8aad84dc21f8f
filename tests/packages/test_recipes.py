"""The examples in docs/game-recipes.md keep the contract, and are played in a browser."""

import re
import sys
from pathlib import Path
from types import ModuleType

import pytest
from playwright.async_api import expect

from tests.browser.fairness.scenes import expect_verdict, open_panel, page_in_first_seat
from tests.browser.pages import check_accessible, expect_body, open_seat
from tests.games import draughts
from tests.support.examples import examples_in
from tests.support.packages import Site
from tests.support.players import start_game
from yourturn_engine.testing import check_game

TWENTY = examples_in("adding-a-game.md", "python")[0]
CARDS, GRID, *VARIANTS = examples_in("game-recipes.md", "python")
[STYLE], [BOARD] = (examples_in("game-recipes.md", language) for language in ("css", "js"))


@pytest.mark.parametrize(
    "recipe", [CARDS, *VARIANTS], ids=lambda recipe: recipe.split("class ")[-1][:4]
)
def test_a_recipe_is_a_sound_game(recipe, monkeypatch):
    module = ModuleType("recipe")
    monkeypatch.setitem(sys.modules, "recipe", module)
    exec(TWENTY + recipe, vars(module))
    *_, game = vars(module).values()
    assert game.__name__ != "Rules"
    check_game(game, rounds=5)


def test_the_lines_of_the_grid_are_those_of_a_sound_game():
    lines = {line.strip() for line in Path(draughts.__file__).read_text().splitlines()}
    assert {line.strip() for line in GRID.splitlines()} <= lines
    check_game(draughts.Draughts, rounds=2)


async def test_the_card_game_is_played_on_its_board_and_its_shuffle_is_checked(
    tmp_path, start_server, new_page
):
    site = Site(tmp_path)
    rules = f"{TWENTY}{CARDS}Rules = High"
    site.install("high", {"rules.py": rules, "client/index.js": BOARD, "client/style.css": STYLE})
    server = await start_server(env=site.environment)
    page = await new_page()
    ana, ben = await page_in_first_seat(page, server, "high")
    cards = page.locator(".kit-hand").get_by_role("button")
    await expect(cards).to_have_count(3)
    await check_accessible(page)
    await cards.last.click()
    await ben.reach(2)
    await ben.act()
    await expect_body(page, status="finished")
    shown = (await server.record(ana.code))["moves"][0]["action"]["card"]
    assert shown in ana.all("state")[0]["view"]["hand"]
    await expect_verdict(await open_panel(page), "holds")


async def test_the_grid_game_faces_its_second_player_and_is_played_by_tapping(
    tmp_path, start_server, new_page
):
    site = Site(tmp_path)
    rules = f"{Path(draughts.__file__).read_text()}Rules = Draughts"
    site.install("draughts", {"rules.py": rules}, client=False)
    server = await start_server(env=site.environment)
    ana, ben = await start_game(server, "draughts")
    page = await new_page()
    await open_seat(page, server, ben.code, ben.token)
    await ana.act({"type": "step", "source": "b2", "target": "a3"})
    await expect_body(page, seq="2")
    source, target = (page.get_by_label(re.compile(f"^{name}")) for name in ("a5", "b4"))
    assert (await source.bounding_box())["y"] > (await target.bounding_box())["y"]
    await source.click()
    await target.click()
    await ana.reach(3)
    assert ana.state["view"]["grid"]["last"] == ["a5", "b4"]
