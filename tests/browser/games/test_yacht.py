"""Yacht, on its score sheet."""

from playwright.async_api import expect

from tests.browser.games.scenes import actions_sent
from tests.browser.games.sight import resize
from tests.browser.pages import button, check_accessible, expect_body, open_seat, settled
from tests.browser.shell.scenes import toast
from tests.support.players import play_move, start_game

OPEN_BOXES = '.yacht-line[aria-disabled="false"]'


def box(page, name):
    return page.locator(f'.yacht-line[value="{name}"]')


def last(legal):
    return legal[-1]


async def catch_up(page, players):
    await expect_body(page, seq=players[0].state["seq"])
    await settled(page)


async def press(page, players, control):
    await catch_up(page, players)
    seq = players[0].state["seq"]
    await control.click()
    for player in players:
        await player.reach(seq + 1)
    await catch_up(page, players)


async def test_a_round_is_played_to_its_totals(server, new_page):
    players = await start_game(server, "yacht")
    ana, page = players[0], await new_page()
    sent = actions_sent(page)
    await open_seat(page, server, ana.code, ana.token)
    await box(page, "chance").click(force=True)
    await expect(toast(page)).to_have_text("Throw the dice first.")

    await press(page, players, button(page, "Throw"))
    for place in (3, 0):
        await page.locator(".kit-dice button").nth(place).click()
    await check_accessible(page)
    await press(page, players, button(page, "Throw again (2 left)"))
    await press(page, players, button(page, "Throw again (1 left)"))
    assert sent[1:] == [{"type": "roll", "keep": [0, 3]}] * 2
    await expect(button(page, "Throw again (0 left)")).to_be_disabled()
    for name, score in ana.state["view"]["would_score"].items():
        await expect(box(page, name).locator("[data-shown]")).to_have_text(str(score))
    await press(page, players, box(page, "chance"))

    while (view := ana.state["view"])["turn"] is not None:
        if view["turn"] == 0 and view["dice"]:
            await press(page, players, page.locator(OPEN_BOXES).first)
        else:
            await play_move(players, last)
    await expect_body(page, status="finished")
    await expect(page.locator(".yacht-players b")).to_have_text(list(map(str, view["totals"])))
    await expect(page.get_by_text("A fine turn")).to_be_visible()


async def test_looking_at_anothers_card_fills_no_box_and_a_desktop_shows_all(server, new_page):
    players = await start_game(server, "yacht", 8)
    await play_move(players)
    page = await new_page()
    sent = actions_sent(page)
    await open_seat(page, server, players[0].code, players[0].token)
    await check_accessible(page)

    await page.locator(".yacht-players").get_by_role("button", name="Cleo").click()
    await expect(box(page, "chance")).to_have_accessible_name("Chance, any dice, added: free")
    await box(page, "chance").click(force=True)
    await expect(toast(page)).to_contain_text("someone else")
    assert sent == []
    await expect(box(page, "chance").locator("b:visible")).to_have_count(1)
    await resize(page, 1280, 800)
    await expect(box(page, "chance").locator("b:visible")).to_have_count(8)
