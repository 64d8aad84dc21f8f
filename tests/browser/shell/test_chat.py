"""Chat, reactions and mute."""

from playwright.async_api import expect

from tests.browser.pages import button, check_accessible, settled
from tests.browser.shell.scenes import seated_in_game, toast

MARKUP = '<img src=x onerror="alert(1)"> &amp; {name} $& **bold**'


async def test_what_is_typed_stays_text_and_comes_back_after_a_reload(new_page, server):
    page = await new_page()
    _, ben = await seated_in_game(page, server)
    await button(page, "Chat").click()
    await page.get_by_label("Message").fill("x" * 501)
    await button(page, "Send").click()
    await expect(toast(page)).to_contain_text("1 to 500")
    await expect(page.get_by_label("Message")).to_have_value("x" * 501)

    await page.get_by_label("Message").fill(MARKUP)
    await page.get_by_label("Message").press("Enter")
    assert (await ben.next("chat"))["text"] == MARKUP
    await ben.send("chat", text="مرحبًا")
    lines = page.locator(".chat-lines li")
    await expect(lines).to_have_text([f"Ana {MARKUP}", "Ben مرحبًا"])
    await check_accessible(page)

    await page.reload()
    await settled(page)
    await expect(lines).to_have_text([f"Ana {MARKUP}", "Ben مرحبًا"])
    await expect(button(page, "Chat")).to_be_visible()


async def test_lines_and_reactions_reach_a_player_unless_chat_is_muted(new_page, server):
    page = await new_page()
    await page.clock.install()
    _, ben = await seated_in_game(page, server)
    await button(page, "Chat").click()
    await button(page, "🎉").click()
    assert (await ben.next("chat"))["text"] == "🎉"
    await expect(page.locator(".reaction")).to_have_text("🎉Ana")

    await ben.send("chat", text="well done")
    await expect(toast(page)).to_contain_text("well done")
    await button(page, "Chat, 1 unread").click()
    await button(page, "Mute chat").click()
    await button(page, "Close").click()
    await page.clock.fast_forward(9000)

    await ben.send("chat", text="😂")
    await ben.send("chat", text="noise")
    await ben.send("resign")
    await expect(button(page, "Play again")).to_be_visible()
    assert await page.locator(".toast, .reaction").count() == 0
    await button(page, "Chat").click()
    await expect(page.get_by_role("dialog")).not_to_contain_text("noise")
    await button(page, "Unmute chat").click()
    await expect(page.get_by_role("dialog")).to_contain_text("noise")
