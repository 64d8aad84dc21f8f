"""What someone sees before they are in a room: their games, the welcome, and how to play."""

import pytest
from playwright.async_api import expect

from tests.browser.pages import address, button, check_accessible, expect_body
from tests.browser.shell.scenes import add_member, gather, named, page_of
from tests.support.packages import Site
from tests.support.players import start_game

ZOOMED = {"viewport": {"width": 320, "height": 200}}


async def test_every_room_is_listed_and_kept_fresh_with_whose_turn_it_is(new_page, server):
    ana, ben = await start_game(server, turn_seconds=3600)
    lobbies = [await server.make_room() for _ in range(52)]
    held = {made["code"]: {"tokens": [made["token"]], "game": "snakes"} for made in lobbies}
    held[ben.code] = {"tokens": [ben.token], "game": "snakes"}
    page = await new_page()
    await page.clock.install()
    await page.add_init_script(f"localStorage['yourturn.rooms'] ??= JSON.stringify({held})")
    await page.goto(address(server))

    await expect(page.get_by_text("in the lobby")).to_have_count(52)
    row = page.locator(f"[href$='{ben.code}']")
    await expect(row).to_contain_text("\u2068Ana\u2069’s turn")
    await ana.act()
    await page.clock.run_for(15_000)
    await expect(row).to_contain_text("Your turn, for 59 minutes more")
    await expect(row).to_be_in_viewport()

    await page.context.set_offline(True)
    await page.clock.fast_forward("30:00")
    await expect(row).to_contain_text("Your turn, for 29 minutes more")


async def test_three_games_lead_and_one_that_was_played_joins_them(
    new_page, start_server, tmp_path
):
    site = Site(tmp_path)
    for name in ("zebra", "zither"):
        site.install(name)
    server = await start_server(env=site.environment)
    games = (await server.http.get("/api/games")).json()
    page = await new_page()
    await page.goto(address(server))
    await expect(page.get_by_role("radio")).to_have_count(3)
    await expect(button(page, "Invite friends")).to_be_in_viewport(ratio=1)
    uno = page.locator(".game-card", has_text="UNO")
    await expect(uno).to_contain_text("2–10")

    await button(page, "More games").click()
    await expect(page.get_by_role("radio")).to_have_count(len(games))
    await expect(page.get_by_role("radio").nth(3)).to_be_focused()
    await page.get_by_role("radio", name="Zither").check()
    await check_accessible(page)
    await page.get_by_label("Your name").fill("Ana")
    await button(page, "Invite friends").click()
    await expect_body(page, status="waiting")

    await page.goto(address(server))
    await expect(page.get_by_role("radio")).to_have_count(3)
    await expect(page.get_by_role("radio", name="Zither")).to_be_checked()


async def test_in_a_room_the_games_that_seat_everyone_lead(new_page, server):
    ana, *_ = await gather(server, 8)
    page = await page_of(new_page, server, ana)
    await button(page, "Change game").click()
    cards = page.locator(".game-card")
    await expect(cards).to_contain_text(["UNO", "Yacht", "Snakes & Ladders"])
    await expect(cards).to_contain_text(["Seats you all", "Seats you all", "2 would wait"])
    await expect(cards.first).to_contain_text("about 10 min")


async def test_a_latecomer_is_told_who_plays_and_is_not_taken_for_one_of_them(new_page, server):
    first, *_ = members = await gather(server, 6)
    members.append(await add_member(server, first.code, "José"))
    page = await new_page()
    await page.goto(address(server, f"r/{first.code}"))
    await expect(page.get_by_text("At the table")).not_to_contain_text("José")
    await expect(page.get_by_text("Also here")).to_contain_text("José")
    await expect(page.get_by_text("Every seat is taken")).to_be_in_viewport()
    await expect(button(page, "That is my seat")).to_have_count(0)

    # The accent is a character of its own, as some keyboards send it.
    await page.get_by_label("Your name").fill("JOSE\u0301")
    await button(page, "Join the game").click()
    await button(page, "That is my seat").click()
    await expect(named(page, "I am José")).to_be_visible()


async def test_a_tab_at_the_welcome_goes_in_once_another_has_joined(new_page, server):
    (ana,) = await gather(server, 1)
    page = await new_page()
    twin = await page.context.new_page()
    for tab in (twin, page):
        await tab.goto(address(server, f"r/{ana.code}"))
    await page.get_by_label("Your name").fill("Ben")
    await button(page, "Join the game").click()
    await expect_body(twin, you=1)
    assert len(ana.room["members"]) == 2


async def test_a_member_who_was_away_is_told_that_the_room_is_gone(new_page, server):
    ana, ben = await gather(server)
    page = await page_of(new_page, server, ben)
    await page.goto("about:blank")
    await ana.send("delete_room")
    await ana.closed()
    await page.goto(address(server, f"r/{ben.code}"))
    await expect(page.get_by_role("heading", name="This room is gone")).to_be_visible()
    await expect(page.get_by_role("main")).to_contain_text("deleted")


@pytest.mark.parametrize("game", ["snakes", "uno", "ludo"])
async def test_how_to_play_opens_with_three_pictured_steps(new_page, server, game):
    page = await new_page()
    await page.goto(address(server, f"rules/{game}"))
    steps = page.get_by_role("listitem")
    piece = steps.locator(".lesson-picture").locator(".pawn-body, .kit-card")
    await expect(piece.first).to_be_in_viewport()
    await expect(steps.filter(has=page.locator(".lesson-picture > *"))).to_have_count(3)
    await expect(page.get_by_role("heading", name="The aim")).to_be_visible()
    await check_accessible(page)


async def test_the_rules_can_be_read_without_a_lesson_that_does_not_load(new_page, server):
    page = await new_page()
    await page.route("**/lesson/index.js", lambda route: route.abort())
    await page.goto(address(server, "rules/snakes"))
    await expect(page.get_by_role("heading", name="The aim")).to_be_visible()


async def test_the_first_screens_fit_at_400_per_cent_and_show_the_choice_in_forced_colours(
    new_page, server
):
    made = await server.make_room(name="ليلى" * 10)
    page = await new_page(**ZOOMED)
    for path, last in (
        ("", ".game-card"),
        (f"r/{made['code']}", "form"),
        ("rules/ludo", ".lesson"),
    ):
        await page.goto(address(server, path))
        await page.locator(last).first.wait_for()
        await check_accessible(page)
    await page.emulate_media(forced_colors="active")
    await page.goto(address(server))
    await expect(page.locator(".game-card:has(:checked)")).to_have_css("outline-style", "solid")
