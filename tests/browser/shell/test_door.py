"""Coming in, coming back and leaving: who is asked, and what each screen says."""

import re

from playwright.async_api import expect

from tests.browser.pages import (
    button,
    check_accessible,
    choose_from_menu,
    choose_in_dialog,
    expect_body,
)
from tests.browser.shell.scenes import (
    add_member,
    ask_for_seat,
    begin,
    entry_of,
    gather,
    join_by_link,
    knock,
    named,
    notice,
    page_of,
    toast,
)


async def leave(page):
    await choose_from_menu(page, "You and your seat")
    await button(page, "Leave the room").click()
    question = page.get_by_role("dialog", name="Leave the room")
    await question.wait_for()
    return question


async def test_the_asker_is_told_who_can_approve_and_nobody_else_is_asked(new_page, server):
    ana, ben, cleo, dev = await gather(server, 4)
    await ana.ask("ok", "set_role", member=dev.room["me"], role="cohost", ref="role")
    await ben.close()
    guest, asker = await page_of(new_page, server, cleo), await new_page()

    digits = await ask_for_seat(asker, server, ana.code, "Ben")
    await expect(notice(asker)).to_contain_text(re.compile(r"Ana\W+or\W+Dev\W+can give it"))
    await dev.close()
    await expect(notice(asker)).to_contain_text(re.compile(r"seat\.\W+Ana\W+can give it"))
    await ana.close()
    await expect(notice(asker)).to_contain_text(re.compile(rf"only\W+Ana\W+or\W+Dev.*{digits}"))
    await check_accessible(asker)
    await expect(guest.locator(".roster [data-away]")).to_have_count(3)
    assert digits not in await guest.locator(".notices").inner_text()
    await expect(button(guest, "Give the seat")).to_have_count(0)

    await ben.connect(server)
    await expect(notice(asker)).to_contain_text("only be given from the device that has it")


async def test_a_knock_under_an_absent_name_shows_one_number_on_both_screens(new_page, server):
    ana, ben = await gather(server)
    await ben.close()
    await ana.ask("ok", "set_door", door="knock", ref="door")
    owner, knocker = await page_of(new_page, server, ana), await new_page()
    await join_by_link(knocker, owner.url, "ben")

    digits = await knocker.locator(".room-code").inner_text()
    assert re.fullmatch(r"\d{4}", digits)
    await expect(notice(owner)).to_contain_text(f"Their number is {digits}")
    await expect(named(owner, "It is Ben, on a new device")).to_be_visible()
    await notice(owner).locator(".primary").click()

    await expect_body(knocker, you=2)


async def test_a_knock_goes_when_the_knocker_stops_waiting(new_page, server):
    (ana,) = await gather(server, 1)
    await ana.ask("ok", "set_door", door="knock", ref="door")
    owner, knocker = await page_of(new_page, server, ana), await new_page()
    await join_by_link(knocker, owner.url, "Ben")
    await expect(button(owner, "Let in")).to_be_visible()

    await button(knocker, "Stop waiting").click()

    await expect(notice(owner)).to_have_count(0)
    await expect(button(knocker, "Join the game")).to_be_visible()
    await expect(knocker.locator(".problem:not(:empty)")).to_have_count(0)


async def test_a_crowd_at_the_door_or_in_the_room_goes_at_once(new_page, server):
    ana, ben = await gather(server)
    await begin(ana, ben)
    for number in range(6):
        await add_member(server, ana.code, f"Troll {number}")
    page = await page_of(new_page, server, ana)
    await button(page, "Manage the room").click()
    await choose_in_dialog(page, "Remove 6 newcomers at once")
    question = page.get_by_role("dialog", name="Remove 6 newcomers")
    await expect(question).to_contain_text("one internet address")
    await button(question, "Remove 6 newcomers at once").click()
    await ana.until(lambda: [one["name"] for one in ana.room["members"]] == ["Ana", "Ben"])

    knockers = [await knock(server, ana.code, f"Troll {number}") for number in range(8)]
    await expect(notice(page)).to_contain_text("Also waiting: 7.")
    await check_accessible(page)
    await button(page, "Refuse everyone").click()

    await expect(notice(page)).to_have_count(0)
    assert [await one.closed() for one in knockers] == [1008] * 8


