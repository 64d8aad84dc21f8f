"""The page's hash chain: it is given by default, never holds up play, and is checked."""

import json

import pytest
from playwright.async_api import expect

from tests.browser.fairness.scenes import (
    expect_verdict,
    open_panel,
    page_in_first_seat,
    play_and_resign,
    roll_in_page,
    start_when_ready,
)
from tests.browser.pages import address, check_accessible, expect_body, open_seat, settled
from tests.browser.shell.scenes import gather
from tests.support.client import exports_of
from tests.support.forgeries import LINK_FORGERIES
from tests.support.players import play_move
from yourturn.sdk.chain import LINKS


async def finish(server, players):
    await play_and_resign(players, moves=0)
    return await server.record(players[0].code)


def linked(record):
    return ["link" in move for move in record["moves"] if move["action"]["type"] == "roll"]


async def test_a_chain_outlasts_a_reload_and_a_second_tab_and_its_seed_stays(new_page, server):
    page, sent = await new_page(), []

    def listen(tab):
        tab.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
        tab.on("request", lambda request: sent.append(f"{request.url} {request.post_data}"))
        return tab

    players = await page_in_first_seat(listen(page), server)
    await roll_in_page(page, players)
    await page.reload()
    await roll_in_page(page, players)
    twin = listen(await page.context.new_page())
    await twin.goto(address(server, f"r/{players[0].code}"))
    await roll_in_page(twin, players)
    await roll_in_page(page, players)
    record = await finish(server, players)
    assert linked(record) == [True, False] * 4

    notes = await page.evaluate(
        f"localStorage['yourturn.notes.{players[0].code}.{record['commitment']}']"
    )
    [gift] = json.loads(notes)["gifts"]
    assert gift["entropy"] in "".join(sent)
    assert gift["seed"] not in "".join(sent) + str(await page.context.cookies())

    panel = await open_panel(twin)
    await expect_verdict(panel, "holds")
    await expect(panel.get_by_role("status")).to_contain_text("The dice were fair")
    await expect(panel.get_by_text("Ana\u2069: a fresh number with every move")).to_be_visible()
    await expect(panel.get_by_text("Ben\u2069: no fresh numbers")).to_be_visible()
    await expect(panel).to_contain_text("Every fresh number (4 in all)")
    await check_accessible(twin)


async def test_another_device_plays_on_without_links_and_the_panel_says_from_when(new_page, server):
    page, other = await new_page(), await new_page()
    players = await page_in_first_seat(page, server)
    await roll_in_page(page, players)
    await open_seat(other, server, players[0].code, players[0].token)
    await roll_in_page(other, players)
    await roll_in_page(page, players)
    assert linked(await finish(server, players))[::2] == [True, False, False]
    panel = await open_panel(page)
    await expect_verdict(panel, "holds")
    await expect(panel.get_by_text("Ana\u2069: none from move 3 on")).to_be_visible()


async def test_a_chain_goes_on_after_a_bots_move_which_the_panel_counts(new_page, server):
    page = await new_page()
    ana, ben = players = await page_in_first_seat(page, server)
    await expect_body(page, seq=1)
    await page.goto("about:blank")
    await ana.close()
    await ben.until(lambda: "stand_in" in ben.room["seats"][0]["may"])
    await ben.send("stand_in", seat=0)
    await ben.reach(2)
    await ana.connect(server)
    await ana.ask("ok", "resume", ref="back")
    await page.goto(address(server, f"r/{ana.code}"))
    await play_move(players)
    await roll_in_page(page, players)
    assert linked(await finish(server, players)) == [False, False, True, False]
    panel = await open_panel(page)
    await expect_verdict(panel, "holds")
    await expect(panel.get_by_text("by the timer or a bot, which add none: 1.")).to_be_visible()


async def test_a_changed_dropped_or_reordered_link_fails_even_for_a_newcomer(new_page, server):
    page = await new_page()
    players = await page_in_first_seat(page, server)
    for _ in range(3):
        await roll_in_page(page, players)
    true = await finish(server, players)
    stranger = await open_seat(await new_page(), server, players[1].code, players[1].token)
    for name, forge in LINK_FORGERIES.items():
        record = json.loads(json.dumps(true))
        forge(record)
        await stranger.route("**/rounds/1", lambda route, _, r=record: route.fulfill(json=r))
        panel = await open_panel(stranger)
        finding = panel.locator("[data-topic=links]")
        await expect(finding, name).to_have_attribute("data-outcome", "fails")
        await expect(panel.get_by_role("status")).to_contain_text("This round fails the check")
        await stranger.keyboard.press("Escape")
        await stranger.reload()


