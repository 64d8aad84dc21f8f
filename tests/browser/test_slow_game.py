"""Two people who are never online together play a round over days."""

import pytest
from playwright.async_api import expect

from tests.browser.pages import (
    address,
    button,
    check_accessible,
    choose_from_menu,
    expect_body,
    open_seat,
    seq_of,
    settled,
    token_of,
)
from tests.browser.phone import Phone
from tests.browser.shell.scenes import say
from tests.support.players import Client, start_game
from tests.support.push import PushService
from tests.support.running_time import RunningTime
from tests.support.waiting import until

DAY_MINUTES = 24 * 60
# Nobody wins before the second player's second roll.
SHORT_BOARD = {"finish": "reach", "jumps": {str(square): 93 for square in range(1, 7)}}


@pytest.fixture
async def service():
    started = await PushService().start()
    yield started
    started.close()


async def test_a_round_through_notifications_a_missed_deadline_and_a_restart(
    start_server, new_page, service, tmp_path
):
    time = RunningTime(tmp_path)
    server = await start_server(*service.flags, command=time.command)
    ana, ben = [await Phone(await new_page(), service).start() for _ in range(2)]

    async def nobody_is_online():
        return await server.metric("yourturn_sockets") == 0

    async def put_away(phone):
        await phone.put_away()
        await until(nobody_is_online)

    async def expect_told(phone, title):
        shown = await phone.next_notification()
        assert (shown["title"], shown["tag"]) == (title, code)

    async def roll(phone):
        """Returns whether the round goes on."""
        seq = await seq_of(phone.page)
        await button(phone.page, "Roll").click()
        await expect_body(phone.page, seq=seq + 1)
        await put_away(phone)
        return (await server.http.get(f"/api/rooms/{code}")).json()["status"] == "playing"

    await ana.page.goto(f"{server.url}/?game=snakes")
    await ana.page.get_by_label("Your name").fill("Ana")
    await ana.page.get_by_text("House rules and timer").click()
    await ana.page.get_by_label("Turn timer").select_option(label="1 day a turn")
    await button(ana.page, "Invite friends").click()
    await ana.turn_notifications_on()
    link = ana.page.url
    code = link.rpartition("/")[2]
    program = await Client(code, await token_of(ana.page, code)).connect(server)
    await program.ask("ok", "configure", options=SHORT_BOARD, ref="short")
    await program.close()
    await put_away(ana)

    await ben.page.goto(link)
    await ben.page.get_by_label("Your name").fill("Ben")
    await button(ben.page, "Join the game").click()
    await ben.turn_notifications_on()
    await put_away(ben)

    await expect_told(ana, "The others are ready to play")
    await ana.tap()
    await button(ana.page, "Start").click()
    await expect_body(ana.page, seq=1)
    await expect_told(ben, "A round has started")
    await roll(ana)

    # Ben lets his day go by, and the server is restarted in the middle of it.
    await expect_told(ben, "It is your turn")
    await time.skip(minutes=DAY_MINUTES / 2)
    await server.restart()
    await time.skip(minutes=DAY_MINUTES / 4)
    await expect_told(ben, "Your turn ends soon")
    await time.skip(minutes=DAY_MINUTES / 4)
    await expect_told(ana, "It is your turn")

    await ana.page.goto(server.url)
    waiting = ana.page.locator("section", has=ana.page.get_by_text("Waiting for you"))
    await expect(waiting).to_contain_text("Your turn, for 23 hours more")
    await check_accessible(ana.page)
    await ana.page.evaluate("localStorage.clear()")
    await ana.tap()
    await expect_body(ana.page, you=0, seq=3)
    await expect(ana.page.locator(".notices")).to_contain_text("1 move since you left")
    await button(ana.page, "Show").click()
    await expect(ana.page.get_by_role("dialog")).to_contain_text("Time ran out")
    await check_accessible(ana.page)
    await button(ana.page, "Watch it played out").click()
    await expect(ana.page.locator(".replay-story")).to_contain_text("1 of 1")
    await ana.page.keyboard.press("Escape")

    mover, other = ana, ben
    while await roll(mover):
        mover, other = other, mover
        await expect_told(mover, "It is your turn")
        await mover.tap()
    await expect_told(other, "The round is over")
    await other.tap()
    await expect_body(other.page, status="finished")
    moves = (await server.record(code))["moves"]
    assert [move["by"] for move in moves] == ["player", "timer", *["player"] * (len(moves) - 2)]


