"""From the home page into a room."""

import pytest
from playwright.async_api import expect

from tests.browser.games import snakes
from tests.browser.pages import (
    address,
    button,
    check_accessible,
    choose_from_menu,
    expect_body,
    settled,
)
from tests.browser.shell.scenes import (
    BLOCK_STORAGE,
    code_of,
    headline,
    names_in,
    open_home,
    room_of,
)


async def test_a_name_is_asked_for_and_the_new_game_is_listed_afterwards(new_page, server):
    page = await new_page()
    await open_home(page, server, name="  ")
    await button(page, "Invite friends").click()
    await expect(page.get_by_text("A name needs")).to_be_visible()
    await expect(page.get_by_label("Your name")).to_be_focused()

    await page.get_by_label("Your name").fill(" ليلى ")
    await page.get_by_role("radio", name="UNO").check()
    await expect(button(page, "Share this device")).to_be_hidden()
    await button(page, "Invite friends").dblclick()
    await settled(page)
    code = code_of(page)
    assert await names_in(server, code) == ["ليلى"]

    await page.goto(address(server))
    await expect(page.locator(".open-games a")).to_have_count(1)
    await expect(page.locator(".open-games a")).to_contain_text("in the lobby")
    await check_accessible(page)
    await page.locator(".open-games a").click()
    await expect_body(page, you=0, status="waiting")
    assert code_of(page) == code


async def test_the_options_form_sends_each_kind_of_option_and_explains_a_refusal(new_page, server):
    page = await new_page(color_scheme="dark")
    await open_home(page, server)
    await page.get_by_text("House rules and timer").click()
    await page.get_by_label("Turn timer").select_option("30")
    await page.locator('[aria-describedby~="snakes.option.finish"]').select_option(index=1)
    await button(page, "Start from nothing").click()
    await page.get_by_label("From", exact=True).fill(" ٣ ")
    for typed, complaint in (("many", "whole numbers"), ("300", "300")):
        await page.get_by_label("To", exact=True).fill(typed)
        await button(page, "Invite friends").click()
        await expect(page.get_by_role("alert").first).to_contain_text(complaint)
    await check_accessible(page)
    await page.get_by_label("To", exact=True).fill("९७")
    await button(page, "Invite friends").click()
    await settled(page)

    room = await room_of(server, code_of(page))
    chosen = {name: value for name, value in room["options"].items() if value is not False}
    assert chosen == {"finish": "bounce", "board": "house", "jumps": {"3": 97}}
    assert room["turn_seconds"] == 30
    await expect(page.locator(".lobby-game")).to_contain_text("30 seconds a turn")

    await button(page, "Change game").click()
    await page.get_by_role("radio", name="UNO").check()
    await page.get_by_text("House rules and timer").click()
    await page.locator('[aria-describedby~="uno.option.stacking"]').check()
    await page.locator('[aria-describedby~="uno.option.match_points"]').fill("500")
    await check_accessible(page)
    await button(page, "Save").click()
    await expect(page.get_by_role("dialog")).to_have_count(0)
    room = await room_of(server, room["code"])
    assert (room["options"]["stacking"], room["options"]["match_points"]) == (True, 500)
    assert (room["game"], room["turn_seconds"]) == ("uno", 30)


async def test_a_code_is_taken_however_it_is_typed_or_pasted(new_page, server):
    code, page = (await server.make_room())["code"], await new_page()
    for typed in (
        f" {code[:3]} {code[3:6]}-{code[6:]} ".lower(),
        f"Room code: {code}",
        f"Come and play! https://elsewhere.test/games/r/{code}?from=chat See you",
        f"https://mail.test/out?u=https%3A%2F%2Fplay.test%2Fr%2F{code}&h=AT3KQ4MMX",
        f"https://play.test/my-seat/{code}",
    ):
        await page.goto(address(server))
        await page.get_by_label("Have a code or a link?").fill(typed)
        await page.keyboard.press("Enter")
        await expect(button(page, "Join the game")).to_be_visible()
        assert page.url == address(server, f"r/{code}")

    await page.goto(address(server, f"r/{code}&utm_source=x"))
    await expect(button(page, "Join the game")).to_be_visible()
    assert page.url == address(server, f"r/{code}")


async def test_an_unknown_room_says_so_and_offers_a_new_one(new_page, server):
    page = await new_page()
    await page.goto(address(server, "r/AAAAAAAAA"))
    await expect(page.get_by_role("heading", name="No such room")).to_be_visible()
    await check_accessible(page)
    await page.get_by_role("link", name="Start a new game").click()
    await page.get_by_label("Have a code or a link?").fill("AAA AAA AAA")
    await button(page, "Go").click()
    await expect(page.get_by_text("There is no room with that code.")).to_be_visible()


@pytest.mark.parametrize("storage", ["working", "blocked"])
async def test_two_people_share_one_device(new_page, server, storage):
    page = await new_page()
    if storage == "blocked":
        await page.add_init_script(BLOCK_STORAGE)
    await open_home(page, server)
    await button(page, "Share this device").click()
    await page.get_by_label("Player 2").fill("Ben")
    await button(page, "Start").click()

    for seat, name in (0, "Ana"), (1, "Ben"), (0, "Ana"):
        await expect(headline(page)).to_contain_text(name)
        await expect_body(page, you=seat)
        await settled(page)
        assert await snakes.take_turn(page)
        if seat == 1:
            await page.reload()

    await choose_from_menu(page, "Resign")
    await page.get_by_role("button", name="Resign as").first.click()
    await expect(page.locator(".result h2")).to_contain_text("Ben")
    await button(page, "Play again").click()
    await expect_body(page, status="playing", you=1)


async def test_the_language_comes_from_the_browser_and_can_be_switched(new_page, server):
    page = await new_page(locale="ar-EG")
    await page.goto(address(server))
    await button(page, "ادعُ أصدقاءك").click()
    await expect(page.get_by_role("alert").first).to_contain_text("الاسم")
    await expect(page.locator("html")).to_have_attribute("dir", "rtl")
    await check_accessible(page)

    await page.get_by_label("اللغة").select_option("es")

    await expect(button(page, "Invitar a amigos")).to_be_visible()
    await expect(page.locator("html")).to_have_attribute("lang", "es")
    await expect(page.locator("html")).to_have_attribute("dir", "ltr")
