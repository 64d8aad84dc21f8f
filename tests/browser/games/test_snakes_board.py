from itertools import combinations
from math import dist

import pytest
from playwright.async_api import expect

from tests.browser.games.dice import centre_of
from tests.browser.games.scenes import actions_sent, set_scene
from tests.browser.games.snakes import take_turn
from tests.browser.pages import button, check_accessible, expect_body, open_seat, settled

# For each snake and ladder, the squares that lie under its two ends on the screen.
ENDS_DRAWN = """() => {
  const squareUnder = (path, length) => {
    const { x, y } = path.getPointAtLength(length).matrixTransform(path.getScreenCTM());
    return Number(document.elementsFromPoint(x, y).find((at) => at.dataset.square).dataset.square);
  };
  const ends = (selector) => [...document.querySelectorAll(selector)].map((path) =>
    [squareUnder(path, 10), squareUnder(path, path.getTotalLength() / 2 - 10)]);
  return { ladders: ends(".ladder-rails"), snakes: ends(".snake > .snake-body") };
}"""

# Notes each square that the red pawn lands on, from now on.
FOLLOW_RED = """() => {
  const pawn = document.querySelector(".pawn[data-colour=red]");
  window.visited = [];
  pawn.animate = (keyframes, timing) => {
    const landings = keyframes.filter(({ easing }) => easing === "ease-in").slice(1);
    for (const { transform } of landings.length ? landings : keyframes.slice(-1)) {
      const [x, y] = transform.match(/[\\d.]+/g).map(Number);
      const { square } = [...document.querySelectorAll("[data-square]")]
        .find((rect) => rect.isPointInFill(new DOMPoint(x, y))).dataset;
      visited.push(Number(square));
    }
    return Element.prototype.animate.call(pawn, keyframes, timing);
  };
}"""


async def test_a_board_of_your_own_is_drawn_as_its_jumps_say(server, new_page):
    jumps = {"1": 100, "5": 6, "20": 61, "99": 2, "48": 47, "71": 30}
    ana, _ = await set_scene(server, "snakes", options={"jumps": jumps})
    page = await open_seat(await new_page(locale="ar"), server, ana.code, ana.token)

    assert await page.evaluate(ENDS_DRAWN) == {
        "ladders": [[1, 100], [5, 6], [20, 61]],
        "snakes": [[48, 47], [71, 30], [99, 2]],
    }
    # From the bottom left, in rows that alternate, even on a page that reads right to left.
    at = {n: await centre_of(page.locator(f'[data-square="{n}"]')) for n in (1, 10, 11, 20, 100)}
    assert at[1][0] == at[20][0] == at[100][0] < at[10][0] == at[11][0]
    assert at[100][1] < at[20][1] == at[11][1] < at[10][1] == at[1][1]


async def test_a_pawn_walks_steps_aside_and_slides_and_the_text_says_why(server, new_page):
    ana, ben = await set_scene(server, "snakes", positions=[43, 46], rolls=[3])
    page = await new_page(reduced_motion="no-preference")
    await open_seat(page, server, ben.code, ben.token)
    await page.evaluate(FOLLOW_RED)

    await ana.act()
    await expect_body(page, seq=2)
    assert await page.evaluate("visited") == [44, 45, 46, 47, 34]
    await expect(page.locator(".last-move")).to_contain_text(
        "rolled 3. On to 46. Taken, so a bonus step to 47. Down the snake to 34!"
    )
    await expect(page.locator(".die")).to_have_attribute("data-die", "3")


async def test_a_double_click_does_not_roll_for_the_next_player_on_one_device(server, new_page):
    ana, ben = await set_scene(server, "snakes", rolls=[2])
    page = await new_page()
    sent = actions_sent(page)
    await open_seat(page, server, ana.code, f"{ana.token},{ben.token}")

    await page.locator(".die").hover()
    for count in (1, 2):
        await page.mouse.down(click_count=count)
        await page.mouse.up(click_count=count)
        # The answer comes between the two halves of the click.
        await expect_body(page, seq=2, you=1)
        await settled(page)
    assert sent == [{"type": "roll"}]
    assert await take_turn(page)


