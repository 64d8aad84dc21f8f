"""The kit's parts, as a game package with no build uses them."""

from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.browser.games.sight import resize, smallest_target
from tests.browser.pages import button, check_accessible, open_seat
from tests.support.packages import Site
from tests.support.players import start_game
from tests.support.server import Server

SAMPLER = Path(__file__).with_name("sampler")
CARDS = ["SA", "SK", "ST", "S2", "HQ", "HJ", "H7", "DK", "DT", "D3", "CQ", "C9", "C4"]
TILES = [[low, high] for high in range(7) for low in range(high + 1)]


@pytest.fixture(scope="module")
async def sampler(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sampler")
    site = Site(folder)
    files = {f"client/{file.name}": file.read_text("utf-8") for file in SAMPLER.iterdir()}
    site.install("sampler", files)
    server = await Server(folder, "--no-rate-limits", env=site.environment).start()
    yield server
    await server.close()


async def open_sampler(server, page):
    ana, *_ = await start_game(server, "sampler", 4)
    return await open_seat(page, server, ana.code, ana.token)


async def press(page, keys):
    for key in keys.split():
        await page.keyboard.press(key)


@pytest.mark.parametrize(
    ("kind", "pieces", "first", "upright", "sideways"),
    [("cards", CARDS, "2 of spades", 42, 26), ("tiles", TILES[-21:], "1 and 3", 24, 16)],
)
async def test_a_full_hand_hides_nothing(sampler, new_page, kind, pieces, first, upright, sideways):
    page = await open_sampler(sampler, await new_page())
    await page.evaluate("([kind, pieces]) => showHand(kind, pieces)", [kind, pieces])
    held = page.locator(".kit-fan button")
    await expect(held).to_have_count(len(pieces))
    await expect(held.first).to_have_accessible_name(first)
    for size, least in [((360, 640), upright), ((640, 280), sideways)]:
        await resize(page, *size)
        assert await smallest_target(held) >= least, size


@pytest.mark.parametrize(("locale", "onward"), [("en", "ArrowRight"), ("ar", "ArrowLeft")])
async def test_dice_are_kept_by_keyboard_until_the_next_throw(sampler, new_page, locale, onward):
    page = await open_sampler(sampler, await new_page(locale=locale))
    dice, kept = page.locator(".kit-dice button"), page.locator(".kit-dice [aria-pressed=true]")
    await dice.first.click(force=True)
    await expect(kept).to_have_count(0)

    draw = "(id) => tray.draw({ dice: [6, 2, 6, 1, 6], id, canThrow: true, label: 'Throw' })"
    await page.evaluate(draw, 1)
    await press(page, f"End Space {onward} Space {onward} {onward} Enter")
    await page.evaluate(draw, 1)
    await expect(kept).to_have_count(3)
    await check_accessible(page)
    await press(page, "Tab Enter")
    assert await page.evaluate("picked") == [[0, 2, 4]]

    for place in (1, 3):
        await dice.nth(place).click()
    await expect(button(page, "Throw")).to_be_disabled()
    await page.evaluate(draw, 2)
    await expect(kept).to_have_count(0)


async def test_arrows_cross_a_grid_and_its_gaps_and_only_an_open_choice_counts(sampler, new_page):
    page = await open_sampler(sampler, await new_page(locale="ar"))
    await button(page, "a").focus()
    await press(page, "ArrowDown ArrowRight Enter ArrowUp ArrowUp Enter")
    await press(page, "Tab Enter ArrowRight Enter ArrowDown Enter")
    assert await page.evaluate("picked") == ["g", "c", 2, 3]
