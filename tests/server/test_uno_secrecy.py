"""Records all that players and a watcher are sent in whole games, and searches it for secrets."""

import base64
import json
import random
import re
from types import SimpleNamespace

import pytest

from tests.engine.uno.scenes import SWITCHES, Scene
from tests.support.players import Client, seat_players, start_round
from tests.support.uno import connect_to_scene

CARD = re.compile(r"(?:red|yellow|green|blue)-(?:\d|skip|reverse|draw2)|wild4?")
# The server picks the secret, so a round's length varies. At this point players start to resign.
MOST_MOVES = 80
PRYING_EVERY = 20


def cards_known(record):
    """By `seq` and seat, the cards that may be named: the top one, and that seat's own hand.

    It is worked out from the record's events, so it owes nothing to the views under test.
    """
    known, hands, top = {}, [], None
    steps = [record["opening"], *(move["events"] for move in record["moves"])]
    for seq, events in enumerate(steps, start=record["first_seq"]):
        for event in events:
            match event["type"]:
                case "dealt" | "swapped" | "rotated":
                    hands = [list(hand) for hand in event["hands"]]
                case "drew":
                    hands[event["seat"]] += event["cards"]
                case "played":
                    hands[event["seat"]].remove(event["card"])
                case "resigned":
                    hands[event["seat"]] = []
            top = event.get("card", top)
        known[seq] = {None: {top}} | {seat: {top, *hand} for seat, hand in enumerate(hands)}
    return known


def leaks(message, seat, game):
    """What `message` gives away to `seat`. Only a state may name a card at all."""
    text = json.dumps(message)
    allowed = game.known[message["seq"]][seat] if message.get("type") == "state" else set()
    cards = set(CARD.findall(text)) - allowed
    return cards | {secret for secret in game.secrets if secret.lower() in text.lower()}


async def pry(server, players, watcher):
    """Everyone is refused in several ways, and rejoins. Gives the replies over HTTP."""
    seq = watcher.state["seq"]
    for client in (*players, watcher):
        for claimed_seq, action in [
            (seq, {"type": "play", "card": "wild"}),
            (seq + 1, {"type": "draw"}),
            (seq, {"type": "draw", "seat": 1}),
            (seq, {"type": "catch", "seat": 99}),
        ]:
            await client.ask("error", "act", seq=claimed_seq, action=action)
        await client.close()
        await client.connect(server)

    room = f"/api/rooms/{watcher.code}"
    replies = [await server.http.post(f"{room}/seats", json={"name": "Late"})]
    for path in ("", "/rounds/1", "/rounds/1/replay", "/rounds/1/replay?seat=0", "/rounds/2"):
        replies.append(await server.http.get(room + path))
    replies.append(await server.http.get(f"/r/{watcher.code}"))
    return [{"headers": dict(reply.headers), "body": reply.text} for reply in replies]


async def move(players, chance, giving_up):
    """Anyone who can act may, so calls, catches and jump-ins all come up."""
    mover = chance.choice([player for player in players if player.state["legal"]])
    if giving_up:
        await mover.send("resign")
    else:
        action = chance.choice(mover.state["legal"])
        await mover.send("act", seq=mover.state["seq"], action=action)


@pytest.fixture(
    scope="module", params=[(2, []), (4, SWITCHES)], ids=["two by the book", "four, every option"]
)
async def game(server, request):
    """A finished round, and every (seat, message) that was sent up to its end."""
    seats, switches = request.param
    players = await seat_players(server, "uno", seats, options=dict.fromkeys(switches, True))
    watcher = await Client(players[0].code).connect(server)
    await start_round(players)
    await watcher.reach(1)

    chance, replies = random.Random(seats), []
    while watcher.state["view"]["turn"] is not None:
        seq = watcher.state["seq"]
        if seq % PRYING_EVERY == 1:
            replies += await pry(server, players, watcher)
        await move(players, chance, giving_up=seq > MOST_MOVES)
        for client in (*players, watcher):
            await client.reach(seq + 1)

    sent = [(None, message) for message in (*watcher.frames, *replies)]
    sent += [(seat, frame) for seat, player in enumerate(players) for frame in player.frames]
    for client in (*players, watcher):
        await client.close()
    record = await server.record(watcher.code)
    in_base64 = base64.b64encode(bytes.fromhex(record["secret"])).decode()
    secrets = [record["secret"], in_base64, *(player.token for player in players)]
    return SimpleNamespace(sent=sent, record=record, known=cards_known(record), secrets=secrets)


def test_no_frame_or_reply_holds_a_hidden_card_or_a_secret(game):
    for seat, message in game.sent:
        assert not leaks(message, seat, game), (seat, message)

    refusals = {message["code"] for _, message in game.sent if message.get("type") == "error"}
    assert refusals == {"illegal_action", "stale", "bad_message", "not_a_player"}
    states = {(seat, message["seq"]) for seat, message in game.sent if "view" in message}
    assert states == {(seat, seq) for seq, seats in game.known.items() for seat in seats}


def test_the_search_finds_a_leak_wherever_it_is_planted(game):
    mine, theirs = (
        next(message for to, message in game.sent if to == seat and "view" in message)
        for seat in (0, 1)
    )
    assert not leaks(mine, 0, game)
    assert leaks(mine, None, game)
    assert leaks({**mine, "view": theirs["view"]}, 0, game)
    assert leaks({**mine, "events": game.record["opening"]}, 0, game)
    assert leaks({**mine, "seed": game.record["secret"].upper()}, 0, game)
    assert leaks({"type": "error", "message": f"Seat 1 has {theirs['view']['hand'][0]}."}, 0, game)
    assert leaks({"body": json.dumps(game.record)}, None, game)


async def test_a_refusal_does_not_say_where_a_card_is(server):
    players = await connect_to_scene(server, Scene("red-1", "red-2", pile="red-3"))
    refusals = [
        await players[0].ask("error", "act", seq=1, action={"type": "play", "card": card})
        for card in ("red-2", "red-3", "red-4")
    ]
    assert refusals[0] == refusals[1] == refusals[2]
    for player in players:
        await player.close()
