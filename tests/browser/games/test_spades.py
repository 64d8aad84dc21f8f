"""Spades, on its felt."""

import pytest
from playwright.async_api import expect

from tests.browser.fairness.scenes import page_in_first_seat
from tests.browser.games.dice import press
from tests.browser.games.hands import check_lesson, open_tv, pick, play_round, replay_to_end
from tests.browser.games.scenes import actions_sent, set_scene
from tests.browser.games.sight import resize, smallest_target
from tests.browser.games.test_tight_screens import CUT_OR_BROKEN, OVERLAPS, SIZES
from tests.browser.games.uno import CARDS
from tests.browser.night.scenes import expect_text
from tests.browser.pages import button, check_accessible, open_seat
from tests.browser.shell.scenes import caught_up, toast
from tests.support.players import play_move, start_game, start_round
from yourturn_engine.games.spades.tricks import DECK

BEST = ".spades-trick [data-best]"


def bid_two_or_play(legal):
    return legal[2] if legal[0]["type"] == "bid" else legal[0]


async def open_scene(page, server, *hands, bids=(3, 3, 3, 3), **state):
    hands = [hand.split() for hand in hands]
    players = await set_scene(server, "spades", 4, hands=hands, bids=bids, **state)
    await open_seat(page, server, players[0].code, players[0].token)
    return players


async def test_a_deal_is_played_to_its_end_checked_and_replayed(server, new_page):
    page = await new_page()
    players = await page_in_first_seat(page, server, "spades", seats=4)
    await caught_up(page, players[0])
    await check_lesson(page)

    async def make_move(action, keyboard):
        if action["type"] == "play":
            await pick(page, action["card"], keyboard)
        else:
            await button(page, "One trick fewer").click()
            await button(page, "Bid 2").click()

    await play_round(players, page, bid_two_or_play, make_move)
    view = players[0].state["view"]
    assert view["bids"] == [2] * 4
    ours = view["tricks"][0] + view["tricks"][2]
    await expect_text(page.locator(".result"), f"Ana and Cleo bid 4 and took {ours}:")
    await expect(page.get_by_text("Most tricks:")).to_be_visible()
    replay = await replay_to_end(page)
    await expect(replay.locator(".spades-tally").first).to_contain_text(f"Tricks {ours}/4")


async def test_a_bid_stays_within_what_the_partner_left_and_may_be_nil(server, new_page):
    page = await new_page()
    players = await start_game(server, "spades", 4)
    cleo, sent = players[2], actions_sent(page)
    await open_seat(page, server, cleo.code, cleo.token)
    await button(page, "Bid 3").click(force=True)
    await expect(toast(page)).to_have_text("It is not your turn.")
    for tricks in (12, 4):
        await play_move(players, lambda legal, at=tricks: legal[at])
    await expect(button(page, "Bid 1")).to_be_enabled()
    await expect(button(page, "One trick more")).to_be_disabled()
    await pick(page, cleo.state["view"]["hand"][0])
    await expect(toast(page)).to_contain_text("Bid first.")

    await button(page, "One trick fewer").click()
    await press(page, button(page, "Bid nil: no tricks"), keyboard=True)
    await expect(page.locator("[data-nearest] .kit-flag")).to_have_text("Nil")
    await expect(page.locator(f"{CARDS}:focus")).to_have_count(1)
    assert sent == [{"type": "bid", "tricks": 0}]


async def test_the_card_with_the_focus_leaves_the_one_below_it_free_to_tap(server, new_page):
    page = await new_page()
    sent = actions_sent(page)
    hearts = " ".join(f"H{rank}" for rank in "23456789TJQK")
    ana, *_ = await open_scene(page, server, hearts, "C2", "C3", "C4")
    await page.locator(f'{CARDS}[tabindex="0"]').focus()
    await page.keyboard.press("ArrowRight")
    await expect(page.locator(f"{CARDS}:focus-visible")).to_have_attribute("value", "H3")
    await pick(page, "H9")
    await ana.reach(2)
    assert sent == [{"type": "play", "card": "H9"}]


async def test_a_trick_shows_its_best_card_and_goes_to_its_taker(server, new_page):
    page = await new_page(reduced_motion="no-preference")
    players = await open_scene(page, server, "H9 SA", "HK C3", "S2 C4", "HA C5")
    tv = await open_tv(new_page, server, players[0].code)
    await check_accessible(page)
    await pick(page, "SA")
    await expect(toast(page)).to_have_text("Spades cannot be led until one has been played.")
    await pick(page, "H9")
    for player in players:
        await player.reach(2)
    for best in ("HK", "S2", "S2"):
        await play_move(players)
        await caught_up(page, players[0])
        for screen in (page, tv):
            await expect(screen.locator(BEST)).to_have_attribute("data-card", best)
    await expect(page.locator(".spades-trick")).to_have_attribute("data-taken", "far")
    await expect(page.locator(".spades-tally").first).to_contain_text("Tricks 1/6")
    await expect(tv.locator(CARDS)).to_have_count(0)


async def test_a_match_goes_below_nothing_and_its_bags_carry_into_the_next_deal(server, new_page):
    page = await new_page()
    state = {"bids": (2, 4, 0, 4), "tricks": (5, 3, 1, 3), "bags": (7, 2, 7, 2)}
    players = await open_scene(page, server, "HA", "H2", "H3", "H4", **state)
    for _ in players:
        await play_move(players)
    for line in (
        "Ana and Cleo bid 2 and took 7: \u200e\u2212175 points. Bags: 2 of 10.",
        "Cleo bid nil and missed it: 100 lost",
        "Ana and Cleo reached ten bags: 100 lost",
    ):
        await expect_text(page.locator(".result"), line)
    await expect(page.locator(".match-standings td > b")).to_have_text(["-80", "-175"])

    await start_round(players)
    await expect(page.locator(".spades-tally small")).to_have_text(
        ["★ \u2212175Bags 2", "★ \u221280Bags 2"]
    )


@pytest.mark.parametrize("language", ["en", "pt", "ar"])
async def test_on_a_small_screen_nothing_covers_a_trick_or_a_tally(server, new_page, language):
    page = await new_page(locale=language)
    state = {"bids": (1, 13, 12, 0), "points": [-175] * 4, "trick": ("C2", "C3", "C4")}
    await open_scene(page, server, " ".join(DECK[:13]), "H2", "H3", "H4", **state)
    for size in SIZES:
        await resize(page, *size)
        parts = ".kit-plate, .spades-tally, .kit-hand, .spades-trick [data-card]"
        assert await page.locator(parts).evaluate_all(OVERLAPS) == [], size
        assert await page.locator(".kit-note").evaluate_all(CUT_OR_BROKEN) == [], size
        assert await smallest_target(page.locator(CARDS)) >= 30, size
