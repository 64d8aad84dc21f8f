"""A server that cheats is caught by the page, even where its record agrees with itself."""

import sys
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.browser.fairness.scenes import (
    expect_verdict,
    open_panel,
    page_in_first_seat,
    play_and_resign,
    roll_in_page,
)
from tests.browser.pages import button, check_accessible, expect_body, open_seat, settled
from tests.support.players import Client
from tests.support.server import Server

COMMAND = (sys.executable, Path(__file__).with_name("cheating_server.py"))


@pytest.fixture(scope="module")
async def cheat(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("cheat"), "--no-rate-limits", command=COMMAND)
    yield await server.start()
    await server.close()


@pytest.mark.parametrize(
    ("game", "trick", "topic", "words"),
    [
        ("snakes", "swaps the secret", "secret", "more than one seal"),
        ("snakes", "shows a decoy commitment", "secret", "does not fit the seal"),
        ("snakes", "replaces the entropy", "entropy", "the server dropped it"),
        ("snakes", "blanks the entropy", "entropy", "the server dropped it"),
        ("snakes", "reorders the entropy", "entropy", "not in its place"),
        ("snakes", "adds entropy", "table", "another number of players"),
        ("snakes", "shows other luck", "shown", "At move 1 this device was shown a roll of"),
        ("snakes", "ignores the chain", "links", "left out a fresh number"),
        ("snakes", "hides a timeout", "shown", "At move 2 this device was shown something other"),
        ("dominoes", "loads the dice", "chance", "A shuffle in the record is not the one"),
        ("ludo", "loads the dice", "chance", "Roll 1 is recorded as"),
        ("uno", "shows other luck", "shown", "Failed"),
        ("uno", "loads the dice", "chance", "Failed"),
    ],
)
async def test_the_panel_says_how_the_server_cheated(new_page, cheat, game, trick, topic, words):
    page = await new_page()
    await play_and_resign(await page_in_first_seat(page, cheat, game, name=trick))
    panel = await open_panel(page)
    # In another seat, it is no longer the head of a chain.
    also = {"links": "fails"} if trick == "reorders the entropy" else {}
    await expect_verdict(panel, "fails", **{topic: "fails"}, **also)
    await expect(panel.get_by_role("status")).to_contain_text("This round fails the check")
    await expect(panel.locator(f"[data-topic={topic}]")).to_contain_text(words)


@pytest.mark.parametrize("trick", ["drops a link", "skips a link"])
async def test_a_server_may_not_pick_among_the_links_that_it_is_given(new_page, cheat, trick):
    page = await new_page()
    players = await page_in_first_seat(page, cheat, name=trick)
    for _ in range(2):
        await roll_in_page(page, players)
    await play_and_resign(players, moves=0)
    await expect_verdict(await open_panel(page), "fails", links="fails")


async def test_a_swap_between_attempts_shows_at_once_and_outlasts_a_reload(new_page, cheat):
    made = await cheat.make_room(name="swaps the secret")
    page = await open_seat(await new_page(), cheat, made["code"], made["token"])
    watcher = await Client(made["code"]).connect(cheat)
    await watcher.until(lambda: watcher.room["seats"][0]["ready"])
    await page.reload()
    await settled(page)
    await expect_verdict(await open_panel(page, "waiting"), "fails", secret="fails")
    await check_accessible(page)


async def test_a_server_may_not_choose_a_bots_entropy(new_page, cheat):
    made = await cheat.make_room(name="speaks for a bot")
    page = await open_seat(await new_page(), cheat, made["code"], made["token"])
    await button(page, "Add a bot").click()
    await expect_body(page, status="playing")
    host = await Client(made["code"], made["token"]).connect(cheat)
    await host.act()
    await host.send("resign")
    await expect_verdict(await open_panel(page), "fails", table="fails")
