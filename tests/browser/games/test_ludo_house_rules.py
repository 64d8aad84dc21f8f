"""Ludo with six arms, partners, places and the rules that families add."""

from itertools import pairwise
from math import dist

import pytest
from playwright.async_api import expect

from tests.browser.games.dice import centre_of
from tests.browser.games.ludo import CHOICE, IN_YARD, pawn, sit, take_turn
from tests.browser.games.scenes import set_scene
from tests.browser.pages import button, check_accessible
from tests.support.client import exports_of
from tests.support.players import seat_players, start_round

COLOURS = ["red", "green", "yellow", "blue", "purple", "orange"]

# For each step of a token's way, the cell that is drawn under it: its number, and its kind.
CELLS_WALKED = """async ([track, turns]) => {
  const { Layout } = GEOMETRY;
  const board = document.querySelector("[data-board]");
  const cells = [...board.querySelectorAll(".ludo-cell")];
  const steps = [-2, ...Array(track + 4).keys()];
  return steps.map((progress) => {
    const { x, y } = new Layout(track).spotOf(turns, progress, 0);
    const point = new DOMPoint(x, y).matrixTransform(board.lastChild.getScreenCTM());
    const [cell, ...more] = cells.filter((one) =>
      one.isPointInFill(point.matrixTransform(one.getScreenCTM().inverse())));
    const isMarked = cell.matches(".ludo-safe, .ludo-own");
    return { cell: cells.indexOf(cell), overlaps: more.length, isMarked, x, y };
  });
}""".replace("GEOMETRY", exports_of("games/ludo/geometry.js"))


@pytest.mark.parametrize("seats", [4, 6])
async def test_a_token_walks_from_cell_to_cell_and_the_marked_ones_are_the_safe_ones(
    server, new_page, seats
):
    ana, *_ = await set_scene(server, "ludo", seats)
    page = await sit(await new_page(), server, ana)
    track, safe = ana.state["view"]["track"], ana.state["view"]["safe"]
    for arm in range(seats):
        way = await page.evaluate(CELLS_WALKED, [track, arm])
        assert len({step["cell"] for step in way}) == len(way)
        assert not any(step["overlaps"] for step in way)
        assert [square for square in range(track - 1) if way[1 + square]["isMarked"]] == safe
        for one, other in pairwise(way):
            assert 85 < dist((one["x"], one["y"]), (other["x"], other["y"])) < 142


async def test_six_arms_have_cells_as_large_as_the_crosss_and_each_seat_sits_nearest(
    server, new_page
):
    scale = "document.querySelector('[data-board] > svg').getScreenCTM().a"
    page = await new_page()
    await sit(page, server, (await set_scene(server, "ludo", 4))[0])
    on_the_cross = await page.evaluate(scale)

    for seat, player in enumerate(await set_scene(server, "ludo", 6)):
        page = await sit(await new_page(), server, player)
        assert await page.evaluate(scale) == pytest.approx(on_the_cross, rel=0.001)
        await expect(page.locator("[data-board]")).to_be_in_viewport(ratio=0.999)
        middle = await centre_of(page.locator("[data-board]"))
        x, y = await centre_of(pawn(page, COLOURS[seat], 0))
        assert (x < middle[0], y > middle[1] + 80) == (True, True)
        await page.context.close()


async def test_a_player_who_is_done_moves_a_partners_token_by_tapping_it(server, new_page):
    tokens = [[82] * 4, IN_YARD, IN_YARD, [10, 30, -1, -1], IN_YARD, IN_YARD]
    ana, *_ = await set_scene(server, "ludo", 6, options={"teams": True}, tokens=tokens, die=3)
    page = await sit(await new_page(), server, ana)
    partners = await page.locator(".ludo-partner").evaluate_all(
        "all => all.map((one) => [one.parentNode.dataset.colour, one.dataset.colour])"
    )
    assert partners == [[COLOURS[seat], COLOURS[(seat + 3) % 6]] for seat in range(6)]
    await expect(page.locator(".headline")).to_contain_text("Pick a partner’s token")
    await expect(page.locator(".medal")).to_have_count(0)
    await check_accessible(page)

    await page.touchscreen.tap(*await centre_of(pawn(page, "blue", 1)))
    await expect(pawn(page, "blue", 1)).to_have_attribute("data-at", "33")
    await expect(page.locator(".last-move")).to_contain_text("It is \u2068Dev\u2069’s token.")


