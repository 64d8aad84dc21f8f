"""Real pages behind real proxies, while nodes die."""

import asyncio
import contextlib
import json
from functools import partial

import pytest
from playwright.async_api import expect

from tests.browser.games.snakes import take_turn
from tests.browser.pages import button, expect_body, open_seat, seq_of, settled, token_of
from tests.support.players import Client, play_move
from tests.support.proxy import Proxy
from tests.support.site import Site
from tests.support.waiting import until
from yourturn.sdk.patches import Patches
from yourturn_engine.records.record import Record
from yourturn_engine.records.replay import verify

TURN_SECONDS = 10
# Longer than the gap between the page's pings, and far shorter than any real proxy's.
IDLE_SECONDS = 4.5
PAWNS = """() => [...document.querySelectorAll("[data-board] .pawn")]
  .map((pawn) => `${pawn.dataset.colour} ${pawn.style.transform}`).sort()"""


@pytest.fixture
async def site(tmp_path, start_server):
    deployed = Site(tmp_path)
    try:
        yield await deployed.start(start_server)
    finally:
        await deployed.close()


class Sockets:
    """The websockets that a page opens, and the states that it is sent on them."""

    def __init__(self, page):
        self.opened, self.states = [], []
        page.on("websocket", self._follow)

    def _follow(self, socket):
        self.opened.append(socket)
        patches = Patches()
        socket.on("framereceived", lambda text: self._note(patches.whole(json.loads(text))))

    def _note(self, frame):
        if frame["type"] == "state":
            self.states.append(frame)


async def meet(site, pages, **settings):
    """The host opens their seat, and a guest follows the invitation that it shows."""
    host, guest = pages
    made = await site.nodes[0].make_room(**settings)
    await host.goto(f"{site.url}my-seat/{made['code']}#{made['token']}")
    invitation = host.get_by_label("Invitation link")
    await expect(invitation).to_have_value(f"{site.url}r/{made['code']}")
    await guest.goto(await invitation.input_value())
    await guest.get_by_label("Your name").fill("Ben")
    await button(guest, "Join the game").click()
    for page in pages:
        await expect_body(page, seq=1)
    return made


async def kill_in_turn(site, node, pages):
    """Kills the node, and waits until both pages are at the other one."""
    (other,) = set(site.nodes) - {node}
    node.kill()

    async def moved_over():
        return await other.metric("yourturn_sockets") >= len(pages)

    await until(moved_over)
    for page in pages:
        await settled(page)


async def play_through_pages(pages, moves):
    for _ in range(moves):
        seq = await seq_of(pages[0])
        await until(partial(take_turn, pages[(seq - 1) % 2]))
        for page in pages:
            await expect_body(page, seq=seq + 1)


async def test_a_game_through_caddy_under_a_sub_path_outlives_each_node(site, new_page):
    pages = [await new_page(ignore_https_errors=True) for _ in range(2)]
    sockets = [Sockets(page) for page in pages]
    responses = []
    for page in pages:
        page.on("response", lambda response: responses.append(response))
    made = await meet(site, pages)
    assert [one.url for one in responses if not one.ok or not one.url.startswith(site.url)] == []
    assert sockets[0].opened[0].url == f"wss://play.test:{site.port}/games/ws/{made['code']}"

    await play_through_pages(pages, 2)
    for node in site.nodes:
        await kill_in_turn(site, node, pages)
        await play_through_pages(pages, 2)
        await node.start()

    # The dull middle is played over sockets, with both pages following.
    tokens = [await token_of(page, made["code"]) for page in pages]
    players = [await Client(made["code"], token).connect(site.nodes[0]) for token in tokens]
    while players[0].state["view"]["turn"] is not None:
        await play_move(players)
    for page in pages:
        await expect_body(page, status="finished", seq=players[0].state["seq"])

    record = await site.nodes[1].record(made["code"])
    verify(Record.model_validate(record))
    events = [record["opening"], *(move["events"] for move in record["moves"])]
    for seen in sockets:
        assert seen.states[-1]["view"] == players[0].state["view"]
        assert all(state["events"] == events[state["seq"] - 1] for state in seen.states)
    assert await pages[0].evaluate(PAWNS) == await pages[1].evaluate(PAWNS) != []

    for path in ("/metrics", "/games/metrics", "/games/%6detrics", "/games/metrics%0A"):
        assert (await site.get(path)).status_code == 404
    assert not any("could lose moves" in node.output for node in site.nodes)


async def test_a_running_timer_survives_kill_9_and_fires_once_with_two_nodes(site, new_page):
    pages = [await new_page(ignore_https_errors=True) for _ in range(2)]
    sockets = [Sockets(page) for page in pages]
    made = await meet(site, pages, turn_seconds=TURN_SECONDS)
    await kill_in_turn(site, site.nodes[0], pages)
    await site.nodes[0].start()
    # With a player at each node, both keep time.
    twin = await Client(made["code"], made["token"]).connect(site.nodes[0])
    for page in pages:
        await expect(page.get_by_role("timer")).to_be_visible()

    await twin.reach(2)
    await until(lambda: all(seen.states[-1]["seq"] >= 2 for seen in sockets))
    await twin.send("resign")
    for page in pages:
        await expect_body(page, status="finished")
    moves = (await site.nodes[1].record(made["code"]))["moves"]
    assert [(move["by"], move["seat"]) for move in moves] == [("timer", 0), ("player", 0)]


class ImpatientProxy(Proxy):
    """Closes a connection on which either direction has been quiet for a while."""

    async def _carry(self, link, direction, reader, writer):
        with contextlib.suppress(OSError):
            while data := await asyncio.wait_for(reader.read(65536), IDLE_SECONDS):
                writer.write(data)
        link.cut()


async def test_a_quiet_lobby_stays_connected_through_a_proxy_that_closes_idle_links(
    server, new_page
):
    proxy = await ImpatientProxy(server.port).start()
    try:
        made, page = await server.make_room(), await new_page()
        sockets = Sockets(page)
        await open_seat(page, proxy, made["code"], made["token"])
        # A connection opened after the page's, which says nothing, shows the proxy at work.
        reader, writer = await asyncio.open_connection("127.0.0.1", proxy.port)
        assert await reader.read() == b""
        writer.close()
        await server.join(made["code"], "Latecomer")
        await expect(page.get_by_text("Latecomer").first).to_be_visible()
        assert [socket.is_closed() for socket in sockets.opened] == [False]
    finally:
        await proxy.close()