async def test_signing_out_ends_notifications_after_a_wipe_and_with_no_network(
    start_server, new_page, service
):
    server = await start_server(*service.flags)
    made = await server.make_room(turn_seconds=3600)
    code, token = made["code"], made["token"]
    own_phone = await service.subscribe(server, code, token)
    borrowed = await Phone(await new_page(), service).start()
    page = borrowed.page

    async def subscriptions():
        headers = {"Authorization": f"Bearer {token}"}
        answer = await server.http.get(f"/api/rooms/{code}/subscriptions", headers=headers)
        return answer.json()["ids"]

    async def only_the_own_phone_is_told():
        return await subscriptions() == [own_phone.id]

    await page.goto(f"{server.url}/my-seat/{code}#{token}")
    await borrowed.turn_notifications_on()
    assert len(await subscriptions()) == 2
    assert (await server.http.get(f"/api/rooms/{code}/subscriptions")).is_client_error
    await page.evaluate("localStorage.clear()")
    async with page.expect_response(lambda response: response.status == 201):
        await page.reload()
    await choose_from_menu(page, "Tell me when it is my turn")
    await expect(button(page, "Turn off notifications")).to_be_visible()
    await page.keyboard.press("Escape")

    await page.route("**/subscriptions/*", lambda route: route.abort())
    await choose_from_menu(page, "You and your seat")
    await button(page, "Sign out here").click()
    async with page.expect_event("requestfailed", lambda request: request.method == "DELETE"):
        await button(page.get_by_role("dialog", name="Sign out here"), "Sign out here").click()
    await page.unroute("**/subscriptions/*")
    await page.goto(server.url)
    await until(only_the_own_phone_is_told)
    lacks = "(token) => !JSON.stringify(localStorage).includes(token)"
    await until(lambda: page.evaluate(lacks, token))


@pytest.mark.parametrize(
    ("secure", "browser", "advice"),
    [
        (False, "", "https"),
        (True, "delete window.PushManager; navigator.standalone = false", "Add to Home Screen"),
        (True, "delete window.PushManager", "your usual browser"),
        (True, "Object.defineProperty(Notification, 'permission', { value: 'denied' })", "blocked"),
    ],
)
async def test_where_push_cannot_work_the_page_says_what_would_help(
    server, new_page, secure, browser, advice
):
    made, page = await server.make_room(), await new_page()
    await page.add_init_script(browser)
    path = f"my-seat/{made['code']}#{made['token']}"
    await page.goto(f"{server.url}/{path}" if secure else address(server, path))
    await settled(page)
    await choose_from_menu(page, "Tell me when it is my turn")
    await expect(page.get_by_role("dialog")).to_contain_text(advice)
    await expect(button(page, "Turn on notifications")).to_be_hidden()


async def test_a_home_page_that_was_left_open_catches_up(server, new_page):
    ana, ben = await start_game(server, turn_seconds=3600)
    page = await open_seat(await new_page(), server, ben.code, ben.token)
    await page.goto(address(server))
    await expect(page.locator(".open-games")).to_contain_text(["\u2068Ana\u2069’s turn"])
    await ana.act()
    await page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    await expect(page.locator(".open-games .needed")).to_contain_text("Your turn")


async def test_a_hidden_page_is_notified_and_shown_what_it_missed(
    start_server, new_page, service, tmp_path
):
    server = await start_server(*service.flags, command=RunningTime(tmp_path).command)
    ana, ben = await start_game(server, turn_seconds=3600)
    device = await service.subscribe(server, ben.code, ben.token)
    await ben.close()
    page = await open_seat(await new_page(), server, ben.code, ben.token)
    set_hidden = """(value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }"""
    await page.evaluate(set_hidden, True)
    # The server has heard that, since it has heard a line that was sent after it.
    await say(page, "Back soon")
    await ana.next("chat")
    await ana.act()
    assert (await device.next())["kind"] == "turn"
    await expect_body(page, seq=2)
    await page.evaluate(set_hidden, False)
    await expect(page.locator(".notices")).to_contain_text("1 move since you left")
