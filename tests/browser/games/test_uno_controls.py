"""Tapping cards and buttons, as hasty people do."""

from playwright.async_api import expect

from tests.browser.games.scenes import actions_sent
from tests.browser.games.uno import (
    CHOICES,
    PLAYABLE,
    card,
    control,
    open_scene,
    tap,
    tap_before_any_answer,
)
from tests.browser.pages import button, check_accessible, expect_body, settled
from tests.browser.shell.scenes import stop_clock, toast
from tests.engine.uno.scenes import Scene

# The board times an animation by the timer that it sets next, so that is held too.
HOLD_ANIMATIONS = """const animate = Element.prototype.animate;
Element.prototype.animate = function (...how) {
  const animation = animate.apply(this, how);
  animation.pause();
  const { setTimeout } = window;
  window.setTimeout = (done) => animation.addEventListener("finish", done);
  queueMicrotask(() => (window.setTimeout = setTimeout));
  return animation;
};"""
BOXES = "nodes => nodes.map((node) => node.getBoundingClientRect().toJSON())"


async def layout_of(page):
    return await page.locator(".kit-button, .uno-piles").evaluate_all(BOXES)


async def test_a_card_says_why_not_and_the_colour_picker_can_be_cancelled(server, new_page):
    page = await new_page()
    sent = actions_sent(page)
    await open_scene(page, server, Scene("red-1 blue-2 wild wild4", "green-1"))
    await expect(page.locator(PLAYABLE)).to_have_count(2)

    await tap(card(page, "blue-2"))
    await expect(toast(page)).to_have_text("Blue 2 does not fit. You need Red, 5 or a wild.")
    await tap(card(page, "wild4"))
    await expect(toast(page)).to_have_text("A Wild Draw Four is not allowed while you hold Red.")

    await tap(card(page, "wild"))
    await check_accessible(page)
    await button(page, "Close").click()
    await tap(card(page, "wild"))
    await page.keyboard.press("Escape")
    await expect(page.locator(CHOICES)).to_have_count(0)

    await tap(card(page, "wild"))
    await page.locator(f'{CHOICES}[value="blue"]').click()
    await expect(page.locator(".uno-colour")).to_have_text("Blue")
    assert sent == [{"type": "play", "card": "wild", "color": "blue"}]


async def test_catch_is_offered_after_a_second_and_no_call_moves_the_layout(server, new_page):
    page = await new_page()
    sent = actions_sent(page)
    await page.clock.install()
    ana, _ = await open_scene(page, server, Scene("red-1 blue-1", "red-3 red-4"), seat=1)
    await stop_clock(page)
    layout = await layout_of(page)
    await expect(control(page, "uno")).to_be_disabled()

    await ana.act({"type": "play", "card": "red-1"})
    await expect(control(page, "uno")).to_be_enabled()
    await page.clock.run_for(999)
    await expect(control(page, "catch")).to_be_disabled()
    await control(page, "catch").click(force=True)
    assert sent == []
    await page.clock.run_for(1)
    await expect(control(page, "catch")).to_be_enabled()
    assert await layout_of(page) == layout

    for seq, name in enumerate(("catch", "uno"), start=3):
        await control(page, name).click()
        await expect_body(page, seq=seq)
        assert await layout_of(page) == layout
    assert sent == [{"type": "catch", "seat": 0}, {"type": "uno"}]


async def test_a_card_and_uno_tapped_in_one_breath_both_count_in_either_order(server, new_page):
    page = await new_page(reduced_motion="no-preference")
    for order in (1, -1):
        _, ben = await open_scene(page, server, Scene("red-1 blue-1", "red-3"))
        await tap_before_any_answer(page, *[card(page, "red-1"), control(page, "uno")][::order])
        await ben.reach(3)
        assert (ben.state["view"]["counts"], ben.state["view"]["exposed"]) == ([1, 1], [])


