"""The page's own stream, odds and notes, held against Python's."""

import json
import random
from fractions import Fraction
from itertools import accumulate, product
from math import comb, prod

import pytest

from tests.browser.pages import address
from tests.support.client import exports_of
from yourturn_engine.cards import CardState
from yourturn_engine.fair import Dice, commitment_to, digest_with, link_before

ROOM = {
    "code": "ROOM",
    "game": "snakes",
    "you": 0,
    "me": "ana",
    "members": [{"id": "ana", "ready": False}, {"id": "ben", "ready": False}],
    "status": "waiting",
    "round": 0,
    "table": 1,
    "commitment": "a" * 64,
    "seats": [{"name": "Ana", "ready": False}, {"name": "Ben", "ready": False}],
}


@pytest.fixture
async def run(new_page, server):
    """Calls a function in the page, with the exports of one module and an argument."""
    page = await new_page()
    await page.goto(address(server, "api/games"))

    async def call(module, function, argument=None):
        exports = exports_of(f"fairness/{module}")
        return await page.evaluate(f"(argument) => ({function})({exports}, argument)", argument)

    return call


async def test_the_stream_is_the_engines_even_where_blocks_are_passed_over(run):
    secret, entropy = random.Random(2).randbytes(32).hex(), ["aB" * 16, "0" * 32, "7" * 32]
    # One block in about 2000 falls in this bound's last, partial run.
    awkward = 2**64 // 2049 + 1
    bounds = [6] * 50 + [awkward] * 4000
    dice = Dice(secret, entropy)
    expected = [[dice.below(bound) for bound in bounds], dice.shuffled(range(108))]
    assert dice.position > len(bounds) + 107
    assert expected == await run(
        "stream.js",
        """({ streamOf }, [secret, entropy, bounds]) => {
          const stream = streamOf(secret, entropy);
          const draws = bounds.map((bound) => stream.below(bound));
          return [draws, stream.shuffled([...Array(108).keys()])];
        }""",
        [secret, entropy, bounds],
    )


@pytest.mark.parametrize(
    "deck", [range(1, 91), list(product(range(7), repeat=2)), [*"aAé♠🂡ｚ", "10", "9", "9"]]
)
async def test_the_engines_shuffles_and_draws_hold_and_no_others_do(run, deck):
    secret, entropy = "ab" * 32, ["1" * 32]
    state, events = CardState.opening(deck, 2, (0, 0), 0, Dice(secret, entropy))
    state, drawn = state.after_drawing(1, 2)
    honest = [event.model_dump(mode="json") for event in (*events, *drawn)]
    shuffled, dealt, drew = honest
    rounds = [
        [*honest, {"type": "turned", "card": state.pile[-1]}],
        [{**shuffled, "pile": shuffled["pile"][::-1]}],
        [shuffled, {**dealt, "hands": dealt["hands"][::-1]}],
        [shuffled, drew],
        [*honest, {"type": "turned", "card": state.pile[0]}],
    ]
    # The words for a difference are not loaded here.
    check = f"""({{ firstDifference }}, [secret, entropy, rounds]) => {{
      console.error = () => {{}};
      const {{ streamOf }} = {exports_of("fairness/stream.js")};
      return rounds.map((events) => firstDifference([events], streamOf(secret, entropy)));
    }}"""
    found = await run("chance.js", check, json.loads(json.dumps([secret, entropy, rounds])))
    assert found == [None, "fair.chance.wrong_shuffle", *["fair.chance.wrong_card"] * 3]


async def test_an_audit_that_cannot_follow_links_accuses_nobody_and_vouches_for_nothing(run):
    secret, link = "ab" * 32, "1" * 32
    entropy, digest = [link_before(link)], digest_with("", link)
    drawn = {"type": "picked", "number": Dice(secret, [*entropy, digest]).below(1000)}
    move = {"seat": 0, "by": "player", "action": {"type": "pick"}, "events": [drawn], "link": link}
    record = {"secret": secret, "commitment": commitment_to(secret), "entropy": entropy}
    record |= {"chained": [True], "links_digest": digest, "first_seq": 1, "moves": [move]}
    check = """async ({ examine }, record) => {
      console.error = () => {};
      const notes = { commitments: [], gifts: [], held: {} };
      const outcomeOf = async (step) => {
        const audit = async ({ moves }, stream) => {
          if (step !== null) stream.at(step);
          return { difference: moves[0].events[0].number === stream.below(1000) ? null : "Other" };
        };
        const { findings } = await examine(record, { notes, sights: {} }, { audit });
        return findings.find(({ topic }) => topic === "chance").outcome;
      };
      return Promise.all([1, 0, null].map(outcomeOf));
    }"""
    assert await run("checks.js", check, record) == ["holds", "fails", "open"]


async def test_notes_that_were_kept_under_a_rounds_number_are_still_found(run):
    notes = {"commitments": ["a", "b"], "gifts": [{"entropy": "e", "name": "Ana"}], "held": {}}
    check = """({ testimonyOn }, notes) => {
      localStorage["yourturn.notes"] = '["ROOM.3"]';
      localStorage["yourturn.notes.ROOM.3"] = JSON.stringify(notes);
      return [3, 4].map((round) => testimonyOn("ROOM", { round, commitment: "c" }).notes.gifts);
    }"""
    assert await run("testimony.js", check, notes) == [notes["gifts"], []]


async def test_what_chance_predicts_is_exact(run):
    for rolls in (1, 2, 26, 300):
        ways = (comb(rolls, count) * 5 ** (rolls - count) for count in range(rolls + 1))
        at_most = [Fraction(total, 6**rolls) for total in accumulate(ways)]
        assert await run("odds.js", "(odds, rolls) => odds.usualRange(rolls)", rolls) == {
            "low": sum(chance <= Fraction(1, 40) for chance in at_most),
            "high": sum(chance < Fraction(39, 40) for chance in at_most),
        }

    droughts = [series for series in product("6x", repeat=10) if "xxxx" in "".join(series)]
    chance = sum(prod(1 / 6 if die == "6" else 5 / 6 for die in series) for series in droughts)
    assert await run("odds.js", "(odds) => odds.chanceOfDrought(4, 10)") == pytest.approx(chance)
    assert await run("odds.js", "(odds) => odds.longestDrought([1, 6, 2, 3, 6, 6, 1, 1, 5])") == 3


async def test_entropy_is_new_for_each_seat_and_commitment(run):
    rooms = [ROOM, {**ROOM, "you": 1, "me": "ben"}, {**ROOM, "commitment": "b" * 64}, ROOM]
    given = await run("witness.js", "({ entropyFor }, rooms) => rooms.map(entropyFor)", rooms)
    assert len(set(given)) == 3
    assert given[0] == given[3]


async def test_the_notes_stay_bounded_however_much_is_played(run):
    keys, longest = await run(
        "witness.js",
        """({ sawRoom, sawState }, room) => {
          for (let round = 1; round <= 100; round++) {
            sawRoom({ ...room, round, commitment: String(round) });
            sawState(room, { round, seq: round, events: [] });
          }
          const events = [{ type: "x".repeat(30_000) }];
          for (let seq = 1; seq <= 20; seq++) sawState(room, { round: 100, seq, events });
          const lengths = Object.values(localStorage).map((value) => value.length);
          return [lengths.length, Math.max(...lengths)];
        }""",
        ROOM,
    )
    assert keys == 40 + 8 + 2
    assert 150_000 < longest <= 200_000