async def test_rounds_at_other_tables_cost_no_chain_and_are_no_accusation(new_page, server):
    ana, ben, cleo, dev = await gather(server, 4)
    page = await open_seat(await new_page(), server, ana.code, ana.token)
    await cleo.ask("ok", "open_table", ref="table")
    await cleo.until(lambda: cleo.room["table"] != 1)
    await dev.ask("ok", "sit", table=cleo.room["table"], ref="sit")
    await ben.until(lambda: len(ben.room["seats"]) == 2)
    await expect(page.locator(".roster")).not_to_contain_text("Dev")
    await page.locator(".lobby-game button").first.click()
    await ana.until(lambda: ana.room["seats"][0]["ready"])
    for player in (cleo, dev):
        await player.ask("ok", "ready", entropy="1" * 32, ref="ready")
    await cleo.ask("ok", "start", ref="start")
    await start_when_ready([ana, ben], seat=0)
    assert ana.room["round"] == 2
    await roll_in_page(page, [ana, ben])
    await play_and_resign([ana, ben], moves=0)
    panel = await open_panel(page)
    await expect_verdict(panel, "holds")
    await expect(panel).to_contain_text("Every fresh number (1 in all)")
    await expect(panel.get_by_role("option")).to_have_text(["The next round", "Round 2"])


async def test_a_slow_games_chain_outlasts_many_quick_ones_and_then_runs_out(new_page, server):
    page = await new_page()
    await page.goto(address(server, "api/games"))
    count = await page.evaluate(
        f"""() => {{
          const {{ entropyFor, linkFor, sawRoom }} = {exports_of("fairness/witness.js")};
          const room = {{ code: "SLOW", me: "ana", members: [], round: 0, commitment: "a" }};
          let chain = entropyFor(room);
          for (let round = 0; round < 200; round++) {{
            sawRoom({{ ...room, code: `QUICK${{round % 7}}`, round, commitment: String(round) }});
          }}
          let count = 0;
          while ((chain = linkFor(room, {{ chain, seq: count }}))) count++;
          return count;
        }}"""
    )
    assert count == LINKS


@pytest.mark.parametrize(
    ("game", "verdict", "words"),
    [
        ("yacht", "holds", "The dice were fair"),
        ("dominoes", "holds", "The shuffle was fair"),
        ("spades", "holds", "The shuffle was fair"),
        ("bingo", "open", "What could be checked was fair"),
        ("four", "holds", "There is no luck in this game"),
    ],
)
async def test_each_games_luck_is_checked_with_no_code_of_its_own(
    new_page, server, game, verdict, words
):
    page = await new_page()
    more = {"spades": {"seats": 4}, "bingo": {"options": {"pace": 2}}}.get(game, {})
    players = await page_in_first_seat(page, server, game, **more)
    if game == "bingo":
        await players[0].reach(2)
    await play_and_resign(players, moves=0 if game == "bingo" else 6)
    panel = await open_panel(page)
    await expect_verdict(panel, verdict, **({"chance": "open"} if game == "bingo" else {}))
    await expect(panel.get_by_role("status")).to_contain_text(words)
    is_dealt = game in ("dominoes", "spades", "bingo")
    await expect(panel.get_by_text("it comes before any move")).to_have_count(int(is_dealt))


async def test_a_take_back_and_an_agreed_draw_hold(new_page, server):
    page = await new_page()
    ana, ben = players = await page_in_first_seat(page, server, "four")
    await play_move(players)
    for kind in ("take_back", "draw"):
        await ana.ask("ok", "offer", kind=kind, ref=kind)
        await ben.ask("ok", "answer_offer", approve=True, ref=kind)
    await expect_body(page, status="finished")
    await settled(page)
    panel = await open_panel(page)
    await expect_verdict(panel, "holds")
    await expect(panel).to_contain_text("This device saw every move")


async def test_a_roll_that_was_taken_back_fails(new_page, server):
    page = await new_page()
    players = await page_in_first_seat(page, server)
    await play_move(players)
    record = await finish(server, players)
    back = {"seat": 0, "by": "player", "action": {"type": "take_back"}, "events": []}
    record["moves"].insert(1, back)
    await page.route("**/rounds/1", lambda route: route.fulfill(json=record))
    await expect(await open_panel(page)).to_contain_text("Move 2 takes back what cannot be")
