"""UNO in pairs, for places, and with mixed stacks."""

from playwright.async_api import expect

from tests.browser.games.uno import PLAYABLE, card, open_scene, tap
from tests.browser.pages import check_accessible
from tests.engine.uno.scenes import Scene


async def test_partners_share_a_letter_a_place_and_the_score(server, new_page):
    page = await new_page()
    await open_scene(page, server, Scene("red-1", "blue-2", "wild", "blue-3", teams=True))
    await expect(page.locator(".kit-team")).to_have_text(["A", "B", "A", "B"])
    await expect(page.locator(".kit-note")).to_have_text(["", "", "partner", ""])
    await check_accessible(page)

    await tap(card(page, "red-1"))
    await expect(page.locator(".kit-medal")).to_have_text(["1", "2", "1", "2"])
    await expect(page.get_by_text("each score 5 points.")).to_be_visible()


async def test_the_first_to_finish_gets_a_medal_and_watches_the_rest(server, new_page):
    page = await new_page(reduced_motion="no-preference")
    scene = Scene("red-1", "red-0 blue-2 blue-4", "blue-3", play_on=True, seven_zero=True)
    _, ben, _ = await open_scene(page, server, scene)
    await tap(card(page, "red-1"))
    await expect(page.locator(".last-move")).to_contain_text("scores 9 points.")
    await expect(page.locator(".last-move")).to_contain_text("finishes in place 1!")
    await expect(page.locator(".kit-medal")).to_have_text(["1", "", ""])
    await expect(page.locator(".kit-buttons")).to_be_hidden()

    await ben.reach(2)
    await ben.act({"type": "play", "card": "red-0"})
    await expect(page.locator(".kit-seat .kit-count")).to_have_text(["0", "1", "2"])


async def test_a_wild_draw_four_is_offered_on_a_draw_two(server, new_page):
    page = await new_page()
    scene = Scene("red-draw2 red-1 red-2", "wild4 red-3 red-4", stacking=True, mixed_stacking=True)
    ana, _ = await open_scene(page, server, scene, seat=1)
    await ana.act({"type": "play", "card": "red-draw2"})
    await expect(page.locator(PLAYABLE)).to_have_accessible_name("Wild Draw Four")
    await expect(page.locator(".headline")).to_contain_text("Stack, or draw 2")
