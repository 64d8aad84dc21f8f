"""Dominoes, on its felt."""

from itertools import pairwise

import pytest
from playwright.async_api import expect

from tests.browser.fairness.scenes import page_in_first_seat
from tests.browser.games.dice import centre_of, press
from tests.browser.games.hands import (
    check_lesson,
    open_tv,
    pick,
    piece,
    play_round,
    replay_to_end,
)
from tests.browser.games.scenes import actions_sent, set_scene
from tests.browser.games.sight import resize, smallest_target
from tests.browser.games.uno import CARDS
from tests.browser.night.scenes import expect_text
from tests.browser.pages import button, check_accessible, open_seat
from tests.browser.shell.scenes import caught_up, toast
from yourturn_engine.games.dominoes.models import TILES

LAID = ".dominoes-line [data-tile]"
# Steps of one, two and three each go round all seven numbers, and use every tile but the doubles.
ROUNDS = [number * step % 7 for step in (1, 2, 3) for number in range(7)]
NUMBERS = [*sorted(ROUNDS[:7] * 2), *ROUNDS[7:], 0]
WHOLE_LINE = list(pairwise(NUMBERS))


async def open_scene(page, server, *hands, line=((2, 6), (6, 5)), options=None, **state):
    state = {"hands": hands, "line": line, "last": "right", "turn": 0, **state}
    players = await set_scene(server, "dominoes", len(hands), options, **state)
    await open_seat(page, server, players[0].code, players[0].token)
    return players


async def test_a_round_is_played_to_its_end_checked_and_replayed(server, new_page):
    page = await new_page()
    players = await page_in_first_seat(page, server, "dominoes", seats=3)
    await caught_up(page, players[0])
    await check_lesson(page)

    async def make_move(action, keyboard):
        if action["type"] != "play":
            await press(page, button(page, action["type"].title()), keyboard)
            return
        tile, ends = action["tile"], players[0].state["view"]["ends"]
        await pick(page, "{},{}".format(*tile), keyboard)
        if ends and ends[0] != ends[1] and sorted(ends) == tile:
            await press(page, button(page, f"Play on the {ends[0]}"), keyboard)

    await play_round(players, page, lambda legal: legal[0], make_move)
    view = players[0].state["view"]
    await expect(page.locator(".stage").locator(LAID)).to_have_count(len(view["line"]))
    replay = await replay_to_end(page)
    await expect(replay.locator(LAID)).to_have_count(len(view["line"]))


async def test_a_tile_that_fits_both_ends_asks_which_and_a_wrong_tap_says_why(server, new_page):
    page = await new_page()
    sent = actions_sent(page)
    players = await open_scene(page, server, [(2, 5), (1, 3)], [(0, 0), (0, 2)])
    await pick(page, "1,3")
    await expect(toast(page)).to_have_text("That tile matches neither end. The ends are 2 and 5.")
    await button(page, "Draw").click(force=True)
    await expect(toast(page)).to_have_text("You hold a tile that fits, so you must play.")

    await pick(page, "2,5", keyboard=True)
    await expect(button(page, "Play on the 2")).to_be_focused()
    await check_accessible(page)
    await page.keyboard.press("Escape")
    await expect(piece(page, "2,5")).to_be_focused()
    for key in ("Enter", "ArrowRight", "Enter"):
        await page.keyboard.press(key)
    await players[0].reach(2)
    assert [(one["tile"], one["end"]) for one in sent] == [([2, 5], "right")]
    await expect(piece(page, "1,3")).to_be_focused()


async def test_a_tile_is_drawn_and_laid_and_the_result_adds_up_the_pips(server, new_page):
    page = await new_page(reduced_motion="no-preference")
    hands = [[(1, 3)], [(0, 1), (4, 4), (3, 6)]]
    ana, ben = await open_scene(page, server, *hands, pile=[(0, 0), (1, 5)])
    tv = await open_tv(new_page, server, ana.code)
    await page.locator(".dominoes-boneyard").tap()
    await ana.reach(2)
    await caught_up(page, ana)
    await expect_text(page.locator("main"), "Ana drew 1 and 5.")
    await expect_text(tv.locator("main"), "Ana drew a tile.")
    await expect(tv.locator(CARDS)).to_have_count(0)

    await pick(page, "1,5")
    await ben.reach(3)
    await ben.act({"type": "play", "tile": [0, 1], "end": "right"})
    await ana.reach(4)
    await ana.act({"type": "draw"})
    await ana.act({"type": "play", "tile": [0, 0], "end": "right"})
    await caught_up(page, ana)
    await expect(page.locator(LAID)).to_have_count(5)
    await expect(page.locator(".scored-hands [role=img]")).to_have_count(2)
    await expect_text(page.locator(".result"), "Nobody could play. Pips left: Ana 4 and Ben 17.")
    await expect_text(page.locator(".result"), "17 points for Ana.")


@pytest.mark.parametrize("language", ["en", "ar"])
async def test_all_28_tiles_can_be_read_on_a_phone(server, new_page, language):
    assert sorted(tuple(sorted(tile)) for tile in WHOLE_LINE) == list(TILES)
    page = await new_page(locale=language)
    await open_scene(page, server, *[[(1, 2)]] * 4, line=WHOLE_LINE, lead=9)
    for size, least in (((360, 640), 20), ((640, 360), 16)):
        await resize(page, *size)
        room = await page.locator(".dominoes-line").bounding_box()
        boxes = await page.locator(f"{LAID} svg").evaluate_all(
            "all => all.map((one) => one.getBoundingClientRect().toJSON())"
        )
        assert len(boxes) == 28
        for box in boxes:
            assert min(box["width"], box["height"]) >= least, size
            assert room["x"] <= box["left"] < box["right"] <= room["x"] + room["width"]
            assert room["y"] <= box["top"] < box["bottom"] <= room["y"] + room["height"]
        # The lead's neighbours lie as they are told, in every language.
        before, after = [await centre_of(page.locator(LAID).nth(nth)) for nth in (8, 10)]
        assert before[0] < after[0]


async def test_each_tile_of_the_largest_hand_can_be_tapped(server, new_page):
    page = await new_page()
    await open_scene(page, server, TILES[:20], [(6, 6)], line=[(5, 5)])
    for size in ((360, 640), (640, 360)):
        await resize(page, *size)
        assert await smallest_target(page.locator(CARDS)) >= 24, size