async def test_snakes_is_accessible_and_the_die_keeps_the_focus(server, new_page):
    ana, ben = await set_scene(server, "snakes", rolls=[1, 2, 3])
    page = await open_seat(await new_page(color_scheme="dark"), server, ana.code, ana.token)
    await check_accessible(page)

    assert await take_turn(page, keyboard=True)
    assert not await take_turn(page, keyboard=True)
    await ben.reach(2)
    await ben.act()
    await expect_body(page, seq=3)
    await expect(page.locator(".die")).to_be_focused()
    await page.keyboard.press("Space")
    await expect(page.locator('.pawn[data-colour="red"]')).to_have_attribute("data-at", "4")


@pytest.mark.parametrize(("game", "seats"), [("snakes", 4), ("ludo", 4), ("snakes", 6)])
async def test_in_greyscale_each_players_pawns_have_a_shape_of_their_own(
    server, new_page, game, seats
):
    ana, *_ = await set_scene(server, game, seats=seats)
    page = await open_seat(await new_page(), server, ana.code, ana.token)

    pawns = await page.locator(".pawn").evaluate_all(
        """(pawns) => pawns.map((pawn) => {
          const [body, mark] = pawn.querySelectorAll(".pawn-body, .pawn-mark");
          const grey = (node) => {
            const [red, green, blue] = getComputedStyle(node).fill.match(/\\d+/g);
            return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
          };
          return [pawn.dataset.colour, mark.getAttribute("d"), Math.abs(grey(body) - grey(mark))];
        })"""
    )
    shapes = {(colour, shape) for colour, shape, _ in pawns}
    assert len(shapes) == len({shape for _, shape in shapes}) == seats
    assert min(contrast for _, _, contrast in pawns) > 120


async def test_the_die_keeps_its_face_through_a_reload(server, new_page):
    ana, _ = await set_scene(server, "snakes", rolls=[5])
    page = await open_seat(await new_page(), server, ana.code, ana.token)
    assert await take_turn(page)
    await page.reload()
    await settled(page)
    await expect(page.locator(".die")).to_have_attribute("data-die", "5")


async def test_six_pawns_all_show_in_the_pen_and_on_one_shared_square(server, new_page):
    page = await new_page()
    for square in (0, 22):
        ana, *_ = await set_scene(
            server, "snakes", 6, options={"shared_squares": True}, positions=[square] * 6
        )
        await open_seat(page, server, ana.code, ana.token)
        heads = [await centre_of(one) for one in await page.locator(".pawn-mark").all()]
        assert len(heads) == 6
        assert min(dist(one, other) for one, other in combinations(heads, 2)) > 11


async def test_a_six_to_start_and_a_third_six_are_told(server, new_page):
    options = {"six_to_start": True, "six_again": True}
    ana, ben = await set_scene(server, "snakes", options=options, rolls=[2, 6, 6, 6])
    page = await open_seat(await new_page(), server, ana.code, f"{ana.token},{ben.token}")
    await expect(page.locator(".headline")).to_contain_text("Roll a six to start")
    for told in ("It takes a six to start.", "6. Another roll.", "12. Another roll.", "third six"):
        await settled(page)
        assert await take_turn(page, keyboard=True)
        await expect(page.locator(".last-move")).to_contain_text(told)
    await expect(page.locator('.pawn[data-colour="green"]')).to_have_attribute("data-at", "12")


async def test_whoever_finishes_leaves_the_squares_and_gets_a_medal(server, new_page):
    ana, *_ = await set_scene(
        server, "snakes", 3, options={"play_on": True}, positions=[99, 5, 8], rolls=[1]
    )
    page = await open_seat(await new_page(), server, ana.code, ana.token)
    assert await take_turn(page)
    await expect(page.locator(".last-move")).to_contain_text("finishes in place 1!")
    await expect(page.locator("[data-board] .medal")).to_have_text(["1"])
    _, bottom_row = await centre_of(page.locator('[data-square="1"]'))
    _, finisher = await centre_of(page.locator('.pawn[data-colour="red"]'))
    assert finisher > bottom_row + 20


async def test_a_round_that_goes_on_too_long_ends_with_its_places_as_they_stand(server, new_page):
    ana, _ = await set_scene(server, "snakes", positions=[1, 40], rolls=[1], moves_made=19_999)
    page = await open_seat(await new_page(), server, ana.code, ana.token)
    assert await take_turn(page)
    await expect_body(page, status="finished")
    await expect(page.locator("[data-board] .medal")).to_have_text(["2", "1"])
    await expect(button(page, "Play again")).to_be_visible()