async def test_a_call_and_a_jump_in_go_out_while_the_last_card_is_still_in_the_air(
    server, new_page
):
    page = await new_page(reduced_motion="no-preference")
    await page.add_init_script(HOLD_ANIMATIONS)
    _, ben = await open_scene(page, server, Scene("red-1 blue-1", "red-3"))
    await tap(card(page, "red-1"))
    await page.locator(".kit-air > div").wait_for(state="attached")
    await control(page, "uno").click()
    await ben.reach(3)
    assert ben.state["view"]["exposed"] == []

    scene = Scene("red-1 red-2 red-3", "red-4", "red-1 blue-1 blue-2", jump_in=True)
    ana, *_ = await open_scene(page, server, scene, seat=2)
    await ana.act({"type": "play", "card": "red-1"})
    await page.locator(".kit-air > div").wait_for(state="attached")
    await tap(card(page, "red-1"))
    await ana.reach(3)
    assert ana.state["view"]["counts"] == [2, 1, 2]


async def test_a_card_and_uno_both_count_while_someone_elses_card_is_in_the_air(server, new_page):
    page = await new_page(reduced_motion="no-preference")
    for order in (1, -1):
        ana, _ = await open_scene(page, server, Scene("red-2 red-3 red-4", "red-1 blue-1"), seat=1)
        await page.evaluate(HOLD_ANIMATIONS + "null")
        await ana.act({"type": "play", "card": "red-2"})
        await page.locator(".kit-air > div").wait_for(state="attached")
        await tap_before_any_answer(page, *[card(page, "red-1"), control(page, "uno")][::order])
        await ana.reach(4)
        assert (ana.state["view"]["counts"], ana.state["view"]["exposed"]) == ([2, 1], [])


async def test_a_drawn_card_cannot_be_kept_before_it_has_landed(server, new_page):
    page = await new_page(reduced_motion="no-preference")
    await page.add_init_script(HOLD_ANIMATIONS)
    await open_scene(page, server, Scene("blue-1 blue-2", "green-1", pile="red-9"))
    await control(page, "main").click()
    await page.locator(".kit-air > div").wait_for(state="attached")
    await expect(control(page, "main")).to_be_disabled()
    await page.evaluate("document.getAnimations().forEach((one) => one.finish())")
    await expect(button(page, "Keep it")).to_be_enabled()


async def test_a_double_click_on_draw_does_not_also_keep_the_card(server, new_page):
    page = await new_page()
    sent = actions_sent(page)
    await open_scene(page, server, Scene("blue-1 blue-2", "green-1", pile="red-9"))

    await control(page, "main").hover()
    for count in (1, 2):
        await page.mouse.down(click_count=count)
        await page.mouse.up(click_count=count)
        # The answer comes between the two halves of the click.
        await expect_body(page, seq=2)
        await settled(page)
    await tap(card(page, "red-9"))
    await expect_body(page, seq=3)
    assert sent == [{"type": "draw"}, {"type": "play", "card": "red-9"}]


async def test_the_rest_of_a_double_click_neither_picks_a_colour_nor_plays_on(server, new_page):
    page = await new_page()
    sent = actions_sent(page)
    await open_scene(page, server, Scene("wild4 blue-1 blue-2", "green-1"))

    async def click(target, count):
        await target.hover(position={"x": 15, "y": 25})
        await page.mouse.down(click_count=count)
        await page.mouse.up(click_count=count)

    await click(card(page, "wild4"), 1)
    await click(page.locator(f'{CHOICES}[value="green"]'), 2)
    await click(page.locator(f'{CHOICES}[value="blue"]'), 1)
    await expect_body(page, seq=2)
    await settled(page)
    await click(card(page, "blue-1"), 2)
    await click(card(page, "blue-2"), 1)
    await expect_body(page, seq=3)
    assert [(play["card"], play.get("color")) for play in sent] == [
        ("wild4", "blue"),
        ("blue-2", None),
    ]
