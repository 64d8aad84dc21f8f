"""The card table: a whole round, and how it looks with a full hand or a full table."""

import math

import pytest
from playwright.async_api import expect

from tests.browser.games.dice import centre_of
from tests.browser.games.uno import (
    CARDS,
    PLAYABLE,
    card,
    hand_of,
    may_win_now,
    open_scene,
    take_turn,
    tap,
)
from tests.browser.pages import (
    address,
    button,
    check_accessible,
    choose_from_menu,
    expect_body,
    open_seat,
    settled,
)
from tests.engine.uno.scenes import Scene
from tests.support.players import NAMES, Client, play_move, start_game
from yourturn_engine.games.uno.cards import DECK, worth

# The values of the cards that a finger would miss somewhere in the 44 px square at their corner.
HARD_TO_TAP = """(cards) => cards.filter((card) => {
  const { x, y } = card.getBoundingClientRect();
  const spots = [[4, 4], [41, 4], [4, 41], [41, 41]];
  return spots.some(([dx, dy]) => !card.contains(document.elementFromPoint(x + dx, y + dy)));
}).map((card) => card.value)"""

OVERLAPS = """(nodes) => nodes.flatMap((one, index) => nodes.slice(0, index).filter((other) => {
  const [a, b] = [one, other].map((node) => node.getBoundingClientRect());
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}).map((other) => `${one.textContent} / ${other.textContent}`))"""

# The shape in a card's corner, and how far its grey is from that of the card.
CORNER_IN_GREY = """(card) => {
  const grey = (node) => {
    const [red, green, blue] = getComputedStyle(node).fill.match(/\\d+/g);
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  };
  const [field, shape] = card.querySelectorAll(".field, .index:not(.line)");
  return [shape.getAttribute("d"), Math.abs(grey(field) - grey(shape))];
}"""

COUNT_FLIGHTS = """() => {
  window.flights = 0;
  new MutationObserver((changes) => {
    const added = changes.flatMap((change) => [...change.addedNodes]);
    flights += added.filter((node) => node.matches?.(".kit-air > div")).length;
  }).observe(document, { childList: true, subtree: true });
}"""


def sensibly(legal):
    return next(action for action in legal if action["type"] != "catch")


async def show_own_hands(pages, players):
    for page, player in zip(pages, players, strict=True):
        await expect_body(page, seq=player.state["seq"])
        await settled(page)
        assert sorted(await hand_of(page)) == sorted(player.state["view"]["hand"])


async def move_on_page(pages, players):
    seq, turn = players[0].state["seq"], players[0].state["view"]["turn"]
    await expect_body(pages[turn], seq=seq)
    assert await take_turn(pages[turn])
    for player in players:
        await player.reach(seq + 1)


async def test_three_play_a_round_to_its_score_through_a_reload_and_a_kill(start_server, new_page):
    server = await start_server("--no-rate-limits")
    players = await start_game(server, "uno", seats=3)
    pages = [await open_seat(await new_page(), server, one.code, one.token) for one in players]

    await move_on_page(pages, players)
    await pages[1].reload()
    await show_own_hands(pages, players)
    await move_on_page(pages, players)

    server.kill()
    for page in pages:
        await expect(page.locator("body")).not_to_have_attribute("data-connection", "online")
    await server.start()
    await show_own_hands(pages, players)
    players = [await Client(player.code, player.token).connect(server) for player in players]
    await move_on_page(pages, players)
    await show_own_hands(pages, players)

    # The middle of a round is long, and sockets play it faster than taps. Drawing is what costs,
    # so only one page follows it.
    links = {page: page.url for page in pages[1:]}
    for page in links:
        await page.goto("about:blank")
    while not any(may_win_now(player.state) for player in players):
        await play_move(players, sensibly)
    for page, link in links.items():
        await page.goto(link)
    await show_own_hands(pages, players)
    await move_on_page(pages, players)

    winner = NAMES[players[0].state["view"]["winner"]]
    score = sum(worth(held) for player in players for held in player.state["view"]["hand"])
    for page in pages:
        scored = page.locator(".result p", has_text=f"scores {score} point")
        await expect(scored).to_contain_text(winner)
    await check_accessible(pages[0])


async def test_25_cards_are_sorted_and_each_can_be_tapped_at_360_px(server, new_page):
    hand = [*DECK[1:96:4], "wild"]
    page = await new_page()
    await open_scene(page, server, Scene(" ".join(reversed(hand)), "blue-0"))

    assert await hand_of(page) == hand
    assert len(hand) == 25
    assert await page.locator(CARDS).evaluate_all(HARD_TO_TAP) == []
    await expect(page.locator(".uno")).to_be_in_viewport(ratio=1)
    await check_accessible(page)
    await tap(card(page, "red-3"))
    await expect(page.locator(CARDS)).to_have_count(24)


