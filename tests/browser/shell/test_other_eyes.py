"""Every screen of a room in forced colours, and zoomed in to 400%."""

import pytest
from playwright.async_api import expect

from tests.browser.pages import SIDEWAYS_SCROLL, button, choose_from_menu, expect_body
from tests.browser.shell.scenes import begin, gather, page_of
from tests.browser.shell.test_tight_screens import IS_ON_TOP

DIALOGS = ["Players and invitation", "You and your seat", "Show on a TV", "Turn timer"]
LOOK = """element => {
  const { color, borderStyle, borderWidth, outlineStyle } = getComputedStyle(element);
  return [color, borderStyle, borderWidth, outlineStyle].join();
}"""


async def expect_all_within_reach(scope):
    page = scope.page
    assert await page.evaluate(SIDEWAYS_SCROLL) == 0
    assert await scope.evaluate("box => box.scrollWidth <= box.clientWidth + 1")
    for control in await scope.locator(".button:visible").all():
        await control.click(trial=True)
        assert await control.evaluate(IS_ON_TOP)


@pytest.mark.parametrize(("width", "height"), [(320, 180), (455, 217)])
async def test_zoomed_in_all_can_be_reached_and_the_board_keeps_its_size(
    new_page, server, width, height
):
    ana, ben = await gather(server, 2, "ludo")
    await ben.ask("ok", "rename", name="عبد الرحمن Ẑ̸̢͓̈́ल्क्ष्मी 王小明 👨‍👩‍👧‍👦", ref="name")
    page = await page_of(new_page, server, ana, viewport={"width": width, "height": height})
    await expect_all_within_reach(page.locator(".room"))
    await begin(ana, ben)
    await expect_body(page, seq=1)
    assert (await page.locator(".stage").bounding_box())["height"] >= 250
    assert (await page.locator("[data-board]").bounding_box())["height"] >= 200
    for name in DIALOGS:
        await choose_from_menu(page, name)
        dialog = page.get_by_role("dialog", name=name)
        await expect_all_within_reach(dialog)
        await button(dialog, "Close").click()
    await ben.send("resign")
    await expect(page.locator(".result h2")).to_be_in_viewport()
    await expect_all_within_reach(page.locator(".result"))


async def test_in_forced_colours_what_is_chosen_waited_for_or_spent_still_shows(new_page, server):
    ana, ben = await gather(server, 2)
    page = await page_of(new_page, server, ana, forced_colors="active", color_scheme="dark")
    await expect(page.locator(".qr")).to_have_css("background-color", "rgb(255, 255, 255)")
    start = button(page, "Start")
    fresh = await start.evaluate(LOOK)
    assert fresh != await button(page, "How to play").evaluate(LOOK)
    await start.click()
    await expect(start).to_be_disabled()
    assert await start.evaluate(LOOK) != fresh

    await ben.ready()
    chips = page.locator(".chip")
    await expect(chips).to_have_count(2)
    assert await chips.first.evaluate(LOOK) != await chips.last.evaluate(LOOK)
