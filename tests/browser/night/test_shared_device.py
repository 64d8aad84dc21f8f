"""Two children on one tablet, in someone else's room."""

from playwright.async_api import expect

from tests.browser.night.scenes import at_table, expect_text, page_for
from tests.browser.pages import button, check_accessible, choose_from_menu, expect_body, settled
from tests.browser.shell.scenes import named, notice, pick_game
from tests.support.parties import Party


async def add_player(page, name):
    await choose_from_menu(page, "Add a player on this device")
    await page.get_by_label("Their name").fill(name)
    await check_accessible(page)
    await page.keyboard.press("Enter")


async def tablet_in(party, new_page):
    """Ben's, which Cleo shares."""
    tablet = await page_for(new_page, party, "Ben")
    await add_player(tablet, "Cleo")
    await expect(tablet.locator(".roster [data-seat='2']")).to_contain_text("you")
    await settled(tablet)
    return tablet


async def test_each_hand_is_covered_after_a_switch_of_game_from_elsewhere(server, new_page):
    party = await Party.gather(server, "snakes", "Ana", "Ben")
    tablet, ana = await tablet_in(party, new_page), party["Ana"]
    await ana.do("configure", game="uno")
    await expect(tablet.locator(".lobby-game h2")).to_have_text("UNO")
    await button(tablet, "I’m ready").click()
    await party.ready("Ana")
    await ana.until(lambda: not ana.room["waiting_for"])
    await ana.do("start")
    await expect(tablet.locator(".covered-hand")).to_be_visible()
    await expect(tablet.locator("[data-board]")).to_have_count(0)
    await check_accessible(tablet)

    await ana.do("resign")
    await party.settle()
    for name in ("Ben", "Cleo")[ana.state["view"]["turn"] - 1 :]:
        await named(tablet, f"Show {name}’s hand").click()
        await expect(tablet.locator("[data-board]")).to_be_visible()
        while name == "Ben" and party["Ben"].must_act:
            await party["Ben"].act(party["Ben"].state["legal"][-1])
    await expect_body(tablet, you=2)
    await tablet.reload()
    await expect(named(tablet, "Show Cleo’s hand")).to_be_visible()
    await expect(tablet.locator("[data-board]")).to_have_count(0)


async def test_a_shared_device_can_itself_choose_a_game_with_secrets(server, new_page):
    party = await Party.gather(server, "snakes", "Ana")
    tablet = await page_for(new_page, party, "Ana")
    await add_player(tablet, "Ben")
    await expect(tablet.locator(".roster [data-seat='1']")).to_contain_text("you")
    await button(tablet, "Change game").click()
    await pick_game(tablet, "uno")
    await button(tablet, "Save").click()
    await button(tablet, "Start").click()
    await expect(tablet.locator(".covered-hand")).to_be_visible()


async def test_at_a_door_where_people_knock_the_new_player_waits_to_be_let_in(server, new_page):
    party = await Party.gather(server, "snakes", "Ana", "Ben")
    ana = party["Ana"]
    await ana.do("set_door", door="knock")
    tablet = await page_for(new_page, party, "Ben")
    await add_player(tablet, "Clea")
    await button(tablet, "Stop waiting").click()
    await expect(notice(tablet)).to_have_count(0)
    await ana.until(lambda: not ana.room["knocks"])

    await add_player(tablet, "Cleo")
    [knock] = await ana.until(lambda: ana.room["knocks"])
    await expect(notice(tablet)).to_contain_text(knock["check"])
    await ana.do("answer_knock", id=knock["id"], approve=True)
    await expect(tablet.locator(".roster [data-seat='2']")).to_contain_text("you")
    await expect(notice(tablet)).to_have_count(0)


async def test_they_move_together_and_can_each_be_reached_at_different_tables(server, new_page):
    party = await Party.gather(server, "snakes", "Ana", "Ben")
    tablet, ana, ben = await tablet_in(party, new_page), party["Ana"], party["Ben"]
    await ben.do("open_table")
    await ben.do("add_bot")
    await party.ready("Ben")
    await ben.do("start")
    await expect_body(tablet, status="playing", you=0)
    await expect_text(notice(tablet), "Cleo is at table 1.")

    await button(tablet, "Go there").click()
    await expect_text(notice(tablet), "Ben is at table 2.")
    await button(tablet, "I’m ready").click()
    await party.ready("Ana")
    await ana.until(lambda: not ana.room["waiting_for"])
    await ana.do("start")
    await expect_body(tablet, status="playing", you=1, seq=1)
    await button(tablet, "Go there").click()
    await expect_body(tablet, you=0)
    await settled(tablet)
    await tablet.get_by_role("button", name="Roll").click()
    await ben.reach(2)
    assert ana.state["seq"] == 1

    await ana.do("resign")
    await ben.do("resign")
    await party.join("Dev")
    await party["Dev"].do("open_table")
    await at_table(tablet, 3, "Sit here")
    await party["Dev"].until(lambda: len(party["Dev"].room["seats"]) == 3)
