"""Captures, jumps, a Draw Four and a last card are seen and heard, and hold nothing up."""

import pytest
from playwright.async_api import expect

from tests.browser.games.dice import ROLL
from tests.browser.games.scenes import set_scene
from tests.browser.games.uno import open_scene
from tests.browser.pages import expect_body, open_seat, settled
from tests.engine.uno.scenes import Scene

# Notes each flourish and freezes it, so that whatever waited for one would wait for ever.
WATCH = """() => {
  Object.assign(window, { flourishes: [], animated: new Set(), pitches: [] });
  const { animate } = Element.prototype;
  Element.prototype.animate = function (keyframes, timing) {
    for (const name of keyframes.flatMap(Object.keys)) animated.add(name);
    return animate.call(this, keyframes, timing);
  };
  window.OscillatorNode = class extends OscillatorNode {
    constructor(audio, options) {
      super(audio, options);
      pitches.push(options.frequency);
    }
  };
  new MutationObserver((changes) => {
    for (const node of changes.flatMap((change) => [...change.addedNodes])) {
      if (!node.matches?.(".flourish")) continue;
      flourishes.push(`${node.dataset.mood} ${node.textContent}`.trim());
      for (const animation of node.getAnimations({ subtree: true })) animation.pause();
    }
  }).observe(document, { childList: true, subtree: true });
}"""
MOVING = {"reduced_motion": "no-preference"}


async def watch(page):
    await page.evaluate(WATCH)
    # Sound needs a gesture first.
    await page.keyboard.press("a")


async def expect_flourishes(page, *wanted):
    await page.wait_for_function("(count) => flourishes.length >= count", arg=len(wanted))
    await settled(page)
    assert await page.evaluate("flourishes") == list(wanted)
    assert set(await page.evaluate("[...animated]")) <= {"transform", "opacity", "offset", "easing"}


async def test_a_ladder_and_a_snake_show_what_was_won_and_lost(server, new_page):
    options = {"jumps": {"3": 40, "51": 11}}
    ana, ben = await set_scene(server, "snakes", options=options, positions=[2, 50], rolls=[1, 1])
    page = await open_seat(await new_page(**MOVING), server, ben.code, ben.token)
    await watch(page)
    await ana.act()
    await page.locator(ROLL).click()
    await expect_flourishes(page, "good +37", "bad \u221240")


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
async def test_a_capture_is_heard_and_is_seen_unless_motion_is_reduced(server, new_page, motion):
    tokens = [[2, -1, -1, -1], [29, -1, -1, -1]]
    ana, ben = await set_scene(server, "ludo", tokens=tokens, die=1)
    page = await open_seat(await new_page(reduced_motion=motion), server, ben.code, ben.token)
    await watch(page)
    await ana.act()
    await expect(page.locator('.pawn[data-colour="yellow"][data-at="-1"]')).to_have_count(4)

    await expect_flourishes(page, *([] if motion == "reduce" else ["bad Captured!"]))
    assert 147 in await page.evaluate("pitches")


async def test_a_draw_four_and_a_last_card_do_not_hold_up_the_next_move(server, new_page):
    page = await new_page(**MOVING)
    scene = Scene("wild4 blue-1", "green-1 green-2", "blue-2 blue-3 blue-4")
    ana, *_ = await open_scene(page, server, scene, seat=2)
    await watch(page)
    await ana.act({"type": "play", "card": "wild4", "color": "blue"})
    await expect_flourishes(page, "bad", "good Last card", "bad +4")

    await page.locator('.kit-fan [value="blue-4"]').click()
    await expect_body(page, seq=3)
