"""A finished round, replayed on its board."""

import pytest
from playwright.async_api import expect

from tests.browser.fairness.scenes import open_panel, play_and_resign
from tests.browser.pages import button, check_accessible, open_seat
from tests.support.players import start_game
from tests.support.waiting import until
from yourturn_engine.games import GAMES

SQUARES = """dialog => [...dialog.querySelectorAll("[data-at]")]
  .map((pawn) => Number(pawn.dataset.at)).sort((one, other) => one - other)"""


async def open_replay(page, server, game, moves):
    players = await start_game(server, game)
    await play_and_resign(players, moves)
    await open_seat(page, server, players[0].code, players[0].token)
    await button(page, "Replay").click()
    dialog = page.get_by_role("dialog", name="Replay of round 1")
    await expect(dialog.get_by_role("status")).to_contain_text("The start")
    return dialog, players[0].all("state")


async def test_a_replay_steps_and_scrubs_by_keyboard_through_what_was_played(new_page, server):
    page = await new_page(reduced_motion="no-preference")
    dialog, states = await open_replay(page, server, "snakes", moves=6)

    async def expect_step(step):
        await expect(dialog.get_by_role("slider")).to_have_value(str(step))
        squares = sorted(states[step]["view"]["positions"])

        async def is_drawn():
            return await dialog.evaluate(SQUARES) == squares

        await until(is_drawn)

    await expect(button(dialog, "Play")).to_be_focused()
    for key in ("ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"):
        await page.keyboard.press(key)
    await expect_step(2)
    die = states[2]["events"][0]["die"]
    await expect(dialog.get_by_role("status")).to_contain_text("Move 2 of 7 \u2068Ben\u2069")
    await expect(dialog.locator(".die")).to_have_attribute("data-die", str(die))
    await expect(dialog.locator(".chip-name")).to_have_text(["Ana", "Ben"])
    squares = [str(square) for square in states[2]["view"]["positions"]]
    await expect(dialog.locator(".chip-standing")).to_have_text(squares)

    await dialog.get_by_role("slider").fill("6")
    await expect_step(6)
    await button(dialog, "Previous move").click()
    await expect_step(5)
    await page.keyboard.press("Home")
    await expect_step(0)
    await expect(button(dialog, "Previous move")).to_be_focused()

    await page.keyboard.press("Escape")
    await expect(button(page, "Replay")).to_be_focused()


@pytest.mark.parametrize("game", GAMES)
async def test_a_replay_plays_to_the_end_by_itself_and_stops(new_page, server, game):
    page = await new_page()
    await page.clock.install()
    dialog, _ = await open_replay(page, server, game, moves=3)
    await expect(dialog.locator("[data-board]")).to_be_in_viewport(ratio=0.99)
    await button(dialog, "Play").click()
    await expect(button(dialog, "Pause")).to_be_visible()

    async def has_ended():
        await page.clock.run_for(2000)
        return "wins!" in await dialog.get_by_role("status").inner_text()

    await until(has_ended)
    await expect(dialog.get_by_role("status")).to_contain_text("Move 4 of 4")
    await expect(button(dialog, "Play")).to_be_visible()
    await expect(button(dialog, "Next move")).to_be_disabled()
    await check_accessible(page)


async def test_a_round_with_no_moves_shows_its_start_and_nothing_to_play(new_page, server):
    ana, _ = await start_game(server)
    await ana.send("end_round")
    await ana.until(lambda: ana.room["status"] != "playing")
    page = await open_seat(await new_page(), server, ana.code, ana.token)
    await button(await open_panel(page, ana.room["status"]), "Replay").click()
    dialog = page.get_by_role("dialog", name="Replay of round 1")
    await expect(dialog.get_by_role("status")).to_contain_text("The round was ended here.")
    await expect(dialog.locator("[data-board]")).to_be_visible()
    await expect(button(dialog, "Play")).to_have_count(0)
