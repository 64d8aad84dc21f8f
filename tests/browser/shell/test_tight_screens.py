"""On small screens and with large text, all can be read and nothing covers anything else."""

import pytest
from playwright.async_api import expect

from tests.browser.games.uno import open_scene
from tests.browser.pages import SIDEWAYS_SCROLL, button
from tests.browser.shell.scenes import headline, page_of
from tests.engine.uno.scenes import Scene
from tests.support.players import seat_players, start_round

FORTY_LETTERS = "عبد الرحمن بن محمد بن عبد الله الهاشمي ك"
SIZES = [(360, 640), (640, 280), (568, 320)]
LARGE_TEXT = "document.documentElement.style.fontSize = '150%'"
IS_WHOLE = """element => element.scrollWidth <= element.clientWidth + 1
  && element.scrollHeight <= element.clientHeight + 3"""
SHOWS_TWO_LETTERS = "part => part.clientWidth + 1 >= Math.min(part.scrollWidth, 30)"
IS_ON_TOP = """element => {
  element.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = element.getBoundingClientRect();
  return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""
OVERLAPS = """elements => {
  const boxes = elements.map((element) => element.getBoundingClientRect());
  const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  return boxes.some((a, index) => boxes.slice(index + 1).some((b) => meet(a, b)));
}"""


async def start_with_names(server, game, seats, names):
    players = await seat_players(server, game, seats)
    for player, name in zip(players, names, strict=False):
        await player.ask("ok", "rename", name=name, ref="name")
    return await start_round(players)


async def each_size(page):
    for width, height in SIZES:
        await page.set_viewport_size({"width": width, "height": height})
        yield


async def test_names_that_start_alike_can_be_told_apart(new_page, server):
    names = ["Alexandrina Petrova", "Alexandrina Popescu", "Maximiliano", "Maximiliana"]
    players = await start_with_names(server, "snakes", 6, names)
    page = await page_of(new_page, server, players[0])

    await expect(page.locator(".chip-name")).to_have_text([*names, "Eva", "Femi"])
    ends = page.locator(".chip-name > :last-child")
    await expect(ends).to_have_text(["Petrova", "Popescu", "no", "na"])
    for end in await ends.all():
        assert await end.evaluate(SHOWS_TWO_LETTERS)
    await page.evaluate(LARGE_TEXT)
    assert not await page.locator(".chip > :not(.team)").evaluate_all(OVERLAPS)
    assert await page.evaluate(SIDEWAYS_SCROLL) == 0


async def test_the_longest_prompt_is_read_whole_even_in_large_text(new_page, server):
    page = await new_page()
    scene = Scene("wild4 red-1 red-2", "wild4 blue-1 blue-2", stacking=True, challenge=True)
    await open_scene(page, server, scene.play(0, "wild4", color="red"), seat=1)
    await expect(headline(page)).to_contain_text("challenge")

    for script in ("null", LARGE_TEXT):
        await page.evaluate(script)
        assert await headline(page).evaluate(IS_WHOLE)
        assert await page.locator(".status").evaluate(IS_WHOLE)
        await expect(headline(page)).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(("game", "locale"), [("uno", "ar"), ("ludo", "en")])
async def test_six_players_four_away_and_forty_letters_push_nothing_off_the_screen(
    new_page, server, game, locale
):
    players = await start_with_names(server, game, 6, [FORTY_LETTERS, "W" * 40])
    page = await page_of(new_page, server, players[0], locale=locale)
    async for _ in each_size(page):
        await expect(page.locator("[data-board]")).to_be_in_viewport(ratio=0.99)
        await expect(headline(page)).to_be_in_viewport(ratio=0.99)
        if game == "ludo":
            await expect(page.locator(".die")).to_be_in_viewport(ratio=0.99)
            await expect(button(page, "Menu")).to_be_in_viewport(ratio=0.99)

    for player in players[:0:-1]:
        await player.ask("ok", "resign", ref="resign")
    for player in players[2:]:
        await player.close()
    names = page.locator(".podium bdi")
    await expect(names).to_have_count(6)
    await expect(names.first).to_have_text(FORTY_LETTERS)

    async for _ in each_size(page):
        for step in await page.locator(".next-steps .button").all():
            await expect(step).to_be_in_viewport(ratio=0.99)
            # What has just moved takes no tap for a moment.
            await step.click(trial=True)
            assert await step.evaluate(IS_ON_TOP)
        for name in await names.all():
            assert await name.evaluate(IS_ON_TOP)
            assert await name.evaluate("name => name.scrollWidth <= name.clientWidth + 1")
        assert not await names.evaluate_all(OVERLAPS)
        assert await page.evaluate(SIDEWAYS_SCROLL) == 0
