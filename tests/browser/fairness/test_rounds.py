"""Any round of a room can be checked and replayed, however the room has changed since."""

import asyncio
import shlex

from playwright.async_api import expect

from tests.browser.fairness.scenes import (
    expect_verdict,
    open_panel,
    page_in_first_seat,
    play_and_resign,
    start_when_ready,
)
from tests.browser.pages import button, expect_body, open_seat
from tests.support.players import play_move, seat_players, start_round
from tests.support.server import YOURTURN


async def open_replay(page, panel, number):
    await button(panel, "Replay").click()
    replay = page.get_by_role("dialog", name=f"Replay of round {number}")
    await expect(replay.get_by_role("status")).to_contain_text("The start")
    return replay


async def test_an_open_panel_checks_the_round_as_it_ends_and_its_command_works(
    new_page, server, tmp_path
):
    page = await new_page()
    players = await page_in_first_seat(page, server)
    panel = await open_panel(page, "playing")
    await expect_verdict(panel, "sealed")
    await play_and_resign(players)
    await expect_verdict(panel, "holds")
    await expect(panel).to_contain_text("Won by \u2068Ana\u2069.")

    await panel.get_by_text("What was checked").click()
    async with page.expect_download() as download:
        await button(panel, "Download the record").click()
    file = await download.value
    await file.save_as(tmp_path / file.suggested_filename)
    in_checkout, installed = map(shlex.split, await panel.locator("code").all_text_contents())
    assert (in_checkout[0], in_checkout[1:]) == ("scripts/serve", installed[1:])
    command = await asyncio.create_subprocess_exec(
        *YOURTURN, *installed[1:], cwd=tmp_path, stdout=asyncio.subprocess.PIPE
    )
    verdict, _ = await command.communicate()
    assert (command.returncode, b'won by seat 0 ("Ana")' in verdict) == (0, True)


async def test_a_member_replays_an_earlier_game_behind_a_shut_door(new_page, server):
    page = await new_page()
    players = await page_in_first_seat(page, server, "uno")
    await play_and_resign(players)
    await expect_body(page, status="finished")
    await players[0].send("set_door", door="closed")
    await players[0].send("configure", game="ludo")
    await expect_body(page, status="waiting")
    await start_round(players)
    assert not (await server.http.get(f"/api/rooms/{players[0].code}/rounds/1")).is_success

    panel = await open_panel(page, "playing")
    await panel.get_by_label("Round to check").select_option("1")
    await expect_verdict(panel, "holds")
    replay = await open_replay(page, panel, 1)
    first_hand = players[0].all("state")[0]["view"]["hand"]
    cards = await replay.locator(".kit-fan button").evaluate_all("all => all.map((c) => c.value)")
    assert sorted(cards) == sorted(first_hand)


async def test_a_round_that_was_ended_early_checks_out_and_says_so(new_page, server):
    for game in ("snakes", "uno"):
        page = await new_page()
        players = await page_in_first_seat(page, server, game)
        await play_move(players)
        await expect_body(page, seq=2)
        await players[0].send("end_round")
        await players[0].until(lambda players=players: players[0].room["status"] != "playing")
        panel = await open_panel(page, players[0].room["status"])
        await expect_verdict(panel, "holds")
        await expect(panel).to_contain_text("Ended early, and counts for nobody.")
        replay = await open_replay(page, panel, 1)
        await page.keyboard.press("End")
        await expect(replay.get_by_role("status")).to_contain_text("The round was ended here.")


async def test_entropy_follows_a_member_who_swaps_seats_after_getting_ready(new_page, server):
    ana, ben = await seat_players(server)
    page = await open_seat(await new_page(), server, ben.code, ben.token)
    await ana.until(lambda: ana.room["seats"][1]["ready"])
    await ana.send("sit", seat=1)
    await expect_body(page, you=0)
    await start_when_ready([ben, ana], seat=0)
    await play_and_resign([ben, ana])
    await expect_verdict(await open_panel(page), "holds")


async def test_a_bot_that_finishes_for_someone_removed_is_no_accusation(new_page, server):
    ana, ben, cleo = await start_round(await seat_players(server, seats=3))
    await ana.send("remove", member=cleo.room["me"])
    await cleo.closed()
    page = await open_seat(await new_page(), server, ana.code, ana.token)
    await ana.act()
    await ben.send("resign")
    await ana.send("resign")
    await expect_verdict(await open_panel(page), "open", entropy="open")
