"""A room's title, its pinned note and its next evening."""

from playwright.async_api import expect

from tests.browser.night.scenes import expect_text, let_win, page_for
from tests.browser.pages import button, check_accessible, choose_from_menu, choose_in_dialog
from tests.browser.shell.scenes import notice
from tests.support.parties import Party

EDIT = "Title, note and next evening"
NOTE = "Call: https://call.example/family?x=1.\n<img src=x onerror=alert(1)> javascript:alert(1)"


async def test_each_reader_has_the_date_in_their_zone_and_the_note_as_text(server, new_page):
    party = await Party.gather(server, "snakes", "Ana", "Ben")
    await party["Ana"].do("set_door", door="closed")
    ana = await page_for(new_page, party, "Ana", timezone_id="Europe/Lisbon")
    ben = await page_for(new_page, party, "Ben", timezone_id="Asia/Kolkata")
    await choose_from_menu(ana, EDIT)
    await ana.get_by_label("Title", exact=True).fill("Friday <b>Ludo</b>")
    await ana.get_by_label("Pinned note").fill(NOTE)
    await ana.get_by_label("Next evening", exact=True).fill("2099-07-03T19:30")
    await check_accessible(ana)
    await choose_in_dialog(ana, "Save")

    await expect_text(ben.locator(".bar-title"), "Friday <b>Ludo</b>")
    await expect(ana.locator(".next-evening")).to_contain_text("Friday, July 3, 2099 at 7:30")
    await expect(ben.locator(".next-evening")).to_contain_text("Saturday, July 4, 2099 at 12:00")
    note = ben.locator(".pinned-note")
    assert await note.inner_text() == NOTE
    await expect(note.locator("*")).to_have_attribute("href", "https://call.example/family?x=1")
    await expect(note.locator("a")).to_have_attribute("rel", "noopener noreferrer nofollow")
    await expect(button(ben, EDIT)).to_have_count(0)
    await check_accessible(ben)
    await check_accessible(ana)

    async with ben.expect_download() as download:
        await button(ben, "Add to calendar").click()
    assert b"DTSTART:20990703T183000Z" in (await (await download.value).path()).read_bytes()
    await button(ben, "Remind me").click()
    await expect(ben.get_by_role("dialog")).to_contain_text("notifications")


async def test_they_are_at_hand_during_a_round_and_after_it(server, new_page):
    party = await Party.gather(server, "snakes", "Ana", "Ben")
    await party["Ana"].do("set_details", note="Bring snacks", next_at="2099-07-03T19:30:00Z")
    await party.start()
    ben = await page_for(new_page, party, "Ben", timezone_id="UTC")
    await choose_from_menu(ben, "Note and next evening")
    await expect(ben.locator(".pinned-note")).to_have_text("Bring snacks")
    await ben.keyboard.press("Escape")
    await let_win(party, "Ben")
    await expect(notice(ben)).to_contain_text("Next evening: Friday, July 3, 2099 at 7:30")
    await expect(button(ben, "Play again")).to_be_in_viewport()
    await check_accessible(ben)
    await button(ben, "Got it").click()
    await expect(notice(ben)).to_have_count(0)


async def test_a_bad_date_is_refused_and_only_what_was_edited_is_saved(server, new_page):
    party = await Party.gather(server, "snakes", "Ana")
    await party["Ana"].do("set_details", next_at="2099-07-03T19:30:00Z")
    ana = await page_for(new_page, party, "Ana")
    await button(ana, EDIT).click()
    await ana.get_by_label("Title", exact=True).fill("Cousins")
    time, problem = ana.get_by_label("Next evening", exact=True), ana.get_by_role("alert")
    await time.fill("2020-01-01T10:00")
    await choose_in_dialog(ana, "Save")
    await expect(problem).to_have_text("That time has already passed.")
    await time.press("Backspace")
    await choose_in_dialog(ana, "Save")
    await expect(problem).to_have_text("Give both the day and the time, or neither.")

    await party["Ana"].do("set_details", note="From the other phone")
    await choose_in_dialog(ana, "Clear the date")
    await choose_in_dialog(ana, "Save")
    await party["Ana"].until(lambda: party.room["title"] == "Cousins")
    assert (party.room["note"], party.room["next_at"]) == ("From the other phone", None)
