"""One person has one seat, and can always get it back."""

from playwright.async_api import expect

from tests.browser.games import snakes, uno
from tests.browser.pages import (
    address,
    button,
    check_accessible,
    choose_from_menu,
    expect_body,
    open_seat,
    settled,
)
from tests.browser.shell.scenes import (
    ask_for_seat,
    caught_up,
    names_in,
    notice,
    room_of,
    seated_in_game,
    seated_in_lobby,
    toast,
)
from tests.support.players import Client, start_game


async def test_a_host_who_opens_their_own_invite_is_not_their_own_opponent(new_page, server):
    made, page = await server.make_room(), await new_page()
    await page.goto(f"{server.url}/my-seat/{made['code']}#{made['token']}")
    await expect(page.get_by_text("works only on this computer")).to_be_visible()
    await page.goto(await page.get_by_label("Invitation link").input_value())
    await expect_body(page, you=0)

    # Under another address the browser has no memory of the seat.
    await page.goto(address(server, f"r/{made['code']}"))
    await expect(page.get_by_text("At the table")).to_contain_text("Ana")
    await page.get_by_label("Your name").fill(" ana ")
    await button(page, "Join the game").click()
    await expect(page.get_by_role("alert")).to_contain_text("already has a seat")
    await check_accessible(page)
    assert await names_in(server, made["code"]) == ["Ana", None]

    await button(page, "Join the game").click()
    await expect_body(page, you=1)


async def test_a_private_link_takes_the_seat_along_and_the_invite_never_does(new_page, server):
    old, new = await new_page(), await new_page()
    ana, _ = await seated_in_game(old, server)
    await choose_from_menu(old, "Continue on another device")
    await expect(old.get_by_role("img", name="QR code")).to_be_visible()
    await check_accessible(old)
    link = await old.get_by_label("Private link").input_value()
    assert link == address(server, f"my-seat/{ana.code}#{ana.token}")

    await new.goto(old.url)
    await expect(new.get_by_text("Every seat is taken")).to_be_visible()
    await expect(button(new, "Join the game")).to_be_hidden()
    requests = []
    new.on("request", lambda request: requests.append(request.url.split("#")[0]))
    await new.goto(link)
    await settled(new)

    assert new.url == old.url == address(server, f"r/{ana.code}")
    assert not any(ana.token in url for url in requests)
    assert await snakes.take_turn(new)


async def test_a_bad_private_link_does_not_cost_the_seat_already_held(new_page, server):
    page = await new_page()
    ana, _ = await seated_in_game(page, server)
    await open_seat(page, server, ana.code, "not-the-token")
    await expect(toast(page)).to_contain_text("private link is wrong")
    await page.reload()
    await settled(page)
    assert await snakes.take_turn(page)


async def test_a_join_whose_answers_are_lost_gives_one_seat(new_page, server):
    made, page = await server.make_room(seats=3), await new_page()

    async def lose_the_answer(route):
        await server.http.post(
            f"/api/rooms/{made['code']}/members", json=route.request.post_data_json
        )
        await route.abort()

    await page.route("**/members", lose_the_answer)
    await page.goto(address(server, f"r/{made['code']}"))
    await page.get_by_label("Your name").fill("Ben")
    await button(page, "Join the game").click()
    await expect(page.get_by_role("alert")).to_contain_text("cannot be reached")

    await page.reload()

    await expect_body(page, you=1)
    assert await names_in(server, made["code"]) == ["Ana", "Ben", None]


async def test_a_round_goes_on_without_a_player_who_gets_the_hand_back_elsewhere(new_page, server):
    page, new_phone = await new_page(), await new_page()
    await page.clock.install()
    ana, ben = await seated_in_game(page, server, "uno")
    await ana.connect(server)
    await ben.close()
    while ana.state["view"]["turn"] == 0:
        await uno.take_turn(page)
        await ana.ask("pong", "ping")
    await page.clock.fast_forward(3000)
    await expect(notice(page)).to_contain_text("is away")
    await check_accessible(page)

    stuck_at = ana.state["seq"]
    await button(page, "Let a bot stand in").click()
    await ana.until(lambda: ana.state["seq"] > stuck_at and ana.state["view"]["turn"] == 0)

    digits = await ask_for_seat(new_phone, server, ana.code, "Ben")
    assert await uno.hand_of(new_phone) == []
    await expect(notice(page)).to_contain_text(digits)
    await button(page, "Give the seat").click()

    await expect_body(new_phone, you=1)
    await expect(new_phone.locator(uno.CARDS)).to_have_count(ana.state["view"]["counts"][1])
    assert not (await room_of(server, ana.code))["seats"][1]["stand_in"]
    await ben.open(server)
    assert (await ben.ask("error", "hello", token=ben.token))["code"] == "bad_token"


async def test_a_refused_claim_says_so_and_gives_no_seat(new_page, server):
    page, stranger = await new_page(), await new_page()
    ana, _ = await seated_in_game(page, server)
    await ask_for_seat(stranger, server, ana.code, "Ana")
    await expect(notice(page)).to_contain_text("asks for your seat")
    await check_accessible(page)

    await button(page, "Refuse").click()

    await expect(stranger.get_by_role("alert").first).to_contain_text("did not give you that seat")
    await stranger.get_by_label("Your name").fill("Ana")
    await stranger.keyboard.press("Enter")
    await button(stranger, "That is my seat").click()
    await check_accessible(stranger)
    assert await snakes.take_turn(page)


async def test_a_freed_player_is_told_why_and_can_watch_and_sit_again(new_page, server):
    host, guest = await new_page(), await new_page()
    made = await seated_in_lobby(host, server, seats=3)
    await open_seat(guest, server, made["code"], (await server.join(made["code"]))["token"])
    await expect(button(guest, "Add a bot")).to_have_count(0)

    owner = await Client(made["code"], made["token"]).connect(server)
    await owner.send("free_seat", seat=1)

    await expect(guest.get_by_role("alert").first).to_contain_text("Your seat was freed")
    await guest.get_by_label("Your name").fill("Benji")
    await button(guest, "Watch").click()
    await expect(host.get_by_text("Watching:")).to_contain_text("Benji")
    await guest.reload()
    await button(guest, "Take a seat").click()
    await check_accessible(guest)
    await button(guest, "Join the game").click()
    await expect_body(guest, you=1)
    await expect(host.get_by_text("Watching:")).to_be_hidden()
    assert await names_in(server, made["code"]) == ["Ana", "Benji", None]


async def test_a_full_room_can_be_watched(new_page, server):
    ana, _ = await start_game(server)
    page = await new_page()
    await page.goto(address(server, f"r/{ana.code}"))
    await button(page, "Watch").click()
    await settled(page)
    assert not await snakes.take_turn(page)
    await ana.act()
    await caught_up(page, ana)
    await expect(page.locator(".last-move")).to_contain_text("Ana")
    await ana.until(lambda: ana.room["watchers"] == [None])
