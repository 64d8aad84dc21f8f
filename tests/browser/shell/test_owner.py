"""What the owner of a room can do, and what everyone else is told."""

from playwright.async_api import expect

from tests.browser.pages import (
    address,
    button,
    check_accessible,
    choose_in_dialog,
    expect_body,
    token_of,
)
from tests.browser.shell.scenes import (
    ask_for_seat,
    begin,
    gather,
    join_by_link,
    named,
    notice,
    page_of,
)
from tests.support.players import play_to_end


async def confirm(page, deed):
    """From the owner's tools, through the question that it asks first."""
    await button(page, "Manage the room").click()
    await choose_in_dialog(page, deed)
    await button(page.get_by_role("dialog", name=deed), deed).click()


async def test_a_shut_door_shows_nothing_and_a_knocker_can_be_a_member_come_back(new_page, server):
    ana, ben = await gather(server)
    await ben.ask("chat", "chat", text="a secret")
    await ben.close()
    owner, visitor = await page_of(new_page, server, ana), await new_page()
    await button(owner, "Manage the room").click()
    await owner.get_by_label("Door").select_option("closed")
    await ana.until(lambda: ana.room["door"] == "closed")
    await check_accessible(owner)
    await visitor.goto(address(server, f"r/{ana.code}"))
    await expect(visitor.get_by_text("door is closed")).to_be_visible()
    await expect(button(visitor, "Join the game")).to_be_hidden()

    await owner.get_by_label("Door").select_option("knock")
    await owner.keyboard.press("Escape")
    await ana.until(lambda: ana.room["door"] == "knock")
    await join_by_link(visitor, visitor.url, "It's me")
    await expect(visitor.get_by_text("Waiting for the owner")).to_be_visible()
    seen = await visitor.content()
    assert not any(word in seen for word in ("Ana", "Ben", "a secret"))
    await check_accessible(visitor)
    await button(owner, "At the door").click()
    await owner.get_by_role("dialog").get_by_role("combobox").select_option(index=1)
    await check_accessible(owner)
    await button(owner.get_by_role("dialog"), "Let in").click()

    await expect_body(visitor, you=1)
    await expect(visitor.locator(".chat-line[data-own]")).to_contain_text("a secret")


async def test_the_owner_keeps_order_in_the_chat_ends_a_round_and_deletes_the_room(
    new_page, server
):
    ana, ben = await gather(server)
    await begin(ana, ben)
    wide = {"viewport": {"width": 1280, "height": 800}}
    owner, guest = await page_of(new_page, server, ana, **wide), await new_page(**wide)
    await guest.goto(address(server, f"my-seat/{ben.code}#{ben.token}"))
    for text in ("one", "two"):
        await ben.ask("chat", "chat", text=text)
    await owner.locator(".chat-line button").first.click()
    await button(owner, "Delete this message").click()
    await expect(guest.locator(".chat-line")).to_have_text(["Ben two"])
    await confirm(owner, "Delete all chat")
    await expect(guest.locator(".chat-line")).to_have_count(0)

    await button(owner, "Manage the room").click()
    await owner.get_by_label("Chat allows").select_option("reactions")
    await expect(guest.get_by_label("Message")).to_be_hidden()
    await expect(button(guest, "🎉")).to_be_visible()
    await owner.get_by_label("Chat allows").select_option("off")
    await expect(button(guest, "🎉")).to_be_hidden()
    await owner.keyboard.press("Escape")

    await confirm(owner, "End this round")
    await expect(notice(guest)).to_contain_text("counts for nobody")
    await named(owner, "More about Ben").click()
    await button(owner, "Make a co-host").click()
    await expect(button(guest, "Manage the room")).to_be_visible()
    await confirm(owner, "Delete the room")
    await expect(guest.get_by_text("This room has been deleted.")).to_be_visible()
    assert await token_of(guest, ben.code) is None


async def test_match_points_outlast_a_leaver_and_a_new_rule_and_ending_the_match_asks_first(
    new_page, server
):
    members = await gather(server, 3, "uno", options={"match_points": 2000})
    await begin(*members)
    await play_to_end(members)
    ana = members[0]
    scores = {seat["name"]: seat["points"] for seat in ana.room["seats"]}
    winner = max(scores, key=scores.get)
    await members[2 if winner != "Cleo" else 1].send("leave")
    await ana.send("configure", options={"match_points": 2000, "stacking": True})
    page = await page_of(new_page, server, ana)
    await expect(page.locator(".roster")).to_contain_text(f"points: {scores[winner]}")

    await confirm(page, "End the match")

    await expect(page.locator(".roster")).not_to_contain_text("points")


async def test_a_seat_that_is_given_is_told_to_the_table_and_truly_to_its_player(new_page, server):
    ana, ben, cleo = await gather(server, 3, "uno")
    await begin(ana, ben, cleo)
    await ben.close()
    table, new_phone = await page_of(new_page, server, cleo), await new_page()
    digits = await ask_for_seat(new_phone, server, ana.code, "Ben")
    await ana.send("answer_claim", id=digits, approve=True)

    await expect_body(new_phone, you=1)
    await expect(notice(table).first).to_contain_text("seat to a new device")
    await expect(notice(new_phone).first).to_contain_text("Your place is now on this device")
    await button(new_phone, "Got it").click()
    await expect(notice(new_phone).filter(has_text="this device")).to_have_count(0)
