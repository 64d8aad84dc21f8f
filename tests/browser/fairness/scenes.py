"""Rounds that a page takes part in, with the dull middle played over sockets."""

from playwright.async_api import expect

from tests.browser.pages import button, choose_from_menu, expect_body, open_seat, settled
from tests.support.players import play_move, seat_players


async def page_in_first_seat(page, server, game="snakes", **more):
    """Starts a round. The page gives seat 0's entropy, and the sockets given back can move."""
    players = await seat_players(server, game, **more)
    await open_seat(page, server, players[0].code, players[0].token)
    await start_when_ready(players, seat=0)
    return players


async def start_when_ready(players, seat):
    """Waits for a page to make `seat` ready, and starts the round with the other sockets."""
    for player in players:
        await player.until(lambda player=player: player.room["seats"][seat]["ready"])
    seq = players[0].state["seq"] if players[0].state else 0
    for player in players:
        if player.room["you"] != seat:
            await player.ready()
    for player in players:
        await player.reach(seq + 1)


async def roll_in_page(page, players):
    """The page rolls for seat 0, and then seat 1 rolls over its socket."""
    seq = players[0].state["seq"]
    await expect_body(page, seq=seq)
    await settled(page)
    await button(page, "Roll").click()
    for player in players:
        await player.reach(seq + 1)
    await play_move(players)


async def play_and_resign(players, moves=4):
    for _ in range(moves):
        await play_move(players)
    await players[-1].send("resign")
    for player in players:
        await player.until(lambda player=player: player.room["status"] == "finished")


async def open_panel(page, status="finished"):
    await expect_body(page, status=status)
    await settled(page)
    await choose_from_menu(page, "Fair play")
    return page.get_by_role("dialog", name="Fair play")


async def expect_verdict(panel, verdict, **outcomes):
    """`outcomes` are by topic. Every finding that they leave out must hold."""
    await expect(panel.locator(".fair-verdict")).to_have_attribute("data-verdict", verdict)
    findings = await panel.locator("[data-topic]").evaluate_all(
        "items => items.map(({ dataset }) => [dataset.topic, dataset.outcome])"
    )
    assert {topic: outcome for topic, outcome in findings if outcome != "holds"} == outcomes
