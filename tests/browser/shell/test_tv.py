"""A room on a TV, opened with a remote control and then left alone."""

import re

from playwright.async_api import expect

from tests.browser.pages import (
    address,
    button,
    check_accessible,
    choose_from_menu,
    expect_body,
    open_seat,
)
from tests.support.players import play_move, seat_players, start_round

TV = {"viewport": {"width": 1920, "height": 1080}, "has_touch": False}
ROW_OF = {digit: (int(digit) - 1) // 3 for digit in "123456789"} | {"0": 3}

OFF_SCREEN = """() => [...document.querySelectorAll(
    "h1, h2, .chip, .qr, .tv-next, .podium bdi, [data-board]")].filter((element) => {
  const { left, top, right, bottom } = element.getBoundingClientRect();
  return left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
}).map((element) => element.outerHTML.slice(0, 80))"""
FONT_SIZE = "(text) => parseFloat(getComputedStyle(text).fontSize)"


async def type_with_arrows(tv, digits):
    for digit in digits:
        while ROW_OF.get(await tv.locator(":focus").inner_text(), 3) != ROW_OF[digit]:
            await tv.keyboard.press("ArrowDown")
        while await tv.locator(":focus").inner_text() != digit:
            await tv.keyboard.press("ArrowRight")
        await tv.keyboard.press("Enter")


async def test_a_code_typed_with_arrows_waits_at_the_door_until_the_owner_answers(server, new_page):
    ana, ben = await seat_players(server)
    await ana.ask("ok", "set_door", door="closed", ref="door")
    phone = await open_seat(await new_page(), server, ana.code, ana.token)
    await choose_from_menu(phone, "Show on a TV")
    shown = phone.locator(".tv-short-code")
    await expect(shown).to_have_text(re.compile(r"\d{3} \d{3}"))
    digits = (await shown.inner_text()).replace(" ", "")

    tv = await new_page(**TV)
    await tv.goto(address(server, "tv"))
    await expect(tv.locator(":focus")).to_have_text("5")
    await tv.keyboard.type(f"{(int(digits) + 1) % 10**6:06}")
    await expect(tv.get_by_role("alert")).to_have_text("That code is wrong, or has run out.")
    await check_accessible(tv)
    await type_with_arrows(tv, digits)
    await expect_body(tv, status="outside")
    number = await tv.locator(".tv-digits").text_content()
    await expect(phone.locator(".tv-list")).to_contain_text(f"TV {number}")
    await check_accessible(phone)

    await button(phone, "Close").click()
    # The dialog repeats the notice, and leaves the page a moment after it closes.
    await expect(phone.locator("dialog")).to_have_count(0)
    await expect(
        phone.get_by_text(f"A TV with the number {number} is at the door.")
    ).to_be_visible()
    await button(phone, "Let in").click()
    await expect(tv.locator(".tv-seats")).to_contain_text("Ben")

    await ben.ask("ok", "chat", text="<b>hello</b>", ref="chat")
    await choose_from_menu(phone, "Show on a TV")
    await expect(tv.locator(".tv-chat")).to_be_hidden()
    await phone.get_by_label("Show the chat on the TV").check()
    await expect(tv.locator(".tv-chat")).to_contain_text("<b>hello</b>")
    await check_accessible(tv)
    await tv.reload()
    await expect(tv.locator(".tv-seats")).to_contain_text("Ben")

    await button(phone, "Send away").click()
    await expect(tv.get_by_role("alert")).to_have_text("This TV was sent away from the room.")
    await expect(tv).to_have_url(address(server, "tv"))


async def test_a_display_follows_an_evening_with_no_input(server, new_page, start_proxy):
    players = await seat_players(server, "uno")
    ana, ben = players
    proxy = await start_proxy(server.port)
    tv = await new_page(**TV)
    await tv.goto(address(proxy, f"tv/{ana.code}"))
    qr = tv.get_by_role("img", name="QR code of the link")
    await expect(qr).to_be_visible()
    # Plain http has no wake lock.
    await expect(tv.locator("video")).to_have_js_property("paused", False)

    await start_round(players)
    await expect(tv.locator(".tv-turn")).to_contain_text("’s turn")
    await expect(qr).to_have_count(0)
    proxy.cut()
    await play_move(players)
    await expect(tv.locator(".tv-round")).to_have_attribute("data-seq", str(ana.state["seq"]))
    await ben.send("resign")
    await expect(tv.get_by_role("heading", level=1, name="wins!")).to_contain_text("Ana")
    await expect(qr).to_be_visible()
    assert await tv.evaluate(OFF_SCREEN) == []
    await check_accessible(tv)

    await ana.ask("ok", "configure", game="ludo", ref="game")
    await expect(tv.locator(".tv-game h1")).to_have_text("Ludo")
    await start_round(players)
    await expect(tv.locator(".tv-players li")).to_have_count(2)
    await check_accessible(tv)
    for width, height in ((1280, 720), (1920, 1080), (3840, 2160)):
        await tv.set_viewport_size({"width": width, "height": height})
        assert (await tv.locator("[data-board]").bounding_box())["height"] > 0.85 * height
        assert (await tv.locator(".chip-name").first.bounding_box())["height"] > height / 36
        assert await tv.evaluate(OFF_SCREEN) == []


async def test_a_tv_that_was_switched_off_is_listed_and_can_be_sent_away(server, new_page):
    ana, _ = await seat_players(server)
    phone, tv = await open_seat(await new_page(), server, ana.code, ana.token), await new_page(**TV)
    await tv.goto(address(server, f"tv/{ana.code}"))
    await choose_from_menu(phone, "Show on a TV")
    await expect(phone.locator(".tv-list")).to_contain_text("showing the room")
    await tv.goto("about:blank")
    await expect(phone.locator(".tv-list")).to_contain_text("switched off")

    await button(phone, "Send away").click()

    await expect(phone.locator(".tv-list")).to_have_count(0)


async def test_a_game_whose_ending_does_not_load_still_gets_its_podium(server, new_page):
    ana, ben = await start_round(await seat_players(server))
    await ben.ask("state", "resign")
    tv = await new_page(**TV)
    renderer = 'export const loadEnding = () => Promise.reject(new Error("gone"));'
    await tv.route(
        "**/games/snakes/index.js",
        lambda route: route.fulfill(body=renderer, content_type="text/javascript"),
    )
    await tv.goto(address(server, f"tv/{ana.code}"))
    await expect(tv.locator(".tv-lines")).to_contain_text("resigned")
    assert await tv.evaluate("history.state?.failures") is None


async def test_a_set_that_is_too_old_is_told_which_are_and_what_to_do(server, new_page):
    tv = await new_page(**TV)
    await tv.add_init_script("delete AbortSignal.timeout")
    await tv.goto(address(server, "tv"))
    await expect(tv.get_by_role("alert")).to_contain_text(re.compile("before 2024.*cast.*cable"))
    assert await tv.get_by_role("alert").evaluate(FONT_SIZE) >= 32
