"""A game that declares a grid, and has no JavaScript."""

import pytest
from playwright.async_api import expect

from tests.browser.games.scenes import actions_sent
from tests.browser.pages import check_accessible, choose_from_menu, expect_body, open_seat, settled
from tests.conftest import close_cleanly
from tests.games import YOURTURN_WITH_TEST_GAMES
from tests.support.players import start_game
from tests.support.server import Server


@pytest.fixture(scope="module")
async def morris(tmp_path_factory):
    folder = tmp_path_factory.mktemp("morris")
    server = await Server(folder, "--no-rate-limits", command=YOURTURN_WITH_TEST_GAMES).start()
    yield server
    await close_cleanly(server)


def square(page, name):
    return page.locator(f'.kit-grid [value="{name}"]')


async def test_it_is_played_by_taps_and_then_by_taps_from_and_to(morris, new_page):
    players = await start_game(morris, "morris")
    ana, ben = pages = [await new_page(), await new_page(reduced_motion="no-preference")]
    sent = actions_sent(ana)
    for page, player in zip(pages, players, strict=True):
        await open_seat(page, morris, player.code, player.token)

    for move, name in enumerate(["a1", "a3", "b1", "b3", "c2", "a2"]):
        await square(pages[move % 2], name).click()
        for page in pages:
            await expect_body(page, seq=move + 2)
            await settled(page)
    await expect(square(ana, "a2")).to_have_accessible_name("a2, \u2068Ben\u2069, last move")
    await expect(ana.locator(".kit-grid .open")).to_have_count(0)
    await expect(ana.get_by_text("#0")).to_have_count(0)
    await check_accessible(ana)
    await choose_from_menu(ben, "Read out the position")
    await expect(ben.get_by_role("dialog")).to_contain_text("Ana\u2069: a1, b1, c2.")

    # She thinks better of the first piece, and finishes with the keyboard.
    await square(ana, "a1").click()
    await expect(ana.locator(".kit-grid .open")).to_have_count(1)
    await square(ana, "c2").click()
    await expect(square(ana, "c2")).to_have_attribute("aria-pressed", "true")
    await ana.keyboard.press("ArrowDown")
    await ana.keyboard.press("Enter")
    await expect_body(ben, status="finished")
    assert sent[3:] == [{"type": "step", "source": "c2", "target": "c1"}]
    await expect(ben.locator(".kit-grid .last")).to_have_count(2)
