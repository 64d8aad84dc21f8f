from itertools import combinations
from math import dist

import pytest
from playwright.async_api import expect

from tests.browser.games.dice import centre_of
from tests.browser.games.ludo import CHOICE, IN_YARD, pawn, sit, take_turn
from tests.browser.games.rounds import Round
from tests.browser.games.scenes import actions_sent, set_scene
from tests.browser.games.sight import smallest_target
from tests.browser.pages import (
    button,
    check_accessible,
    choose_from_menu,
    expect_body,
    settled,
)
from tests.support.waiting import until

COLOURS = ["red", "green", "yellow", "blue"]
ROLL = {"type": "roll"}


async def tokens_drawn(page):
    places = await page.locator(".pawn").evaluate_all("all => all.map((p) => ({ ...p.dataset }))")
    drawn = {(place["colour"], int(place["token"])): int(place["at"]) for place in places}
    return [[drawn[colour, token] for token in range(4)] for colour in COLOURS]


async def test_four_pages_play_a_quick_game_through_a_reload_and_a_kill(start_server, new_page):
    server = await start_server("--no-rate-limits")
    # Each has a token home and one on the way, or the round would take some 300 moves.
    tokens = [[56, 30, 10, -1]] * 4
    players = await set_scene(server, "ludo", 4, options={"quick": True}, tokens=tokens)
    pages = [await sit(await new_page(), server, player) for player in players]

    async def all_agree():
        view = players[0].state["view"]
        for page in pages:
            await expect_body(page, seq=players[0].state["seq"], connection="online")
            assert await tokens_drawn(page) == view["tokens"]

    async def play_round_the_table():
        for seat, page in enumerate(pages):
            while players[0].state["view"]["turn"] == seat:
                seq = players[0].state["seq"]
                await until(lambda page=page, seq=seq: moved_on(page, seq))
                await players[0].reach(seq + 1)
        await all_agree()

    async def moved_on(page, seq):
        return players[0].state["seq"] > seq or await take_turn(page)

    await play_round_the_table()
    await pages[1].reload()
    server.kill()
    await expect(pages[0].locator("body")).not_to_have_attribute("data-connection", "online")
    await server.start()
    for player in players:
        await player.connect(server)
    await all_agree()
    await play_round_the_table()

    rest = Round(pages, players)
    await rest.skip_middle()
    await rest.finish()
    await all_agree()
    for page in pages:
        await expect(button(page, "Play again")).to_be_visible()


async def test_each_seat_has_its_yard_nearest_and_sees_the_same_meeting(server, new_page):
    # One token of each colour stands on square 8 of the track.
    tokens = [[progress, -1, -1, -1] for progress in (8, 47, 34, 21)]
    for seat, player in enumerate(await set_scene(server, "ludo", seats=4, tokens=tokens)):
        page = await sit(await new_page(), server, player)
        board = await page.locator("[data-board]").bounding_box()
        cell = board["width"] / 15
        x, y = await centre_of(pawn(page, COLOURS[seat], 1))
        assert x < board["x"] + 6 * cell
        assert y > board["y"] + 9 * cell

        meeting = [await centre_of(pawn(page, colour, 0)) for colour in COLOURS]
        for one, other in combinations(meeting, 2):
            assert cell / 2 < dist(one, other) < cell


async def test_a_roll_that_would_overshoot_is_shown_with_the_reason_and_the_turn_passes(
    server, new_page
):
    ana, _ = await set_scene(server, "ludo", tokens=[[54, -1, -1, -1], IN_YARD], rolls=[5])
    page = await sit(await new_page(), server, ana)

    assert await take_turn(page)
    await expect(page.locator(".die")).to_have_attribute("data-die", "5")
    await expect(page.locator(".ludo-note")).to_have_text("No move: home takes the exact number.")
    await expect(page.locator(".headline")).to_contain_text("Ben")
    assert ana.state["view"]["turn"] == 1


