"""Inviting people, and arranging the seats."""

from playwright.async_api import expect

from tests.browser.pages import address, button, check_accessible, expect_body, open_seat
from tests.browser.shell.scenes import names_in, seated_in_lobby, toast
from tests.support.players import Client, start_game


async def test_a_preview_of_the_invite_takes_no_seat_and_holds_no_secret(new_page, server):
    made = await server.make_room()
    url = address(server, f"r/{made['code']}")
    plain, scripted = await new_page(java_script_enabled=False), await new_page()

    document = await (await plain.goto(url)).text()
    await scripted.goto(url)
    await expect(button(scripted, "Join the game")).to_be_visible()

    title = await plain.locator('[property="og:title"]').get_attribute("content")
    assert "Snakes & Ladders" in title
    assert made["token"] not in document + await scripted.content()
    assert await names_in(server, made["code"]) == ["Ana", None]


async def test_on_plain_http_the_link_is_copied_and_copied_never_lies(new_page, server):
    page = await new_page(viewport={"width": 1280, "height": 800})
    made = await seated_in_lobby(page, server)
    assert await page.evaluate("navigator.clipboard") is None

    await button(page, "Copy link").click()
    await expect(toast(page)).to_have_text("Copied")
    await page.get_by_label("Message").press("ControlOrMeta+V")
    await expect(page.get_by_label("Message")).to_have_value(address(server, f"r/{made['code']}"))

    await page.evaluate("() => { document.execCommand = () => false; }")
    await button(page, "Copy link").click()
    await expect(toast(page)).to_contain_text("would not copy")
    await check_accessible(page)


async def test_the_lobby_gives_the_network_address_and_says_how_far_it_reaches(
    new_page, start_server
):
    server = await start_server("--public-url", "http://games.lan/night")
    made, page = await server.make_room(), await new_page()
    await page.goto(f"{server.url}/night/my-seat/{made['code']}#{made['token']}")

    link = f"http://games.lan/night/r/{made['code']}"
    await expect(page.get_by_label("Invitation link")).to_have_value(link)
    await expect(page.get_by_text("only on the same Wi-Fi")).to_be_visible()
    await expect(page.get_by_role("img", name="QR code")).to_be_visible()
    rows = (await server.http.post("/api/qr", json={"text": link})).json()["rows"]
    drawn = await page.locator(".qr path").evaluate(
        """(path, rows) => rows.map((row, y) => [...row]
          .map((_, x) => +path.isPointInStroke(new DOMPoint(x + 0.5, y + 0.5)))
          .join(""))""",
        rows,
    )
    assert drawn == rows


async def test_a_player_renames_and_leaves_and_the_host_role_passes_on(new_page, server):
    page = await new_page()
    made = await seated_in_lobby(page, server, seats=4)
    ben = await Client(made["code"], (await server.join(made["code"]))["token"]).connect(server)
    await button(page, "Add a bot").last.press("Enter")
    await expect(page.locator(".roster li").last).to_contain_text("bot")
    await expect(page.get_by_role("main")).to_be_focused()
    await check_accessible(page)

    await button(page, "Edit").click()
    await check_accessible(page)
    await page.get_by_label("Your name").fill("<i>Anita</i>")
    await button(page, "Save").click()
    await expect(page.locator(".roster")).to_contain_text("<i>Anita</i>")

    await button(page, "Edit").click()
    await button(page, "Leave the room").click()
    await button(page.get_by_role("dialog", name="Leave the room"), "Leave the room").click()
    await expect(button(page, "Join the game")).to_be_visible()
    await expect(page.get_by_text("was freed")).to_have_count(0)
    await ben.until(lambda: ben.room["seats"][0] is None and ben.room["host"] == 1)


async def test_the_host_changes_game_and_a_later_round_waits_for_a_button(new_page, server):
    ana, ben, cleo = await start_game(server, seats=3)
    page = await open_seat(await new_page(), server, ana.code, ana.token)
    for player in (ben, cleo):
        await player.send("resign")
    await button(page, "Change game").click()
    await page.get_by_role("radio", name="Ludo").check()
    await page.get_by_role("dialog").get_by_label("Players").select_option("2")
    await button(page, "Save").click()
    await expect(page.get_by_role("alert")).to_have_text("3 seats are taken. Free one first.")

    await page.get_by_role("dialog").get_by_label("Players").select_option("3")
    await button(page, "Save").click()
    await expect(page.locator(".roster")).to_contain_text("1 win")
    for player in (ben, cleo):
        await player.ready()
    await expect(page.locator(".lobby-progress")).to_have_text("Waiting for Ana.")
    await button(page, "I’m ready").click()

    await expect_body(page, status="playing")
    await expect(page.get_by_role("heading", level=1)).to_have_text("Ludo")
    await expect(page.locator("[data-board]")).to_be_visible()
