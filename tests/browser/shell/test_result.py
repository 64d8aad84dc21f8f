"""The end of a round, and of a match."""

import struct

from playwright.async_api import expect

from tests.browser.pages import button, check_accessible, expect_body
from tests.browser.shell.scenes import begin, gather, page_of, seated_in_game
from tests.browser.shell.test_tight_screens import OVERLAPS
from tests.support.players import NAMES, play_move, play_to_end, start_game

ANIMATED_PROPERTIES = """() => [...new Set(document.querySelector(".confetti")
  .getAnimations({ subtree: true })
  .flatMap(({ effect }) => effect.getKeyframes().flatMap(Object.keys)))]"""
KEYFRAME_FIELDS = {"offset", "computedOffset", "easing", "composite"}


async def numbers_in(cells):
    return [int(text.replace("–", "0")) for text in await cells.all_inner_texts()]


async def test_partners_share_a_step_and_the_win_is_celebrated_once(new_page, server):
    page = await new_page(reduced_motion="no-preference")
    _, ben, _, _ = await seated_in_game(page, server, "ludo", seats=4, options={"teams": True})
    await ben.send("resign")

    await page.wait_for_selector(".confetti")
    # Neither needs layout or paint, which is what keeps a slow phone smooth.
    moved = set(await page.evaluate(ANIMATED_PROPERTIES)) - KEYFRAME_FIELDS
    assert moved == {"transform", "opacity"}
    await expect(page.locator(".result h2")).to_have_text("Your team wins!")
    await expect(page.locator('.podium [data-place="1"] bdi')).to_have_text(["Ana", "Cleo"])
    await expect(page.locator('.podium [data-place="2"] bdi')).to_have_text(["Ben", "Dev"])
    await expect(page.locator(".crown")).to_have_count(2)
    await expect(page.locator(".confetti")).to_have_count(0)

    await page.reload()
    await expect(page.locator(".podium")).to_be_visible()
    assert await page.locator(".confetti").count() == 0


async def test_the_picture_is_saved_on_plain_http(new_page, server):
    page = await new_page()
    _, ben = await seated_in_game(page, server)
    await ben.send("resign")
    await button(page, "Picture").click()

    await expect(page.get_by_role("dialog").get_by_role("img")).to_have_accessible_name(
        "\u2068Ana\u2069 wins!"
    )
    await expect(button(page, "Share")).to_have_count(0)
    assert await page.locator(".confetti").count() == 0
    await check_accessible(page)
    async with page.expect_download() as saving:
        await page.get_by_role("link", name="Save the picture").click()

    download = await saving.value
    picture = (await download.path()).read_bytes()
    assert download.suggested_filename == "your-turn-snakes.png"
    assert picture.startswith(b"\x89PNG")
    assert struct.unpack(">I", picture[16:20]) == (1080,)


async def test_the_end_of_a_match_is_plain_and_its_score_can_be_checked(new_page, server):
    for target, heading, caption in (
        (2000, "You win!", "Match to 2000"),
        (1, "You win the match!", "Final score of the match to 1"),
    ):
        view = {"score": 0}
        while view["score"] == 0:
            players = await start_game(server, "uno", 3, options={"match_points": target})
            await play_to_end(players)
            view = players[0].state["view"]
        winner, score = view["winner"], view["score"]
        page = await page_of(new_page, server, players[winner])

        await expect(page.locator(".result h2")).to_have_text(heading)
        standings = page.get_by_role("table", name=caption)
        await expect(standings.get_by_role("rowheader").first).to_have_text(NAMES[winner])
        assert await numbers_in(standings.locator("td")) == [score, score, 0, 0, 0, 0]
        hands = page.get_by_role("table", name="The hands that were scored")
        await expect(hands.locator("tfoot td")).to_have_text(str(score))
        others = [points for seat, points in enumerate(view["hand_points"]) if seat != winner]
        assert sorted(await numbers_in(hands.locator("tbody td"))) == sorted(others)
        again = "Play again" if target == 1 else "Next round"
        await expect(button(page, again)).to_be_in_viewport(ratio=1)
    await check_accessible(page)


async def test_without_the_record_there_is_still_a_podium_and_a_rematch(new_page, server):
    page = await new_page()
    await page.route("**/rounds/1", lambda route: route.abort())
    _, ben = await seated_in_game(page, server)
    await ben.ask("state", "resign")

    await expect(page.locator(".podium bdi")).to_have_text(["Ana", "Ben"])
    await expect(page.locator(".result-lines")).to_have_text("Ben resigned.")
    await ben.ready()
    await button(page, "Play again").click()
    await expect_body(page, status="playing")


async def test_a_win_by_resignation_says_why_beside_the_highlights(new_page, server):
    players = await start_game(server, "uno")
    for _ in range(6):
        await play_move(players)
    await players[1].ask("state", "resign")
    page = await page_of(new_page, server, players[0])
    await expect(page.locator(".result h2")).to_have_text("You win!")
    await page.wait_for_load_state("networkidle")
    await expect(page.locator(".result-lines p").first).to_have_text("Ben resigned.")


async def test_whoever_resigns_and_leaves_keeps_their_place_and_their_wins(new_page, server):
    ana, ben, cleo = await gather(server, 3)
    await begin(ana, ben, cleo)
    for loser in (ana, ben):
        await loser.ask("ok", "resign", ref="first")
    await begin(ana, ben, cleo)
    page = await page_of(new_page, server, ana)
    await cleo.ask("ok", "resign", ref="second")
    await cleo.send("leave")
    await cleo.closed()
    await ben.send("resign")

    await expect(page.locator(".podium bdi")).to_have_text(["Ana", "Ben", "Cleo"])
    await expect(page.locator(".tally li")).to_have_text(["Ana 1", "Ben 0", "Cleo 1"])


async def test_six_places_leave_the_board_in_sight_and_crowns_cover_no_name(new_page, server):
    for options, losers in (({}, range(1, 6)), ({"teams": True}, (1, 2))):
        players = await start_game(server, "ludo", 6, options=options)
        for seat in losers:
            await players[seat].ask("ok", "resign", ref="resign")
        page = await page_of(new_page, server, players[0])

        await expect(page.locator("[data-board]")).to_be_visible()
        assert (await page.locator("[data-board]").bounding_box())["width"] > 140
        assert not await page.locator(".podium :is(bdi, .crown)").evaluate_all(OVERLAPS)
        await expect(button(page, "Play again")).to_be_in_viewport(ratio=1)
