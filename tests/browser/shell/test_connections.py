"""Nothing that happens to a tab, a network or the server loses a game."""

import json

from playwright.async_api import expect

from tests.browser.games import snakes, uno
from tests.browser.pages import address, button, expect_body, open_seat, seq_of, settled
from tests.browser.shell.scenes import (
    caught_up,
    headline,
    seated_in_game,
    seated_in_lobby,
    stop_clock,
)
from tests.support.players import Client, play_move, play_to_end, start_game
from tests.support.waiting import until

COME_BACK = "document.dispatchEvent(new Event('visibilitychange'))"


async def reload(page):
    await page.reload()
    await settled(page)


def sockets_of(page):
    opened = []
    page.on("websocket", lambda socket: opened.append(socket))
    return opened


async def test_a_reload_keeps_the_seat_in_the_lobby_mid_turn_and_after_the_win(new_page, server):
    page = await new_page()
    made = await seated_in_lobby(page, server)
    await reload(page)
    await expect_body(page, status="waiting", you=0)

    ben = await Client(made["code"], (await server.join(made["code"]))["token"]).connect(server)
    await ben.ready()
    await expect_body(page, seq=1)
    await reload(page)
    await expect(headline(page)).to_contain_text("Your turn")

    await ben.send("resign")
    await expect_body(page, status="finished")
    await reload(page)
    await expect(page.get_by_role("heading", name="You win!")).to_be_visible()


async def game_with_a_wild_to_play(server):
    while True:
        players = await start_game(server, "uno")
        while (turn := players[0].state["view"]["turn"]) is not None:
            if any(action.get("card") == "wild" for action in players[turn].state["legal"]):
                return players[turn]
            await play_move(players)


async def test_a_reload_in_the_colour_picker_keeps_the_hand_and_the_turn(new_page, server):
    player = await game_with_a_wild_to_play(server)
    page = await open_seat(await new_page(), server, player.code, player.token)
    await uno.tap(uno.card(page, "wild"))
    await expect(page.get_by_role("dialog")).to_be_visible()

    await reload(page)

    assert sorted(await uno.hand_of(page)) == sorted(player.state["view"]["hand"])
    assert await seq_of(page) == player.state["seq"]
    assert await uno.take_turn(page)


async def test_a_phone_that_slept_for_ten_minutes_still_has_its_seat(new_page, server, start_proxy):
    page, proxy = await new_page(), await start_proxy(server.port)
    await page.clock.install()
    _, ben = await seated_in_game(page, server, via=proxy)
    await snakes.take_turn(page)
    await stop_clock(page)
    proxy.refusing = True
    proxy.cut()
    await ben.until(lambda: not ben.room["seats"][0]["online"])
    await ben.act()
    await page.clock.fast_forward("10:00")
    await expect_body(page, connection="reconnecting")

    # The clock stays stopped, so only the event can be what makes the page try again.
    proxy.refusing = False
    await page.evaluate("dispatchEvent(new Event('online'))")

    await caught_up(page, ben)
    await expect(headline(page)).to_contain_text("Your turn")


async def test_a_move_is_played_once_whichever_way_the_link_was_cut(new_page, server, start_proxy):
    page, proxy = await new_page(), await start_proxy(server.port)
    _, ben = await seated_in_game(page, server, via=proxy)
    for direction in ("up", "down"):
        seq = ben.state["seq"]
        proxy.lose(direction)
        await page.locator(snakes.ROLL).click()
        await (until(lambda: proxy.swallowed) if direction == "up" else ben.reach(seq + 1))
        proxy.cut()

        await ben.reach(seq + 1)
        await caught_up(page, ben)
        assert (ben.state["seq"], ben.state["view"]["turn"]) == (seq + 1, 1)
        await ben.act()
        await caught_up(page, ben)


async def test_downtime_longer_than_the_timer_times_nobody_out(new_page, start_server):
    server = await start_server()
    page = await new_page()
    ana, _ = await seated_in_game(page, server)
    await ana.connect(server)
    await ana.ask("state", "set_timer", turn_seconds=4)
    seq = ana.state["seq"]
    await expect(page.get_by_role("timer")).to_be_visible()
    server.kill()
    await page.evaluate("window.downAt = performance.now()")
    await expect(page.get_by_role("timer")).to_be_hidden()
    await page.wait_for_function("() => performance.now() - downAt > 4000")
    await page.evaluate(
        """() => new MutationObserver(() => {
          const { connection, seq } = document.body.dataset;
          if (connection === "online") window.back ??= seq;
        }).observe(document.body, { attributes: true })"""
    )

    await server.start()

    assert await until(lambda: page.evaluate("window.back")) == str(seq)


