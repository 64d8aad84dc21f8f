"""A room's past: who played, what it came to, and each round again."""

from playwright.async_api import expect

from tests.browser.pages import address, button, check_accessible, choose_from_menu
from tests.browser.shell.scenes import begin, entry_of, gather, page_of
from tests.support.players import play_move

ZOOMED = {"width": 320, "height": 200}
LONG_NAME = "ليلى" * 5


async def finished(player):
    await player.until(lambda: player.room["status"] != "playing")


async def open_history(page):
    await choose_from_menu(page, "Leaderboard")
    return page.locator(".past-rounds > li")


async def test_it_shows_a_rounds_points_a_matchs_winner_and_a_round_ended_early(new_page, server):
    ana, ben = players = await gather(server, 2, "uno", options={"match_points": 1})
    await begin(*players)
    while ana.room["status"] == "playing" and ana.state["view"]["turn"] is not None:
        await play_move(players)
    await finished(ana)
    await begin(*players)
    await ana.ask("ok", "end_round", ref="end")

    page = await page_of(new_page, server, ben)
    rounds = await open_history(page)
    await expect(rounds.first).to_contain_text("Ended early. It counts for nobody.")
    await expect(rounds.first).not_to_contain_text("draw")
    await expect(rounds.first.locator(".place")).to_have_count(0)
    history = (await server.http.get(f"/api/rooms/{ana.code}/history")).json()
    won = history["rounds"][1]
    [winner] = won["winners"]
    name, points = history["people"][winner]["name"], won["points"][winner]
    await expect(rounds.last.locator(".places li").first).to_contain_text(f"+{points}")
    await expect(rounds.last).to_contain_text(f"Match won by \u2068{name}\u2069")
    await check_accessible(page)

    await button(rounds.first, "Fair play").click()
    await expect(page.get_by_role("dialog", name="Fair play")).to_contain_text("Ended early")


async def test_people_are_told_by_id_when_names_change_hands_or_are_erased(new_page, server):
    ana, ben, cleo = players = await gather(server, 3)
    faces = [entry_of(cleo, name)["face"] for name in ("Ana", "Ben", "Cleo")]
    await begin(*players)
    await play_move(players)
    for player in (ana, cleo):
        await player.ask("ok", "resign", ref="resign")
    await ben.ask("ok", "rename", name="Benji", ref="rename")
    await ana.ask("ok", "rename", name="Ben", ref="rename")
    await cleo.send("leave", erase=True)
    await cleo.closed()
    await ana.ask("ok", "configure", game="ludo", ref="ludo")

    page = await page_of(new_page, server, ana)
    rounds = await open_history(page)
    await expect(rounds.locator(".places li").first).to_contain_text("Benji")
    await expect(page.get_by_role("dialog")).not_to_contain_text("Cleo")
    await button(rounds, "Replay").click()
    chips = page.get_by_role("dialog", name="Replay of round 1").locator(".chip")
    await expect(chips).to_contain_text(["Ben", "Benji", "Player 3"])
    for seat in (0, 1):
        await expect(chips.nth(seat).locator(".avatar")).to_have_attribute(
            "data-face", str(faces[seat])
        )
    await page.reload()
    await choose_from_menu(page, "Fair play")
    panel = page.get_by_role("dialog", name="Fair play")
    await expect(panel).to_contain_text("Won by \u2068Benji\u2069")
    await expect(panel).not_to_contain_text("Cleo")


async def test_the_past_can_be_read_at_400_per_cent_in_forced_colours(new_page, server):
    ana, ben = players = await gather(server, 2, name=LONG_NAME)
    await begin(*players)
    await play_move(players)
    await ben.ask("ok", "resign", ref="resign")
    page = await page_of(new_page, server, ana, viewport=ZOOMED, forced_colors="active")
    for choice, shown in (("Fair play", ".fair-cover"), ("Replay", "dialog [data-board]")):
        await page.reload()
        rounds = await open_history(page)
        await expect(rounds).to_contain_text(LONG_NAME)
        await check_accessible(page)
        await button(rounds, choice).click()
        part = page.locator(shown)
        await part.scroll_into_view_if_needed()
        await expect(part).to_be_in_viewport()
        assert (await part.bounding_box())["width"] >= 200
        await check_accessible(page)
    await button(page, "Play").scroll_into_view_if_needed()
    await expect(button(page, "Play")).to_be_in_viewport(ratio=1)


async def test_a_rooms_title_leads_at_home_and_at_its_door(new_page, server):
    (ana,) = await gather(server, 1)
    title = "<b>ليلة</b> Sunday"
    await ana.ask("ok", "set_details", title=title, next_at="2099-01-02T19:00:00Z", ref="title")
    for number in range(12):
        await server.http.post(f"/api/rooms/{ana.code}/members", json={"name": f"Guest {number}"})
    stranger = await new_page()
    await stranger.goto(address(server, f"r/{ana.code}"))
    await expect(stranger.get_by_role("heading", level=1)).to_have_text(title)
    await expect(button(stranger, "Join the game")).to_be_in_viewport(ratio=1)

    page = await page_of(new_page, server, ana)
    await page.goto(address(server))
    row = page.locator(".open-games a")
    await expect(row.locator("b")).to_have_text(title)
    await expect(row).to_contain_text("Snakes & Ladders · Next: Jan 2, 2099")
