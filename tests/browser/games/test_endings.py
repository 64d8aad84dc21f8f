"""What each game adds to the result, from the round's record."""

import random

import pytest

from tests.browser.pages import address
from tests.engine.uno.scenes import Scene
from yourturn_engine.games.uno.cards import DECK
from yourturn_engine.moves import legal_actions, view_of

ASK_ENDING = """async ([id, hook, rounds]) => {
  const { loadGame } = await import("/static/kit/games.js");
  const ending = await (await loadGame(id)).loadEnding();
  const name = (seat) => ["Ana", "Ben", "Cleo"][seat];
  return rounds.map(({ events, ...scene }) => {
    const said = ending[hook](events, { ...scene, name });
    return hook === "highlights" ? said : said.map(({ seat, points, hand }) => {
      const worths = [...hand.children].map((card) => Number(card.textContent));
      return { seat, points, worths };
    });
  });
}"""


@pytest.fixture
async def ask(server, new_page):
    page = await new_page()
    await page.goto(address(server, "rules/snakes"))
    await page.locator(".prose").wait_for()
    return lambda game, hook, *rounds: page.evaluate(ASK_ENDING, [game, hook, list(rounds)])


def as_json(scene, events=()):
    return {
        "events": [event.model_dump(mode="json") for event in events],
        "view": view_of(scene.game, scene.state, None).model_dump(mode="json"),
        "options": scene.game.options.model_dump(mode="json"),
    }


def random_round(seed, resigning, **options):
    chance = random.Random(seed)
    scene = Scene.opened_by(DECK[1], seats=4, **options)
    events = list(scene.events)
    while scene.turn is not None:
        action = chance.choice(legal_actions(scene.game, scene.state, scene.turn)).model_dump()
        if chance.random() < resigning:
            action = {"type": "resign"}
        scene.do(scene.turn, action.pop("type"), **action)
        events += scene.events
    return as_json(scene, events)


async def test_the_scored_hands_add_up_to_the_servers_score(ask):
    variants = [{}, {"teams": True}, {"play_on": True}, {"seven_zero": True}, {"version": 1}]
    rounds = [
        random_round(seed, resigning, **options)
        for options in variants
        for seed, resigning in enumerate([0, 0, 0.02, 0.02, 0.3])
    ]
    for played, hands in zip(rounds, await ask("uno", "scored", *rounds), strict=True):
        view = played["view"]
        assert sum(hand["points"] for hand in hands) == view["score"]
        for hand in hands:
            assert sum(hand["worths"]) == hand["points"]
            if not played["options"]["play_on"] and hand["seat"] not in view["out"]:
                assert hand["points"] == view["hand_points"][hand["seat"]]


async def test_highlights_name_who_stood_out_and_say_nothing_of_a_quiet_round(ask):
    jumps = [(0, "snake", 30, 20), (1, "snake", 98, 12), (2, "ladder", 4, 40)]
    captures = [(2, 0), (1, 0), (0, 1), (2, 0), (1, 2)]
    rounds = {
        "snakes": [
            {"type": "jumped", "seat": seat, "by": by, "start": start, "end": end}
            for seat, by, start, end in jumps
        ],
        "ludo": [{"type": "captured", "seat": seat, "victim": other} for seat, other in captures],
        "uno": [{"type": "drew", "seat": 1, "count": count} for count in (1, 8, 2)],
    }
    lines = {
        "snakes": [
            "Longest snake: Ben, from 98 down to 12",
            "Longest ladder: Cleo, from 4 up to 40",
        ],
        "ludo": ["Most captures: Ben and Cleo (2)", "Sent back most often: Ana (3)"],
        "uno": ["Biggest draw: Ben, 8 cards", "Most cards drawn: Ben (11)"],
    }
    for game, events in rounds.items():
        assert await ask(game, "highlights", {"events": events}, {"events": []}) == [
            lines[game],
            [],
        ]
