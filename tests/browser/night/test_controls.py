"""Pauses, hints, bots' levels, draws and take-backs."""

from playwright.async_api import expect

from tests.browser.night.scenes import expect_text, page_for, tv_for
from tests.browser.pages import button, check_accessible, choose_from_menu, expect_body, settled
from tests.browser.shell.scenes import headline, notice, toast
from tests.support.parties import Party


async def test_a_pause_says_who_and_lasts_through_a_restart(start_server, new_page):
    server = await start_server("--no-rate-limits")
    party = await Party.gather(server, "snakes", "Ana", "Ben", turn_seconds=600)
    await party.start()
    await party.join("Cleo")
    ana, ben, cleo = [await page_for(new_page, party, name) for name in party.names]
    tv = await tv_for(new_page, party)
    await expect(button(cleo, "Pause")).to_have_count(0)
    await check_accessible(ana)
    await button(ben, "Pause").click()
    for line in (headline(ana), headline(cleo), tv.locator(".tv-headline")):
        await expect_text(line, "Ben paused the game")
    await expect(ana.get_by_role("timer")).to_have_count(0)
    await expect(ana.get_by_role("button", name="Roll")).to_be_disabled()
    await expect(button(cleo, "Go on")).to_have_count(0)
    await check_accessible(ana)

    await server.restart()
    await ana.reload()
    await expect_text(headline(ana), "Ben paused the game")
    await button(ana, "Go on").click()
    await expect(ana.get_by_role("timer")).to_be_visible()
    await ana.get_by_role("button", name="Roll").click()
    await expect_body(ana, seq=2)


async def test_each_bots_level_is_one_tap_where_the_game_has_levels(server, new_page):
    party = await Party.gather(server, "ludo", "Ana", "Ben")
    for _ in range(2):
        await party["Ana"].do("add_bot")
    ana, ben = [await page_for(new_page, party, name) for name in party.names]
    await button(ana.locator(".levels").first, "Easy").click()
    await button(ana.locator(".levels").last, "Hard").click()
    await expect(ana.locator(".levels [aria-pressed=true]")).to_have_text(["Easy", "Hard"])
    await expect(ben.locator(".roster [data-seat='3']")).to_contain_text("bot · Hard")
    await expect(ben.locator(".levels")).to_have_count(0)
    await check_accessible(ana)
    await party["Ana"].do("configure", game="snakes")
    await expect(ana.locator(".lobby-game h2")).to_have_text("Snakes & Ladders")
    await expect(ana.locator(".levels")).to_have_count(0)
    await expect(ana.locator(".roster")).not_to_contain_text("Hard")


async def test_a_hint_is_told_and_can_be_played_but_only_against_bots(server, new_page):
    party = await Party.gather(server, "four", "Ana")
    await party["Ana"].do("add_bot")
    await party.start()
    ana = await page_for(new_page, party, "Ana")
    async with ana.expect_response("**/hint") as answer:
        await button(ana, "Hint").click()
    column = (await (await answer.value).json())["action"]["column"]
    await expect(ana.locator(".last-move")).to_have_text(f"Play column {column + 1}.")
    await check_accessible(ana)
    await button(ana, "Do it").click()
    await party["Ana"].reach(2)
    assert party["Ana"].state["view"]["columns"][column][0] == 0
    await expect(button(ana, "Hint")).to_be_visible()

    friends = await Party.gather(server, "four", "Ana", "Ben")
    await friends.start()
    ana = await page_for(new_page, friends, "Ana")
    await expect(headline(ana)).to_contain_text("Your turn")
    await expect(button(ana, "Hint")).to_have_count(0)


async def test_offers_are_answered_and_each_outcome_is_in_the_list_of_moves(server, new_page):
    party = await Party.gather(server, "four", "Ana", "Ben")
    await party.start()
    ana, ben = [await page_for(new_page, party, name) for name in party.names]
    await expect(button(ana, "Take back your move")).to_have_count(0)
    await party["Ana"].act()
    await button(ana, "Take back your move").click()
    await expect_text(notice(ben), "Ana asks to take back their move.")
    await expect(notice(ana)).to_contain_text("Waiting for an answer.")
    await check_accessible(ben)
    await button(ben, "Agree").click()
    await expect_body(ana, seq=3)
    await expect(headline(ana)).to_contain_text("Your turn")

    await choose_from_menu(ben, "Offer a draw")
    await expect_text(notice(ana), "Ben offers a draw.")
    await button(ana, "Decline").click()
    await expect(toast(ben)).to_have_text("The draw was declined.")
    await choose_from_menu(ana, "Offer a draw")
    await button(ben, "Agree").click()
    await expect(ben.locator(".result h2")).to_have_text("It’s a draw.")
    await settled(ben)
    await choose_from_menu(ben, "Moves")
    lines = ben.get_by_role("dialog").get_by_role("listitem")
    await expect(lines.first).to_have_text("A draw was agreed.")
    await expect_text(lines.nth(1), "Ana took back a move. The draw was declined.")
    await expect(ben.get_by_text("take-back was declined")).to_have_count(0)


async def test_an_offer_that_lapses_with_a_move_is_not_called_declined(server, new_page):
    party = await Party.gather(server, "four", "Ana", "Ben")
    await party.start()
    ben = await page_for(new_page, party, "Ben")
    await ben.clock.install()
    await choose_from_menu(ben, "Offer a draw")
    await expect(notice(ben)).to_be_visible()
    await party["Ana"].act()
    await expect_body(ben, seq=2)
    await ben.clock.run_for(1000)
    await expect(ben.locator(".notice, .toast")).to_have_count(0)