async def test_what_was_done_to_a_seat_is_kept_until_seen_and_names_who_did_it(new_page, server):
    ana, ben, cleo = await gather(server, 3)
    await cleo.close()
    await ana.ask("ok", "set_role", member=ben.room["me"], role="cohost", ref="role")
    await ben.ask("ok", "sit_out", member=cleo.room["me"], ref="out")
    await ben.send("leave")
    for number in range(9):
        passer_by = await add_member(server, ana.code, f"Guest {number}")
        await passer_by.send("leave")
        await passer_by.closed()

    phone = await page_of(new_page, server, cleo)
    laptop = await page_of(new_page, server, cleo)
    await phone.reload()
    told = re.compile(r"Ben\W+freed your seat")
    for page in (phone, laptop):
        await expect(notice(page).filter(has_text=told)).to_be_visible()
    await button(phone, "Got it").click()
    for page in (phone, laptop):
        await expect(notice(page).filter(has_text=told)).to_have_count(0)


async def test_a_new_role_and_someone_leaving_are_told(new_page, server):
    ana, ben, cleo = await gather(server, 3)
    page = await page_of(new_page, server, ben)
    await cleo.send("leave")
    await expect(toast(page)).to_contain_text(re.compile(r"Cleo\W+left the room"))
    for role, words in (("cohost", "made you a co-host"), ("owner", "You are its owner now")):
        await ana.send("set_role", member=ben.room["me"], role=role)
        await expect(notice(page)).to_contain_text(words)


async def test_a_move_by_a_stand_in_is_told_as_such(new_page, server):
    ana, ben = await gather(server)
    await begin(ana, ben)
    page = await page_of(new_page, server, ana)
    await ben.close()
    await ana.until(lambda: "stand_in" in ana.room["seats"][1]["may"])
    await ana.ask("ok", "stand_in", seat=1, ref="bot")
    await ana.act()

    await expect(page.locator(".last-move")).to_contain_text(re.compile(r"bot played for\W+Ben"))
    back = await page_of(new_page, server, ben)
    await expect(notice(back)).to_contain_text(re.compile(r"Ana\W+let a bot play for you"))


async def test_the_last_to_leave_keeps_a_shut_room_for_themselves_or_deletes_it(new_page, server):
    (ana,) = await gather(server, 1)
    await ana.ask("ok", "set_door", door="closed", ref="door")
    await ana.ask("ok", "chat", text="a secret", ref="chat")
    page, stranger = await page_of(new_page, server, ana), await new_page()
    question = await leave(page)
    await expect(question).to_contain_text("You are the last one here")
    await check_accessible(page)
    await button(question, "Leave the room").click()
    await expect(page.get_by_text("the room is yours again")).to_be_visible()

    await stranger.goto(page.url)
    await expect(stranger.get_by_text("door is closed")).to_be_visible()
    await expect(button(stranger, "Join the game")).to_have_count(0)
    await join_by_link(page, page.url, "Ana")
    await expect(page.locator(".chat-line")).to_contain_text("a secret")

    await button(await leave(page), "Delete the room").click()
    await button(page.get_by_role("dialog", name="Delete the room"), "Delete the room").click()
    await expect(page.get_by_text("This room has been deleted.")).to_be_visible()


async def test_whoever_leaves_mid_round_and_joins_again_on_that_device_has_their_wins(
    new_page, server
):
    ana, ben = await gather(server)
    await begin(ana, ben)
    await ana.ask("ok", "resign", ref="resign")
    await begin(ana, ben)
    page = await page_of(new_page, server, ben)
    await button(await leave(page), "Leave the room").click()
    await ana.until(lambda: not entry_of(ana, "Ben"))

    await join_by_link(page, page.url, "Benji")

    again = await ana.until(lambda: entry_of(ana, "Benji"))
    assert (again["id"], again["wins"]) == (ben.room["me"], 1)