async def test_the_reconnecting_notice_stays_until_the_board_is_current(new_page, server):
    page, sockets, held = await new_page(), [], []

    def relay(socket):
        def pass_on(frame):
            if len(sockets) > 1 and json.loads(frame)["type"] in ("state", "+state"):
                held.append(frame)
            else:
                socket.send(frame)

        sockets.append(socket)
        socket.connect_to_server().on_message(pass_on)

    await page.route_web_socket("**/ws/*", relay)
    _, ben = await seated_in_game(page, server)
    await snakes.take_turn(page)
    await sockets[0].close()
    await until(lambda: held)
    await ben.act()
    await until(lambda: len(held) == 2)
    # Chat travels on the same socket, so the page has by now had all that was let through.
    await ben.send("chat", text="still there?")
    await expect(page.locator(".chat-lines")).to_contain_text("still there?")
    await expect(page.get_by_text("Reconnecting…")).to_be_visible()
    await expect(page.locator(snakes.ROLL)).to_have_count(0)

    for frame in held:
        sockets[-1].send(frame)

    await expect(page.get_by_text("Reconnecting…")).to_be_hidden()
    assert await seq_of(page) == ben.state["seq"]


async def test_a_socket_that_died_silently_is_mended_on_coming_back(new_page, server, start_proxy):
    page, proxy = await new_page(), await start_proxy(server.port)
    await page.clock.install()
    made = await seated_in_lobby(page, server, via=proxy, seats=3)
    await expect(page.get_by_role("img", name="QR code")).to_be_visible()
    await stop_clock(page)
    proxy.lose()
    await server.join(made["code"], "Ben")

    await page.evaluate(COME_BACK)
    await page.clock.run_for(3500)

    await expect(page.locator(".roster")).to_contain_text("Ben")


async def test_silence_is_a_dead_link_but_a_throttled_timer_is_not(new_page, server, start_proxy):
    page, proxy = await new_page(), await start_proxy(server.port)
    await page.clock.install()
    sockets = sockets_of(page)
    _, ben = await seated_in_game(page, server, via=proxy)
    await stop_clock(page)

    async def hear(text):
        await ben.send("chat", text=text)
        await expect(page.locator(".chat-lines")).to_contain_text(text)

    for minute in ("one", "two"):
        await hear(minute)
        await page.clock.fast_forward("01:00")
    await hear("three")
    assert len(sockets) == 1

    proxy.lose()
    await page.clock.run_for(8900)
    await expect_body(page, connection="online")
    await page.clock.run_for(500)
    await until(lambda: len(sockets) == 2)
    await hear("four")


async def test_a_duplicated_tab_follows_the_game_without_a_fight(new_page, server):
    first = await new_page()
    sockets = sockets_of(first)
    _, ben = await seated_in_game(first, server)
    second = await first.context.new_page()
    await second.goto(first.url)
    await settled(second)

    for mover in (second, first):
        assert await snakes.take_turn(mover)
        await ben.until(lambda: ben.state["legal"])
        await ben.act()
        for page in (first, second):
            await caught_up(page, ben)
    assert len(sockets) == 1


async def test_a_file_lost_to_an_outage_does_not_leave_a_dead_page(new_page, server):
    ana, _ = await start_game(server)
    page = await new_page()
    lost = [
        "screens/routes.js",
        "styles/page.css",
        "screens/texts/en.json",
        "games/snakes/index.js",
    ]
    missed = []

    async def lose_for_one_load(route):
        """A file whose preload failed may be asked for again by the same page."""
        if route.request.is_navigation_request() and lost and lost[0] in missed:
            lost.pop(0)
        if lost and route.request.url.endswith(lost[0]):
            missed.append(lost[0])
            await route.abort()
        else:
            await route.fallback()

    await page.route("**/*", lose_for_one_load)
    # Each failure would double the wait before the next reload.
    await page.add_init_script("history.replaceState(null, '')")
    await page.goto(address(server, f"my-seat/{ana.code}#{ana.token}"))

    await until(lambda: not lost)
    await expect(headline(page)).to_contain_text("Your turn")
    assert await snakes.take_turn(page)


async def test_a_page_that_falls_behind_skips_to_the_truth(new_page, server):
    players = await start_game(server)
    page = await new_page(reduced_motion="no-preference")
    await page.clock.install()
    await open_seat(page, server, players[0].code, players[0].token)
    await stop_clock(page)

    await play_to_end(players)

    # With the clock stopped no animation can end by itself, so all but the last few were skipped.
    last = players[0].state["seq"]
    await page.wait_for_function("(last) => document.body.dataset.seq >= last - 3", arg=last)
    await page.clock.resume()
    await expect(button(page, "Play again")).to_be_visible()
