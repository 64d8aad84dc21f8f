"""Chat, reactions and mute."""

from datetime import UTC, datetime, timedelta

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


async def test_a_reader_who_has_gone_back_stays_there_and_is_told_of_a_new_line(new_page, server):
    page = await new_page()
    _, ben = await seated_in_game(page, server)
    for number in range(12):
        await ben.ask("chat", "chat", text=f"line {number}")
    await button(page, "Chat, 12 unread").click()
    lines = page.locator(".chat-line")
    await expect(lines.last).to_be_in_viewport()
    await lines.first.hover()

    await ben.send("chat", text="news")

    await expect(button(page, "New messages: 1")).to_be_visible()
    await expect(lines.first).to_be_in_viewport()
    await button(page, "New messages: 1").click()
    await expect(lines.last).to_be_in_viewport()
    await expect(button(page, "New messages: 1")).to_have_count(0)
    await page.set_viewport_size({"width": 640, "height": 320})
    await expect(lines.last).to_be_in_viewport()


async def test_an_old_line_says_when_and_an_address_shows_where_it_leads(new_page, server):
    page = await new_page()
    await page.clock.install(time=datetime.now(UTC) + timedelta(days=2))
    _, ben = await seated_in_game(page, server)
    leads_to = {
        "(see https://example.org/a_(b)?c=1).": "https://example.org/a_(b)?c=1",
        "HTTP://bank.example@example.net/x, ok": "http://example.net/x",
        "https://\u0430pple.example/a": "https://xn--pple-43d.example/a",
    }
    for text in (*leads_to, "javascript:alert(1) and https://"):
        line = await ben.ask("chat", "chat", text=text)
    await page.locator(".chat-opener").click()

    links = page.locator(".chat-line a")
    await expect(links).to_have_count(3)
    for link, address in zip(await links.all(), leads_to.values(), strict=True):
        shown = await link.inner_text()
        assert shown == await link.get_attribute("href") == address
    await expect(page.locator(".chat-line time").last).to_contain_text(line["at"][:4])
    await check_accessible(page)


async def test_what_one_tab_has_read_the_other_has_too(new_page, server):
    first = await new_page()
    _, ben = await seated_in_game(first, server)
    second = await first.context.new_page()
    await second.goto(first.url)
    await ben.send("chat", text="hello")
    await expect(button(second, "Chat, 1 unread")).to_be_visible()
    await button(first, "Chat, 1 unread").click()
    await expect(button(second, "Chat")).to_be_visible()
