"""Playing: whose turn it is, timers, stand-ins, bots, and the end of a round."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.games import snakes
from tests.browser.games.rounds import Round, sockets_behind
from tests.browser.pages import (
    button,
    check_accessible,
    choose_from_menu,
    expect_body,
    open_seat,
)
from tests.browser.shell.scenes import (
    COUNT_TONES,
    caught_up,
    code_of,
    headline,
    notice,
    open_home,
    seated_in_game,
    stop_clock,
)
from tests.support.players import start_game
from tests.support.server import Server, yourturn_with


@pytest.fixture(scope="module")
async def hasty_server(tmp_path_factory):
    """Someone has kept the table waiting after a second and a half, in place of a minute."""
    command = yourturn_with("import yourturn_engine.tables.timers as timers; timers.IDLE = 1500")
    hasty = Server(tmp_path_factory.mktemp("hasty"), "--no-rate-limits", command=command)
    yield await hasty.start()
    await hasty.close()
    assert "Traceback" not in hasty.output, hasty.output


@pytest.mark.parametrize("title", ["Snakes & Ladders", "UNO", "Ludo"])
async def test_one_person_finishes_a_game_against_bots(new_page, server, title):
    page = await new_page()
    await open_home(page, server)
    await page.get_by_role("radio", name=title).check()
    if title == "Ludo":
        await page.get_by_text("House rules and timer").click()
        await page.locator('[aria-describedby~="ludo.option.quick"]').check()
    await button(page, "Play against bots").click()
    await expect_body(page, status="playing")

    this_round = Round([page], await sockets_behind([page], server, code_of(page)))
    await this_round.open()
    await this_round.finish()

    record = await server.record(code_of(page))
    assert {(move["seat"], move["by"]) for move in record["moves"]} <= {(0, "player"), (1, "bot")}
    expected = "You win!" if record["winner"] == 0 else record["names"][1]
    await expect(page.locator(".result h2")).to_contain_text(expected)


async def test_turns_and_absences_are_shown_told_and_heard(new_page, server):
    page = await new_page()
    await page.add_init_script(COUNT_TONES)
    _, ben = await seated_in_game(page, server)
    await expect(page).to_have_title(re.compile("^● Your turn"))
    await snakes.take_turn(page, keyboard=True)
    await expect(page).to_have_title("Snakes & Ladders · Your Turn")
    await expect(page.locator(".chip[aria-current]")).to_contain_text("Ben")
    await ben.reach(2)
    await ben.act()
    told = re.compile(rf"Ben\W+rolled\D+{ben.state['events'][0]['die']}")
    await expect(page.locator("[data-announcer]")).to_contain_text(told)
    await expect(page.locator(".last-move")).to_contain_text(told)
    await caught_up(page, ben)
    assert await page.evaluate("tones") > 0

    await button(page, "Menu").click()
    await page.get_by_label("Sounds").uncheck()
    await button(page, "Close").click()
    await page.evaluate("tones = 0")
    await snakes.take_turn(page)
    await ben.close()
    await expect(headline(page)).to_contain_text("(away)")
    await expect(page.locator(".chip[aria-current]")).to_contain_text("away")
    assert await page.evaluate("tones") == 0


async def test_each_dialog_of_the_menu_is_accessible_and_hands_focus_back(new_page, server):
    page = await new_page(color_scheme="dark")
    _, ben = await seated_in_game(page, server)
    await snakes.take_turn(page)
    await check_accessible(page)
    await button(page, "Menu").click()
    await expect(page.get_by_label("Sounds")).to_be_in_viewport()
    await page.get_by_text("More", exact=True).click()
    await expect(button(page, "Continue on another device")).to_be_in_viewport(ratio=0.9)
    await expect(button(page, "Resign")).to_be_hidden()
    await check_accessible(page)
    await page.keyboard.press("Escape")

    for name, words in {
        "How to play": "ladder",
        "Players and invitation": "host",
        "Moves": "rolled",
        "Read out the position": "Ana",
        "Turn timer": "Off",
        "Resign": "Leave this round",
    }.items():
        await choose_from_menu(page, name)
        await expect(page.get_by_role("dialog", name=name)).to_contain_text(words)
        await check_accessible(page)
        await page.keyboard.press("Escape")
        await expect(button(page, "Menu")).to_be_focused()
    assert ben.state["view"]["out"] == []


async def test_after_resigning_the_rules_follow_the_room_and_lead_back(new_page, server):
    page = await new_page(viewport={"width": 640, "height": 360})
    await seated_in_game(page, server, options={"finish": "bounce"})
    await choose_from_menu(page, "Resign")
    await button(page.get_by_role("dialog", name="Resign"), "Resign").click()
    await expect(page.locator(".result h2")).to_be_focused()
    await expect(page.get_by_label("Wins so far")).to_have_text("Ana 0Ben 1")
    await check_accessible(page)

    link = page.get_by_role("link", name="Back to the rules")
    await link.click()
    ours = await page.locator(".prose").inner_text()
    await check_accessible(page)
    await button(page, "Back to the game").click()
    await expect_body(page, status="finished", you=0)

    rules_url = await link.get_attribute("href")
    await page.goto(rules_url)
    assert await page.locator(".prose").inner_text() == ours
    await page.get_by_role("link", name="Back to the game").click()
    await expect_body(page, status="finished", you=0)

    await page.goto(rules_url.split("?")[0])
    assert "If you roll too many, you walk" in ours
    assert "If you roll too many, you walk" not in await page.locator(".prose").inner_text()


async def test_the_countdown_ignores_the_devices_clock_and_a_timeout_is_told(new_page, server):
    page = await new_page()
    await page.clock.install(time="1999-12-31")
    ana, _ = await seated_in_game(page, server)
    await choose_from_menu(page, "Turn timer")
    await page.get_by_role("combobox", name="Turn timer").select_option("120")
    await button(page, "Save").click()
    # Until it has closed, the dialog shows the countdown too.
    await expect(page.get_by_role("dialog")).to_have_count(0)
    await expect(page.get_by_role("timer")).to_be_visible()
    await stop_clock(page)
    await page.clock.run_for(200)
    before = int(await page.get_by_role("timer").inner_text())
    assert 90 < before <= 120

    await page.clock.set_system_time("2040-01-01")
    await page.clock.run_for(2000)
    await expect(page.get_by_role("timer")).to_have_text(str(before - 2))

    await page.clock.resume()
    await ana.connect(server)
    await ana.send("set_timer", turn_seconds=2)
    await expect(page.locator(".log")).to_contain_text(re.compile("Time ran out.*Ana"))


async def test_a_stand_in_is_offered_in_play_and_between_rounds_the_seat_can_be_freed(
    new_page, hasty_server
):
    server, page = hasty_server, await new_page()
    ana, ben = await seated_in_game(page, server)
    await ana.connect(server)

    async def expect_no_offer_before_the_server_allows_it():
        offers = await notice(page).count()
        await ana.ask("pong", "ping")
        assert offers == 0 or "stand_in" in ana.room["seats"][1]["may"]

    await snakes.take_turn(page)
    await expect_no_offer_before_the_server_allows_it()
    await expect(notice(page)).to_contain_text("is taking a while")

    await ben.send("resign")
    await button(page, "Play again").click()
    await ben.close()
    await expect(button(page, "Free their seat")).to_be_visible()
    await expect(button(page, "Let a bot stand in")).to_have_count(0)
    await button(page, "Free their seat").click()
    await button(page, "Fill the seats").click()
    await button(page, "Add a bot").click()
    await expect_body(page, status="playing")


async def test_a_player_whom_a_bot_stands_in_for_takes_over_with_a_tap(new_page, hasty_server):
    server = hasty_server
    ana, ben, _ = await start_game(server, seats=3)
    await ana.act()
    page = await open_seat(await new_page(), server, ben.code, ben.token)
    await ana.until(
        lambda: ana.room["seats"][1]["online"] and "stand_in" in ana.room["seats"][1]["may"]
    )
    await ana.send("stand_in", seat=1)
    standing_in = notice(page).filter(has_text="A bot is playing for you.")
    await expect(standing_in).to_be_visible()
    await ana.until(lambda: ana.room["seats"][1]["stand_in"])

    await button(page, "I’m back").click()

    await ana.until(lambda: not ana.room["seats"][1]["stand_in"])
    await expect(standing_in).to_have_count(0)
