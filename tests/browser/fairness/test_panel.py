"""The Fair play panel on an honest server, which it must never accuse."""

import re

from playwright.async_api import expect

from tests.browser.fairness.scenes import (
    expect_verdict,
    open_panel,
    page_in_first_seat,
    play_and_resign,
    start_when_ready,
)
from tests.browser.pages import (
    address,
    button,
    check_accessible,
    expect_body,
    open_seat,
    settled,
)
from tests.support.players import play_move, play_to_end, seat_players, start_game, start_round


async def test_a_player_who_doubts_the_dice_can_check_every_roll_and_see_the_counts(
    new_page, server
):
    page = await new_page()
    players = await page_in_first_seat(page, server)
    assert await page.evaluate("crypto.subtle") is None

    panel = await open_panel(page, "playing")
    await expect_verdict(panel, "sealed")
    await expect(panel).to_contain_text(players[0].room["commitment"])
    await expect(panel).to_contain_text("can still peek")
    await check_accessible(page)
    await page.keyboard.press("Escape")

    await play_to_end(players)
    record = await server.record(players[0].code)
    panel = await open_panel(page)
    await expect_verdict(panel, "holds")
    await expect(panel).to_contain_text(f"Every roll in the record ({len(record['moves'])} in all)")
    await expect(panel).to_contain_text("This device saw every move")
    await expect(panel.get_by_role("status")).to_contain_text("The dice were fair")
    await expect(panel.locator("[data-topic]:visible")).to_have_count(0)
    await panel.get_by_text("Everyone’s rolls").click()
    await panel.get_by_text("What was checked").click()
    for seat, name in enumerate(record["names"]):
        dice = [move["events"][0]["die"] for move in record["moves"] if move["seat"] == seat]
        counts = panel.get_by_role("table", name=name).get_by_role("cell")
        await expect(counts).to_have_text([str(dice.count(face)) for face in range(1, 7)])
    await panel.get_by_text("How it works").click()
    await expect(panel.get_by_text(record["entropy"][0])).to_be_visible()
    await check_accessible(page)


async def test_an_earlier_round_of_another_game_can_still_be_checked(new_page, server):
    page = await new_page()
    players = await page_in_first_seat(page, server, "uno")
    await play_and_resign(players, moves=12)
    # Or the page could still be in the first lobby, and reload before it has seen a move.
    await expect_body(page, status="finished")
    await players[0].send("configure", game="snakes")
    await expect_body(page, status="waiting")
    await page.reload()
    await button(page, "I’m ready").click()
    await start_when_ready(players, seat=0)

    panel = await open_panel(page, "playing")
    await expect_verdict(panel, "sealed")
    await panel.get_by_label("Round to check").select_option("1")
    await expect_verdict(panel, "holds")
    await expect(panel).to_contain_text("Every shuffle and every card")


async def test_reloads_and_twin_tabs_give_the_same_entropy(new_page, server):
    page = await new_page()
    players = await seat_players(server)
    code, sent = players[0].code, []

    def listen(tab):
        tab.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
        return tab

    def entropies():
        return re.findall(r'"entropy":"(\w+)"', "".join(sent))

    await open_seat(listen(page), server, code, players[0].token)
    await page.reload()
    await settled(page)
    twin = listen(await page.context.new_page())
    await twin.goto(address(server, f"r/{code}"))
    await settled(twin)
    await start_when_ready(players, seat=0)
    await play_and_resign(players)
    await expect_verdict(await open_panel(twin), "holds")
    assert set(entropies()) == {(await server.record(code))["entropy"][0]}


async def test_a_page_that_was_away_says_how_much_it_saw(new_page, server):
    page = await new_page()
    players = await page_in_first_seat(page, server)
    await play_move(players)
    await expect_body(page, seq=2)
    await page.goto("about:blank")
    await play_and_resign(players)
    await page.goto(address(server, f"r/{players[0].code}"))
    panel = await open_panel(page)
    await expect_verdict(panel, "holds")
    await expect(panel).to_contain_text("saw 2 of the 6 moves")


async def test_a_page_that_comes_after_the_round_vouches_only_for_the_record(new_page, server):
    players = await start_game(server)
    await play_and_resign(players)
    await players[0].send("configure", game="ludo")
    await players[0].until(lambda: players[0].room["status"] == "waiting")
    page = await open_seat(await new_page(), server, players[0].code, players[0].token)
    panel = await open_panel(page, "waiting")
    await expect_verdict(panel, "open", secret="open", entropy="open", shown="open")


async def test_a_seat_taken_over_mid_round_is_no_accusation(new_page, server):
    players = await start_game(server, "uno")
    await play_move(players)
    page = await open_seat(await new_page(), server, players[0].code, players[0].token)
    await play_and_resign(players)
    await expect_verdict(await open_panel(page), "open", entropy="open")


async def test_entropy_that_was_not_the_seats_first_is_no_accusation(new_page, server):
    players = await seat_players(server)
    await players[0].ready()
    await players[0].until(lambda: players[0].room["seats"][0]["ready"])
    page = await open_seat(await new_page(), server, players[0].code, players[0].token)
    await start_when_ready(players, seat=0)
    await play_and_resign(players)
    panel = await open_panel(page)
    await expect_verdict(panel, "open", entropy="open")
    await expect(panel).to_contain_text("another device got ready first")


async def test_a_lost_ready_and_then_another_devices_is_no_accusation(
    new_page, server, start_proxy
):
    ana, ben = players = await start_round(await seat_players(server))
    await play_and_resign(players)
    await ana.close()
    proxy = await start_proxy(server.port)
    page = await open_seat(await new_page(), proxy, ana.code, ana.token)
    await expect_body(page, status="finished")

    proxy.lose("up")
    await button(page, "Play again").click()
    proxy.refusing = True
    proxy.cut()
    await ben.until(lambda: not ben.room["seats"][0]["online"])
    await ana.connect(server)
    await ana.ready()
    await ben.ready()
    await ben.until(lambda: ben.state["round"] == 2)
    proxy.refusing = False
    await expect_body(page, status="playing")
    await ben.act()
    await ben.send("resign")
    await expect_verdict(await open_panel(page), "open", entropy="open")


async def test_entropy_follows_a_player_whose_seat_number_changes(new_page, server):
    ana, ben, cleo = await seat_players(server, seats=3)
    page = await open_seat(await new_page(), server, cleo.code, cleo.token)
    await ana.until(lambda: ana.room["seats"][2]["ready"])
    await ben.send("leave")
    await ana.until(lambda: ana.room["seats"][1] is None)
    await ana.send("configure", seats=2)
    await expect_body(page, you=1)
    await start_when_ready([ana, cleo], seat=1)
    await play_and_resign([ana, cleo])
    await expect_verdict(await open_panel(page), "holds")


async def test_a_record_that_does_not_arrive_is_never_called_fair(new_page, server):
    page = await new_page()
    await play_and_resign(await page_in_first_seat(page, server))
    await page.route("**/rounds/1", lambda route: route.fulfill(json={"game": "snakes"}))
    panel = await open_panel(page)
    await expect_verdict(panel, "unavailable")
    await page.unroute("**/rounds/1")
    await button(panel, "Try again").click()
    await expect_verdict(panel, "holds")
    await expect(panel.get_by_role("status")).to_be_focused()