async def test_a_double_click_rolls_once_and_the_roll_stands_through_a_reload(server, new_page):
    ana, _ = await set_scene(server, "ludo", tokens=[[3, 9, -1, -1], IN_YARD], rolls=[4, 1])
    page = await new_page()
    sent = actions_sent(page)
    await sit(page, server, ana)

    await page.locator(".die").dblclick()
    await expect_body(page, seq=2)
    await page.reload()
    await settled(page)
    await expect(page.locator(".die")).to_have_attribute("data-die", "4")
    await expect(page.locator(CHOICE)).to_have_count(2)
    assert sent == [ROLL]


async def test_tokens_that_can_move_show_where_they_land_and_a_tap_near_one_picks_it(
    server, new_page
):
    tokens = [[3, 3, 20, 54], [32, -1, -1, -1]]
    ana, _ = await set_scene(server, "ludo", tokens=tokens, die=3, last_roll=[0, 3])
    page = await sit(await new_page(), server, ana)
    await expect(page.locator(".pawn[data-active]")).to_have_count(3)
    await expect(page.locator(CHOICE)).to_have_text(["1", "2", "3"])
    for token in range(3):
        await expect(pawn(page, "red", token)).to_have_text(str(token + 1))
    landing = await centre_of(page.locator('.ludo-trail[data-token="1"] rect'))
    assert dist(landing, await centre_of(pawn(page, "yellow", 0))) < 5
    await check_accessible(page)

    # Beside the second of the two tokens that share a square, and not even on it.
    x, y = await centre_of(pawn(page, "red", 1))
    await page.touchscreen.tap(x + 20, y)
    await expect(pawn(page, "red", 1)).to_have_attribute("data-at", "6")
    await expect(pawn(page, "yellow", 0)).to_have_attribute("data-at", "-1")
    await expect(page.locator(".last-move")).to_contain_text("token goes back to the yard!")


async def test_the_board_and_four_choices_fit_a_phone_either_way_up(server, new_page):
    ana, _ = await set_scene(server, "ludo", tokens=[[1, 2, 3, 4], IN_YARD], die=1)
    page = await sit(await new_page(locale="ar", color_scheme="dark"), server, ana)
    await check_accessible(page)
    for width, height in ((360, 640), (640, 360)):
        await page.set_viewport_size({"width": width, "height": height})
        parts = await page.locator(f"[data-board], .die, {CHOICE}").all()
        assert len(parts) == 6
        for part in parts:
            await expect(part).to_be_in_viewport(ratio=0.999)


async def test_the_only_move_plays_itself_once_and_only_on_its_own_page(server, new_page):
    ana, ben = await set_scene(server, "ludo", rolls=[6])
    own, other = await new_page(), await new_page()
    sent, sent_by_other = actions_sent(own), actions_sent(other)
    await sit(own, server, ana)
    await sit(other, server, ben)

    await own.locator(".die").click()
    # Each redraws the page during the beat.
    await ben.send("chat", text="Go on")
    await ben.send("rename", name="Benji")
    for page in (own, other):
        await expect(pawn(page, "red", 0)).to_have_attribute("data-at", "0")
    await settled(own)
    assert sent == [ROLL, {"type": "move", "token": 0}]
    assert sent_by_other == []


async def test_the_only_move_plays_itself_in_a_hidden_tab_whose_timers_are_stopped(
    server, new_page
):
    ana, _ = await set_scene(server, "ludo", tokens=[[5, -1, -1, -1], IN_YARD], rolls=[2])
    page = await sit(await new_page(), server, ana)
    await page.evaluate(
        """() => {
          Object.defineProperty(document, "hidden", { value: true });
          window.setTimeout = window.requestAnimationFrame = () => 0;
        }"""
    )
    await ana.act()
    await ana.reach(3)
    assert ana.state["view"]["tokens"][0] == [7, -1, -1, -1]


