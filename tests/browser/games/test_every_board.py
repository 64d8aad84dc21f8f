"""What holds for the board of every game: in forced colours, zoomed in, and in words."""

import base64

import pytest
from playwright.async_api import expect

from tests.browser.games.sight import resize
from tests.browser.pages import SIDEWAYS_SCROLL, button, choose_in_dialog, open_seat, texts_of
from tests.support.players import play_move, start_game
from yourturn_engine.games import GAMES

pytestmark = pytest.mark.parametrize("game", GAMES)

# For each picture and text on the board, how far apart its lightest and darkest pixels are.
CONTRASTS = """async (board, png) => {
  const bytes = Uint8Array.from(atob(png), (letter) => letter.charCodeAt(0));
  const screen = new OffscreenCanvas(innerWidth, innerHeight).getContext("2d");
  screen.drawImage(await createImageBitmap(new Blob([bytes])), 0, 0);
  const hasText = (node) => [...node.childNodes].some((child) => child.data?.trim());
  const all = [...board.querySelectorAll("*")];
  return all.filter((one) => one.matches("svg") || hasText(one)).map((part) => {
    const { x, y, width, height } = part.getBoundingClientRect();
    if (Math.min(width, height) < 5) return ["", 0];
    const [w, h] = [Math.ceil(width * 0.7), Math.ceil(height * 0.7)];
    const { data } = screen.getImageData(x + width * 0.15, y + height * 0.15, w, h);
    let [darkest, lightest] = [255, 0];
    for (let at = 0; at < data.length; at += 4) {
      const light = 0.3 * data[at] + 0.59 * data[at + 1] + 0.11 * data[at + 2];
      [darkest, lightest] = [Math.min(darkest, light), Math.max(lightest, light)];
    }
    return [part.parentNode.outerHTML.slice(0, 160), lightest - darkest];
  });
}"""

# The states of the board's controls that change how they look.
STATES_SHOWN = """(board) => {
  const properties = ["color", "background", "border", "outline", "boxShadow", "opacity",
    "visibility", "transform", "translate", "filter", "fill"];
  const look = (control) => String([control, ...control.querySelectorAll("*")].map((node) =>
    [null, "::before", "::after"].map((part) =>
      properties.map((name) => getComputedStyle(node, part)[name]))));
  return [...board.querySelectorAll("button")].flatMap((control, index) =>
    ["aria-disabled", "aria-pressed"].flatMap((state) => {
      const [before, value] = [look(control), control.getAttribute(state)];
      if (value === null) return [];
      control.setAttribute(state, String(value === "false"));
      const after = look(control);
      control.setAttribute(state, value);
      return before === after ? [] : `${index} ${control.className} ${state}`;
    }));
}"""


async def open_on_turn(server, page, game):
    seats = max(2, GAMES[game].min_seats)
    players = await start_game(server, game, seats)
    await play_move(players)
    turn = players[0].state["view"]["turn"]
    if turn is None:
        # Or the game's clock would change the board between two looks.
        await players[0].ask("ok", "pause", ref="pause")
    await open_seat(page, server, players[0].code, players[turn or 0].token)
    return page.locator(".stage")


async def test_forced_colours_hide_no_picture_text_or_state(server, new_page, game):
    page = await new_page(color_scheme="dark", viewport={"width": 390, "height": 844})
    stage = await open_on_turn(server, page, game)

    async def look():
        png = base64.b64encode(await page.screenshot()).decode()
        return await stage.evaluate(CONTRASTS, png), set(await stage.evaluate(STATES_SHOWN))

    contrasts, states = await look()
    assert states
    await page.emulate_media(forced_colors="active")
    forced_contrasts, forced_states = await look()
    pairs = zip(contrasts, forced_contrasts, strict=True)
    assert [part for (part, usual), (_, forced) in pairs if forced < usual / 2 - 10] == []
    assert states - forced_states == set()


async def test_at_300_and_400_per_cent_it_keeps_its_size_and_the_page_scrolls(
    server, new_page, game
):
    page = await new_page()
    stage = await open_on_turn(server, page, game)
    for size in ((455, 217), (320, 180)):
        await resize(page, *size)
        drawn, box = await stage.locator("[data-board]").bounding_box(), await stage.bounding_box()
        assert min(drawn["width"], drawn["height"]) >= 250, size
        assert await page.evaluate(SIDEWAYS_SCROLL) == 0
        for control in await stage.locator('[aria-disabled="false"]:visible').all():
            own = await control.bounding_box()
            assert min(own["width"], own["height"]) >= 24, (size, control)
            assert own["y"] + own["height"] <= box["y"] + box["height"] + 1, (size, control)


async def test_it_is_taught_in_three_pictures_and_read_out_in_arabic(server, new_page, game):
    page = await new_page(locale="ar")
    await open_on_turn(server, page, game)
    texts = texts_of("ar")
    for entry, parts in (("rules", ".lesson-picture > *"), ("menu.position", "li, p")):
        await button(page, texts["menu"]).click()
        await choose_in_dialog(page, texts[entry])
        await expect(page.get_by_role("dialog").locator(parts).nth(2)).to_be_visible()
        await page.keyboard.press("Escape")
        await expect(page.locator("dialog")).to_have_count(0)