async def test_a_token_goes_round_again_until_a_capture_unlocks_its_column(server, new_page):
    tokens = [[45, -1, -1, -1], [29, -1, -1, -1]]
    options = {"must_capture": True}
    ana, _ = await set_scene(server, "ludo", options=options, tokens=tokens, die=6, rolls=[4])
    page = await sit(await new_page(), server, ana)
    await expect(page.locator(".ludo-lock")).to_have_count(2)

    await page.locator(f'{CHOICE}[data-token="0"]').click()
    await expect(pawn(page, "red", 0)).to_have_attribute("data-at", "-2")
    await expect(page.locator(".last-move")).to_contain_text("so it goes round again.")
    assert await take_turn(page)
    await expect(pawn(page, "red", 0)).to_have_attribute("data-at", "3")
    await expect(page.locator('[data-colour="yellow"] > .ludo-lock')).to_have_count(1)
    await expect(page.locator(".ludo-lock")).to_have_count(1)


async def test_coming_out_and_coming_round_to_the_start_are_two_moves(server, new_page):
    tokens = [[46, -1, -1, -1], IN_YARD]
    ana, _ = await set_scene(server, "ludo", options={"must_capture": True}, tokens=tokens, die=6)
    page = await sit(await new_page(), server, ana)
    await expect(page.locator(CHOICE).first).to_have_accessible_name(
        "Move token 1, leaving 56 to go. Safe there. No capture yet, so it goes round again."
    )
    await button(page, "Bring token 2 out.").click()
    await expect(pawn(page, "red", 1)).to_have_attribute("data-at", "0")


async def test_no_mercy_counts_the_tries_and_draws_no_star(server, new_page):
    options = {"three_tries": True, "safe_squares": False}
    ana, _ = await set_scene(server, "ludo", options=options, rolls=[1, 2, 3])
    page = await sit(await new_page(), server, ana)
    await expect(page.locator(".ludo-star")).to_have_count(0)
    for tries in (3, 2, 1):
        await expect(page.locator(".headline")).to_contain_text(f"Roll a six (tries: {tries})")
        if tries < 3:
            await expect(page.locator(".last-move")).to_contain_text(f"Tries left: {tries}.")
        assert await take_turn(page)
    await expect(page.locator(".headline")).to_contain_text("Ben")


async def test_whoever_finishes_gets_a_medal_and_leaves_the_track(server, new_page):
    tokens = [[56, 55, 20, -1], IN_YARD, IN_YARD]
    options = {"quick": True, "play_on": True}
    ana, *_ = await set_scene(server, "ludo", 3, options=options, tokens=tokens, die=1)
    page = await sit(await new_page(), server, ana)
    await button(page, "Bring token 2 home.").click()
    await expect(page.locator('[data-colour="red"] > .medal')).to_have_text("1")
    await expect(page.locator('.pawn[data-colour="red"]')).to_have_count(2)
    await expect(page.locator(".last-move")).to_contain_text("finishes in place 1!")


@pytest.mark.parametrize(("game", "others"), [("ludo", "yellow"), ("snakes", "green")])
async def test_a_chosen_colour_is_played_in(server, new_page, game, others):
    ana, ben = await seat_players(server, game)
    await ana.send("set_look", colour="purple")
    await start_round([ana, ben])
    page = await sit(await new_page(), server, ben)
    colours = await page.locator(".pawn").evaluate_all("all => all.map((p) => p.dataset.colour)")
    assert set(colours) == {"purple", others}