@pytest.mark.parametrize(
    "device",
    [{"locale": "ar"}, {"viewport": {"width": 640, "height": 360}, "color_scheme": "dark"}],
    ids=["upright in Arabic", "sideways in the dark"],
)
async def test_ten_players_sit_clockwise_from_you_with_their_counts(server, new_page, device):
    hands = [" ".join(DECK[10 * seat : 11 * seat + 1]) for seat in range(10)]
    page = await new_page(**device)
    await open_scene(page, server, Scene(*hands, top="red-5"), seat=6)

    order = [6, 7, 8, 9, 0, 1, 2, 3, 4, 5]
    await expect(page.locator(".kit-name")).to_have_text([NAMES[seat] for seat in order])
    await expect(page.locator(".kit-seat .kit-count")).to_have_text([str(n + 1) for n in order])
    middle_x, middle_y = await centre_of(page.locator(".uno-piles"))
    centres = [await centre_of(plate) for plate in await page.locator(".kit-plate").all()]
    bearings = [math.atan2(middle_x - x, y - middle_y) % math.tau for x, y in centres[1:]]
    assert bearings == sorted(bearings)
    parts = page.locator(".kit-plate, .uno-piles, .uno-colour, .kit-fan, .kit-buttons")
    assert await parts.evaluate_all(OVERLAPS) == []
    await expect(page.locator(".uno")).to_be_in_viewport(ratio=1)
    await check_accessible(page)


async def test_in_greyscale_cards_and_the_named_colour_are_told_by_shape(server, new_page):
    scene = Scene("wild red-2 red-3", "red-1 yellow-1 green-1 blue-1")
    page = await new_page()
    await open_scene(page, server, scene.play(0, "wild", color="green"), seat=1)

    corners = [await held.evaluate(CORNER_IN_GREY) for held in await page.locator(CARDS).all()]
    assert len({shape for shape, _ in corners}) == 4
    assert min(contrast for _, contrast in corners) > 120
    green = corners[2]
    assert await page.locator(".uno-top").evaluate(CORNER_IN_GREY) == green
    await expect(page.locator(".uno-colour path")).to_have_attribute("d", green[0])
    await expect(page.locator(".uno-colour")).to_have_text("Green")
    # What can be played is brighter and higher than the rest.
    await expect(page.locator(f"{PLAYABLE} svg")).to_have_css("filter", "none")
    await expect(card(page, "red-1").locator("svg")).not_to_have_css("filter", "none")
    _, raised = await centre_of(card(page, "green-1"))
    _, resting = await centre_of(card(page, "yellow-1"))
    assert resting - raised > 5


async def test_moves_are_animated_and_told_and_a_pending_draw_is_shown(server, new_page):
    scene = Scene(
        "red-reverse red-1 red-2",
        "blue-1",
        "red-draw2 red-3 red-4",
        pile="blue-7 wild",
        stacking=True,
    )
    page = await new_page(reduced_motion="no-preference")
    ana, _, cleo = await open_scene(page, server, scene, seat=1)
    await page.evaluate(COUNT_FLIGHTS)

    await ana.act({"type": "play", "card": "red-reverse"})
    await expect_body(page, seq=2)
    await expect(page.locator(".uno-middle")).to_have_attribute("data-direction", "-1")
    await cleo.reach(2)
    await cleo.act({"type": "play", "card": "red-draw2"})
    await expect(page.locator(".uno-pending")).to_have_text("+2")
    await expect(page.locator(".last-move")).to_contain_text("plays Red Draw Two.")
    await button(page, "Draw 2").click()
    await expect(page.locator(".last-move")).to_have_text("You draw Blue 7 and Wild.")
    assert await page.evaluate("flights") == 1 + 1 + 2


async def test_the_deal_is_animated_but_not_for_a_page_that_comes_back(server, new_page):
    page = await new_page(reduced_motion="no-preference")
    await page.add_init_script(f"({COUNT_FLIGHTS})()")
    made = await server.make_room("uno")
    await open_seat(page, server, made["code"], made["token"])
    await button(page, "Add a bot").click()
    await page.wait_for_function("() => flights >= 2 * 7 + 1")
    await settled(page)
    await page.reload()
    await settled(page)
    assert await page.evaluate("flights") < 2 * 7


async def test_a_long_move_is_told_from_its_beginning_on_a_phone(server, new_page):
    page = await new_page()
    scene = Scene("red-draw2 red-1", "blue-1", "blue-2", pile="green-7 blue-8")
    ana, *_ = await open_scene(page, server, scene, seat=1)
    await ana.act({"type": "play", "card": "red-draw2"})
    line = page.locator(".last-move")
    await expect(line).to_contain_text("You draw Green 7 and Blue 8.")
    assert await line.evaluate("line => line.scrollHeight <= line.clientHeight + 4")
    assert await page.locator(".status").evaluate("box => box.scrollHeight <= box.clientHeight")


async def test_the_rules_answer_new_players_and_follow_the_rooms_options(server, new_page):
    page = await new_page()
    await open_scene(page, server, Scene("red-1", "blue-1", stacking=True, match_points=300))
    await choose_from_menu(page, "How to play")
    rules = page.locator(".prose")
    for text in ("Whoever does not answer draws the sum", "The first to 300 points"):
        await expect(rules).to_contain_text(text)
    await expect(rules).not_to_contain_text("Not with these rules")

    await page.goto(address(server, "rules/uno"))
    await expect(rules).to_contain_text("Not with these rules")
    await expect(rules).not_to_contain_text("wins the match")
    await expect(rules.get_by_role("heading").filter(has_text="?")).to_have_text(
        [
            "What if I forget to draw?",
            "When is a Wild Draw Four allowed?",
            "May I stack draw cards?",
            "What if two call UNO at once?",
            "May I end on a special card?",
            "What if the pile runs out?",
        ]
    )