async def test_two_play_on_one_device_by_keyboard_and_the_board_stays_put(server, new_page):
    tokens = [[0, 10, -1, -1], [0, 55, 56, -1]]
    players = await set_scene(server, "ludo", options={"quick": True}, tokens=tokens, rolls=[2, 1])
    page = await sit(await new_page(), server, *players)
    yard = await centre_of(pawn(page, "red", 3))

    assert await take_turn(page, keyboard=True)
    await expect(button(page, "Move token 1, leaving 54 to go.")).to_be_focused()
    await page.keyboard.press("Enter")
    await expect_body(page, seq=3, you=1)
    await expect(page.locator(".die")).to_be_focused()
    assert await centre_of(pawn(page, "red", 3)) == yard

    await page.keyboard.press("Enter")
    await expect(page.locator(CHOICE).first).to_be_focused()
    await page.keyboard.press("Tab")
    await expect(button(page, "Bring token 2 home.")).to_be_focused()
    await page.keyboard.press("Enter")
    await expect_body(page, status="finished")
    assert (await players[0].until(lambda: players[0].state["view"]["winner"])) == 1


async def test_the_rules_follow_the_rooms_options(server, new_page):
    for chosen in (False, True):
        ana, _ = await set_scene(server, "ludo", options={"quick": chosen, "blockades": not chosen})
        page = await sit(await new_page(), server, ana)
        await choose_from_menu(page, "How to play")
        await expect(page.get_by_text("It takes a six").last).to_be_visible()
        assert await page.get_by_text("This is a quick game").count() == chosen
        assert await page.get_by_text("are a blockade").count() == (not chosen)


@pytest.mark.parametrize(
    ("tokens", "tapped", "after"),
    [([3, 3, 0, -1], 0, [5, 3, 0, -1]), ([3, 3, 2, -1], 2, [3, 3, 4, -1])],
    ids=["one of a pair, above where a third would land", "a third, on the square below a pair"],
)
async def test_no_number_covers_a_token_and_what_is_tapped_moves(
    server, new_page, tokens, tapped, after
):
    ana, _ = await set_scene(server, "ludo", tokens=[tokens, IN_YARD], die=2)
    page = await sit(await new_page(), server, ana)
    await expect(page.locator(".pawn-number")).to_have_count(3)
    assert await smallest_target(page.locator(".pawn[data-active]")) >= 8

    await page.touchscreen.tap(*await centre_of(pawn(page, "red", tapped)))
    await ana.reach(2)
    assert ana.state["view"]["tokens"][0] == after


async def test_the_die_takes_no_tap_that_is_meant_for_a_button_beside_it(server, new_page):
    strays = """(button) => {
      const { x, y, width, height } = button.getBoundingClientRect();
      const down = Array.from({ length: height * 4 - 8 }, (_, step) => y + 1 + step / 4);
      return down.filter((at) => !button.contains(document.elementFromPoint(x + width / 2, at)));
    }"""
    page = await new_page(viewport={"width": 390, "height": 844})
    # With these showing, a face of the cube lies edge-on along the middle of the tray.
    for die in (3, 4):
        ana, _ = await set_scene(
            server, "ludo", tokens=[[1, 9, 20, 30], IN_YARD], die=die, last_roll=[0, die]
        )
        await sit(page, server, ana)
        await expect(page.locator(CHOICE)).to_have_count(4)
        for choice in await page.locator(CHOICE).all():
            assert await choice.evaluate(strays) == []
    await page.mouse.click(*await centre_of(page.locator(CHOICE).nth(1)))
    await expect(pawn(page, "red", 1)).to_have_attribute("data-at", "13")


async def test_a_six_that_no_token_can_use_earns_another_roll_as_the_rules_say(server, new_page):
    ana, _ = await set_scene(server, "ludo", tokens=[[54, 56, 56, 56], IN_YARD], rolls=[6])
    page = await sit(await new_page(), server, ana)
    assert await take_turn(page)
    await expect(page.locator(".last-move")).to_contain_text("exact number. Another roll.")
    await choose_from_menu(page, "How to play")
    await expect(page.get_by_text("unless you rolled a six: that still earns")).to_be_visible()
