"""What the tests of Dominoes and Spades have in common."""

from playwright.async_api import expect

from tests.browser.fairness.scenes import expect_verdict, open_panel
from tests.browser.games.dice import press
from tests.browser.games.uno import CARDS, tap
from tests.browser.night.scenes import TV
from tests.browser.pages import address, button, check_accessible, choose_from_menu, settled
from tests.browser.shell.scenes import caught_up


def piece(page, value):
    return page.locator(f'{CARDS}[value="{value}"]')


async def pick(page, value, keyboard=False):
    """The hand is one stop for the Tab key, and arrow keys move within it."""
    if not keyboard:
        await tap(piece(page, value))
        return
    await page.locator(f'{CARDS}[tabindex="0"]').focus()
    for _ in range(await page.locator(CARDS).count()):
        if await page.locator(f"{CARDS}:focus").get_attribute("value") == value:
            break
        await page.keyboard.press("ArrowRight")
    await press(page, piece(page, value), keyboard=True)


async def play_round(players, page, choose, make_move):
    """The page makes seat 0's moves, by touch and keyboard in turn, and is reloaded once."""
    moves = 0
    while (turn := players[0].state["view"]["turn"]) is not None:
        seq, action = players[turn].state["seq"], choose(players[turn].state["legal"])
        if turn == 0:
            moves += 1
            if moves == 2:
                await page.reload()
            await caught_up(page, players[0])
            await make_move(action, keyboard=moves % 2 == 0)
        else:
            await players[turn].act(action)
        for player in players:
            await player.reach(seq + 1)
    await caught_up(page, players[0])


async def open_tv(new_page, server, code):
    tv = await new_page(**TV)
    await tv.goto(address(server, f"tv/{code}"))
    await settled(tv)
    return tv


async def check_lesson(page):
    await choose_from_menu(page, "How to play")
    await expect(page.locator(".lesson .kit-lesson")).to_have_count(3)
    await check_accessible(page)
    await page.keyboard.press("Escape")


async def replay_to_end(page):
    """Gives the replay, once Fair play has found that the round holds."""
    panel = await open_panel(page)
    await expect_verdict(panel, "holds")
    await button(panel, "Replay").click()
    replay = page.get_by_role("dialog", name="Replay of round 1")
    await expect(replay.get_by_role("status")).to_contain_text("The start")
    await replay.get_by_role("slider").press("End")
    return replay
