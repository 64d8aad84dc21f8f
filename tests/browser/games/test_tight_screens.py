"""On small screens, with long names and large text, everything on a board can still be read."""

import pytest
from playwright.async_api import expect

from tests.browser.games.scenes import set_scene
from tests.browser.games.sight import resize, smallest_target
from tests.browser.games.uno import CARDS, PLAYABLE, open_scene
from tests.browser.pages import open_seat
from tests.engine.uno.scenes import Scene
from tests.support.uno import store_scene
from yourturn_engine.games.uno.cards import DECK

LONGEST_NAME = "عبد الرحمن بن عبد العزيز بن محمد الهاشمي"
NAMES = ["Ana", "Alexandra", "Alexander", LONGEST_NAME, "W" * 40, "<b>Bo</b>", *"GHIJ"]
SIZES = [(360, 640), (640, 360), (568, 320)]

# The texts that do not fit their box, or that have a word broken over two lines.
CUT_OR_BROKEN = """(nodes) => nodes.filter((node) => {
  const isBroken = [...node.textContent.matchAll(/\\S+/g)].some(({ 0: word, index }) => {
    const range = new Range();
    range.setStart(node.firstChild, index);
    range.setEnd(node.firstChild, index + word.length);
    return new Set([...range.getClientRects()].map(({ top }) => top)).size > 1;
  });
  const isTooTall = node.scrollHeight > node.clientHeight + 2;
  return isBroken || isTooTall || node.scrollWidth > node.clientWidth;
}).map((node) => node.textContent)"""

OVERLAPS = """(nodes) => nodes.flatMap((one, index) => nodes.slice(0, index).filter((other) => {
  const [a, b] = [one, other].map((node) => node.getBoundingClientRect());
  const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
  return across > 1 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
}).map((other) => `${one.textContent} / ${other.textContent}`))"""


async def test_each_of_25_cards_can_be_seen_and_tapped_at_640_by_280(server, new_page):
    page = await new_page(viewport={"width": 640, "height": 280})
    await open_scene(page, server, Scene(" ".join([*DECK[1:25], "wild"]), "blue-1", top="blue-0"))
    await expect(page.locator(CARDS)).to_have_count(25)
    await expect(page.locator(PLAYABLE)).to_have_count(1)
    await expect(page.locator(PLAYABLE)).to_be_in_viewport(ratio=0.9)
    assert await smallest_target(page.locator(CARDS)) >= 24


@pytest.mark.parametrize("language", ["en", "es", "pt", "hi", "ar"])
async def test_no_button_breaks_a_word_even_with_large_text(server, new_page, language):
    page = await new_page(locale=language)
    await open_scene(page, server, Scene("red-1", "blue-1", challenge=True))
    for text_size in ("100%", "150%"):
        await page.evaluate("(size) => document.documentElement.style.fontSize = size", text_size)
        for size in SIZES:
            await resize(page, *size)
            assert await page.locator(".kit-button").evaluate_all(CUT_OR_BROKEN) == []
            for button in await page.locator(".kit-button").all():
                await expect(button).to_be_in_viewport(ratio=0.99)


async def test_at_a_full_card_table_no_name_or_flag_covers_anything(server, new_page):
    hands = [" ".join(DECK[:7]), *DECK[30:39]]
    scene = Scene(*hands, top="blue-5", teams=True, match_points=500, points=[345] * 10)
    code, tokens = store_scene(server, scene, NAMES)
    page = await open_seat(await new_page(), server, code, tokens[0])

    await expect(page.locator(".kit-name")).to_have_text(NAMES)
    for size in SIZES:
        await resize(page, *size)
        texts = page.locator(".kit-name, .kit-note, .kit-team, .kit-flag")
        assert await texts.evaluate_all(OVERLAPS) == [], size
        parts = page.locator(".kit-plate, .uno-piles, .uno-colour, .kit-hand, .kit-buttons")
        assert await parts.evaluate_all(OVERLAPS) == [], size
        assert await page.locator(".kit-note").evaluate_all(CUT_OR_BROKEN) == [], size
        # What tells Alexandra from Alexander is never the part that is cut.
        endings = page.locator(".kit-name [data-split] > :last-child")
        await expect(endings).to_have_text(["ra", "er"])
        assert await endings.evaluate_all(CUT_OR_BROKEN) == [], size


async def test_six_long_names_keep_off_each_other_and_the_tokens_at_568_by_320(
    server, new_page, monkeypatch
):
    monkeypatch.setattr(
        "tests.support.players.NAMES", [f"{n}{LONGEST_NAME[:39]}" for n in range(6)]
    )
    players = await set_scene(server, "ludo", 6, die=6)
    page = await new_page(viewport={"width": 568, "height": 320}, locale="ar")
    await open_seat(page, server, players[1].code, players[1].token)

    await expect(page.locator(".ludo-nameplate").last).to_contain_text(LONGEST_NAME[:39])
    assert await page.locator(".ludo-nameplate p, .die, .pawn-mark").evaluate_all(OVERLAPS) == []
    for part in (".dice-board", ".die"):
        await expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
