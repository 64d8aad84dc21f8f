"""Coming back to a slow game: what was missed stays until it has been read."""

import re

from playwright.async_api import expect

from tests.browser.pages import address, button, check_accessible, choose_from_menu, settled
from tests.browser.shell.scenes import notice, page_of
from tests.support.players import play_move, start_game

HOUR = 3600
QUESTION_IS_CLOSED = """
Object.defineProperty(Notification, "permission", { get: () => "default" });
Notification.requestPermission = async () => "default";"""


async def away_from(new_page, server, game="snakes", **more):
    """Ben has seen the round's start, and closed the page."""
    players = await start_game(server, game, turn_seconds=HOUR, **more)
    page = await page_of(new_page, server, players[1])
    await page.goto("about:blank")
    return page, players


async def come_back(page, server, player):
    await page.goto(address(server, f"r/{player.code}"))
    await settled(page)


async def test_it_outlasts_a_reload_and_a_move_and_goes_once_read(new_page, server):
    page, players = await away_from(new_page, server)
    for _ in range(3):
        await play_move(players)
    await come_back(page, server, players[1])
    missed = notice(page).filter(has_text="3 moves since you left")
    await expect(missed).to_be_visible()
    await expect(page.locator(".log")).to_contain_text("Moves that are not listed here: 2.")

    await button(page, "Roll").click()
    await players[0].reach(5)
    await page.reload()
    await button(missed, "Show").click()
    await expect(page.locator(".recap li").first).to_contain_text(re.compile(r"Ana\W+rolled"))
    await page.keyboard.press("Escape")
    await expect(missed).to_have_count(0)


async def test_a_round_of_another_game_is_told_in_its_own_words(new_page, server):
    page, (ana, ben) = await away_from(new_page, server)
    await play_move([ana, ben])
    await ana.ask("ok", "resign", ref="resign")
    await ana.until(lambda: ana.room["status"] == "finished")
    await ana.ask("ok", "configure", game="uno", ref="game")
    await come_back(page, server, ben)

    await button(notice(page).filter(has_text="A round ended"), "Show").click()
    told = [re.compile(r"Ana\W+rolled"), re.compile(r"Ana\W+resigned.*Ben\W+wins")]
    await expect(page.locator(".recap li")).to_have_text(told)
    await check_accessible(page)
    await button(page, "Watch it played out").click()
    await expect(page.get_by_role("dialog").locator("[data-board]")).to_be_visible()


async def test_a_long_absence_is_counted_truly(new_page, server):
    page, players = await away_from(new_page, server, "ludo", seats=4)
    for _ in range(203):
        await play_move(players)
    await come_back(page, server, players[1])

    await button(notice(page).filter(has_text="203 moves since you left"), "Show").click()
    await expect(page.get_by_role("dialog")).to_contain_text("Moves that are not listed here: 3.")


async def test_a_closed_question_about_notifications_is_answered_in_words(new_page, server):
    ana, _ = await start_game(server, turn_seconds=HOUR)
    page = await new_page()
    await page.add_init_script(QUESTION_IS_CLOSED)
    await page.goto(f"{server.url}/my-seat/{ana.code}#{ana.token}")
    await choose_from_menu(page, "Tell me when it is my turn")
    await button(page, "Turn on notifications").click()
    await expect(page.get_by_role("dialog")).to_contain_text("notifications are still off")
