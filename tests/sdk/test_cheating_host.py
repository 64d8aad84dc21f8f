"""Whoever runs the server plays Snakes & Ladders too, with the store open, against our client."""

import re
import sqlite3
from asyncio import create_task, to_thread
from contextlib import closing
from random import Random
from types import SimpleNamespace

import pytest

from tests.sdk.tables import play
from tests.support.players import Client
from tests.support.server import yourturn_with
from yourturn.sdk import chain, join
from yourturn_engine.fair import Dice, commitment_to, digest_with
from yourturn_engine.stepping import rule_book

RULES = rule_book("snakes")
TRIES = 40
SEEDED = (
    "import random, secrets; rolled, real = random.Random(1), secrets.token_hex; "
    "secrets.token_hex = lambda size=None: rolled.randbytes(32).hex() if size == 32 else real(size)"
)


def stored(server, digits):
    """Every run of so many hex digits in the store, whatever its layout."""
    with closing(sqlite3.connect(f"file:{server.database}?mode=ro", uri=True)) as store:
        tables = store.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        rows = [store.execute(f"SELECT * FROM {name}").fetchall() for (name,) in tables]
    return set(re.findall(rf"\b[0-9a-f]{{{digits}}}\b", str(rows)))


def moves_to_win(secret, entropy):
    """For seat 0, if nobody gives a link."""
    dice = Dice(secret, entropy)
    state, _ = RULES.setup([0, 0], 0, dice)
    while not state.is_over:
        state, _ = RULES.apply(state, state.turn, RULES.legal(state, state.turn)[0], dice)
    return dice.position if state.winner == 0 else float("inf")


async def cheat_once(server, chance):
    """Gives whether the host won, and for each of the friend's rolls whether it was foreseen."""
    made = await server.make_room(seats=2)
    host = await Client(made["code"], made["token"]).connect(server)
    friend = await to_thread(join, f"{server.url}/r/{made['code']}", stay=True)
    before = stored(server, 32)
    playing = create_task(play(friend))
    await host.until(lambda: (host.room["seats"][1] or {}).get("ready"))

    [secret] = (one for one in stored(server, 64) if commitment_to(one) == host.room["commitment"])
    [theirs] = stored(server, 32) - before
    numbers = [chance.randbytes(16).hex() for _ in range(TRIES)]
    entropy = min(([own, theirs] for own in numbers), key=lambda both: moves_to_win(secret, both))
    await host.send("ready", entropy=entropy[0])
    seq = 0
    while True:
        await host.reach(seq + 1)
        seq = host.state["seq"]
        if host.state["view"]["turn"] is None:
            break
        if host.state["legal"]:
            await host.send("act", seq=seq, action=host.state["legal"][0])
    result = await playing
    assert result.checked
    await host.send("delete_room")
    await host.closed()
    await to_thread(friend.close)

    # Each guess uses all that was in the store before that move.
    foreseen, digest = [], ""
    for position, move in enumerate(result.record.moves):
        if move.seat == 1:
            guess = Dice(secret, [*entropy, digest] if digest else entropy, position).roll()
            foreseen.append(guess == move.events[0]["die"])
        digest = digest_with(digest, move.link) if move.link else digest
    return not result.won, foreseen


async def cheat(server, rounds):
    """The shares of the rounds that were won, and of the friend's rolls that were foreseen."""
    chance = Random(3)
    played = [await cheat_once(server, chance) for _ in range(rounds)]
    guesses = [guess for _, foreseen in played for guess in foreseen]
    wins = sum(won for won, _ in played)
    print(f"Won {wins} of {rounds} rounds, and foresaw {sum(guesses)} of {len(guesses)} rolls.")
    return wins / rounds, sum(guesses) / len(guesses)


@pytest.fixture
async def seeded_server(start_server, monkeypatch):
    seeds = Random(2)
    monkeypatch.setattr(
        chain, "secrets", SimpleNamespace(token_hex=lambda size: seeds.randbytes(size).hex())
    )
    return await start_server("--no-rate-limits", command=yourturn_with(SEEDED))


@pytest.mark.slow
async def test_the_host_wins_about_half_and_foresees_no_more_than_chance(seeded_server):
    won, foreseen = await cheat(seeded_server, rounds=100)
    assert 0.38 <= won <= 0.65
    assert foreseen == pytest.approx(1 / 6, abs=0.02)


async def test_without_links_the_same_host_wins_and_foresees_everything(seeded_server, monkeypatch):
    monkeypatch.setattr(chain.Chain, "after", lambda *_: None)
    assert await cheat(seeded_server, rounds=5) == (1, 1)
