"""Bingo, on a ticket and on the caller's board."""

import pytest
from playwright.async_api import expect

from tests.browser.games.scenes import actions_sent, change_scene
from tests.browser.pages import address, button, check_accessible, expect_body, open_seat
from tests.browser.shell.scenes import toast
from tests.browser.shell.test_tv import OFF_SCREEN, TV
from tests.support.players import NAMES, seat_players, start_game, start_round

MARKED = '.bingo-ticket [aria-pressed="true"]'
LISTEN = """window.said = [];
speechSynthesis.speak = ({ text, lang }) => said.push(`${lang} ${text}`);"""


def square(page, number):
    return page.locator(f'.bingo-ticket [value="{number}"]')


def prize(page, name):
    return page.locator(f'.bingo-prize[value="{name}"]')


def numbers_in(*rows):
    return [number for row in rows for number in row if number]


async def hall_after(server, calls_for, pace=30, **options):
    """Two players, once the numbers that `calls_for(tickets)` gives have been called."""

    def changes(state):
        called = list(dict.fromkeys(calls_for(state.tickets)))
        return {"called": called, "balls": [ball for ball in state.balls if ball not in called]}

    players = await start_game(server, "bingo", options={"pace": pace, **options})
    return await change_scene(server, players, changes)


async def test_marks_outlast_a_reload_and_light_the_prize_that_they_win(server, new_page):
    ana, ben = await hall_after(server, lambda tickets: numbers_in(tickets[0][0]))
    top, middle, _ = map(numbers_in, ana.state["view"]["ticket"])
    page = await new_page()
    sent = actions_sent(page)
    await open_seat(page, server, ana.code, ana.token)
    await expect(page.locator(".headline")).to_contain_text("Tap your numbers")
    await square(page, middle[0]).tap()
    await expect(toast(page)).to_have_text(f"{middle[0]} has not been called yet.")
    await prize(page, "house").tap()
    await expect(toast(page)).to_contain_text("Not yet")

    for number in top[:-1]:
        await square(page, number).tap()
    await page.reload()
    await expect(page.locator(MARKED)).to_have_text(list(map(str, top[:-1])))
    await expect(prize(page, "line")).to_have_text("Line still to be won")
    await square(page, top[-2]).focus()
    await page.keyboard.press("ArrowRight")
    await page.keyboard.press("Enter")
    await expect(prize(page, "line")).to_have_text("Line Claim it now!")
    await check_accessible(page)

    await prize(page, "line").tap()
    await ben.until(lambda: ben.state["view"]["line"] == [0])
    await expect(prize(page, "line")).to_contain_text("Ana")
    assert sent == [{"type": "claim", "prize": "line"}]


async def test_two_who_claim_before_the_next_call_share_the_house(server, new_page):
    players = await hall_after(
        server, lambda tickets: numbers_in(*tickets[0], *tickets[1]), auto_mark=True
    )
    pages = [await open_seat(await new_page(), server, one.code, one.token) for one in players]
    for name in ("line", "house"):
        for page in pages:
            await expect(page.locator(MARKED)).to_have_count(15)
            await prize(page, name).tap()
            await expect(prize(page, name)).to_be_disabled()
    await expect_body(pages[0], status="finished")
    assert players[0].state["view"]["places"] == [[0, 1]]
    await expect(pages[1].get_by_role("heading", name="Ana and Ben win!")).to_be_visible()


async def test_a_tv_calls_aloud_in_its_language_and_a_phone_only_when_asked(server, new_page):
    ana, ben = await seat_players(server, "bingo")
    tv, phone = await new_page(**TV, locale="es"), await new_page()
    for page in (tv, phone):
        await page.add_init_script(LISTEN)
    await tv.goto(address(server, f"tv/{ana.code}"))
    await open_seat(phone, server, ana.code, ana.token)
    await start_round([ana, ben])
    await tv.wait_for_function("() => said.length > 0")
    await expect(phone.locator(".bingo-ball").first).to_be_visible()
    assert await phone.evaluate("said") == []
    await button(phone, "Speak the numbers").click()
    await phone.wait_for_function("() => said.length > 1")

    for page, language in ((tv, "es"), (phone, "en")):
        said = await page.evaluate("said")
        await ana.reach(ana.state["seq"] + 1)
        assert set(said) <= {f"{language} {number}" for number in ana.state["view"]["called"]}


@pytest.mark.slow
@pytest.mark.timeout(400)
async def test_forty_play_to_a_full_house_with_a_tv_as_the_callers_board(start_server, new_page):
    """Each claim is made on a page: one stays on the first seat, and one goes to each winner."""
    server = await start_server("--no-rate-limits")
    players = await seat_players(server, "bingo", 40, options={"pace": 2, "auto_mark": True})
    ana, tv = players[0], await new_page(**TV)
    await tv.goto(address(server, f"tv/{ana.code}"))
    await start_round(players)
    phone = await open_seat(await new_page(), server, ana.code, ana.token)
    await check_accessible(phone)
    await expect(phone.locator(".bingo-ticket")).to_be_in_viewport(ratio=0.99)

    holders = {}
    for name in ("line", "house"):
        claim = {"type": "claim", "prize": name}
        while not (ready := [one for one in players if claim in one.state["legal"]]):
            await ana.reach(ana.state["seq"] + 1)
        holders[name] = winner = ready[0]
        page = await open_seat(await new_page(), server, winner.code, winner.token)
        await prize(page, name).tap()
        await expect(prize(tv, name)).to_contain_text(NAMES[winner.room["you"]])

    for page in (phone, tv):
        await expect_body(page, status="finished")
    view = ana.state["view"]
    assert view["places"][0] == [holders["house"].room["you"]]
    called = tv.locator(".bingo-board [data-called]")
    await expect(called).to_have_text(list(map(str, sorted(view["called"]))))
    await expect(tv.get_by_role("heading", level=1, name="wins!")).to_be_visible()
    assert await tv.evaluate(OFF_SCREEN) == []
    await expect(phone.get_by_text(f"Full house at call {len(view['called'])}:")).to_be_visible()
    await button(phone, "Fair play").click()
    await expect(phone.get_by_role("dialog")).to_contain_text("Nothing unfair was found")
