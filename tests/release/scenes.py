"""The rooms that `make_fixtures.py` saves, and the ways in which tests play on in them.

Each scene gives a `Party` in a room that stands still until somebody acts.
"""

import contextlib
from functools import cache, partial

from tests.support.parties import Party, eagerly
from tests.support.players import NAMES
from yourturn_engine.errors import Refusal
from yourturn_engine.fair import link_before
from yourturn_engine.games import GAMES
from yourturn_engine.options import SEATS, parse_options

HOUR, DAY = 3600, 86_400
MOVES = 12
LINKS = 2000


@cache
def chain_of(token):
    """Each value's successor, head last. It follows from the token, so it need not be saved."""
    following, link = {}, link_before(token)
    for _ in range(LINKS):
        following[link_before(link)] = link
        link = link_before(link)
    return following


def at_table(party, table):
    return [
        one for one in party.online if one.room["table"] == table and one.room["you"] is not None
    ]


def tables_in(party, status):
    return [table["id"] for table in party.room["tables"] if table["status"] == status]


async def get_ready(party, players):
    for player in players:
        await player.do("ready", entropy=next(reversed(chain_of(player.token))), chained=True)
    await party.settle()


async def start(party, table=1):
    players = at_table(party, table)
    await get_ready(party, players)
    if table not in tables_in(party, "playing"):
        await next(one for one in players if "start" in one.room["may"]).do("start")
        await party.settle()


async def play(party, moves, table=1):
    """That many steps at most: the people's, with their links, or a bot's or the clock's."""
    players = at_table(party, table)
    while moves and table in tables_in(party, "playing"):
        seq, moves = players[0].state["seq"], moves - 1
        if mover := next((one for one in players if one.must_act), None):
            link = chain_of(mover.token).get(mover.state["chain"])
            action = eagerly(mover.state["legal"])
            await mover.do("act", seq=mover.state["seq"], action=action, link=link)
        await players[0].reach(seq + 1)
        await party.settle()


async def resign(party, table=1):
    for player in reversed(at_table(party, table)):
        if "resign" in player.room["may"] and player.room["table"] == table:
            await player.do("resign")
            await party.settle()


async def play_stage(party):
    """Of a tournament. Returns once the next is seated, or there is a winner."""
    stage = party.room["tournament"]["stage"]
    for table in tables_in(party, "waiting"):
        await get_ready(party, at_table(party, table))
    for table in tables_in(party, "playing"):
        await resign(party, table)
    await party.online[0].until(
        lambda: party.room["tournament"]["winner"] or party.room["tournament"]["stage"] > stage
    )
    await party.settle()


def switches_flipped(game, seats):
    """As many as can go together with that many seats."""
    flipped = {}
    for name, shape in game.options_model.model_json_schema()["properties"].items():
        if shape.get("type") == "boolean" and seats in shape.get(SEATS, [seats]):
            with contextlib.suppress(Refusal):
                parse_options(game.options_model, more := {**flipped, name: not shape["default"]})
                flipped = more
    return flipped


async def second_round(game, server):
    """Slow, or else paused, since a game that cannot be slow may have a clock of its own."""
    seats = max(2, game.min_seats)
    terms = {
        "options": switches_flipped(game, seats),
        "turn_seconds": None if game.live_only else HOUR,
    }
    party = await Party.gather(server, game.id, *NAMES[:seats], **terms)
    moves = 1 if game.live_only else MOVES
    await start(party)
    await play(party, moves)
    await resign(party)
    await party["Ben"].do("chat", text="مرة أخرى؟")
    await start(party)
    await play(party, moves // 2)
    if game.live_only:
        await party["Ben"].do("pause")
    assert (party.room["round"], party.room["status"]) == (2, "playing")
    return party


async def lobby(server):
    party = await Party.gather(server, "ludo", "अनु", open_seating=False, seats=4)
    await get_ready(party, party.online)
    await party["अनु"].do("add_bot", level="hard")
    await party.claim("Claimant", "अनु")
    return party


async def tables(server):
    """The first is between rounds, the second is paused, and the third waits with a bot."""
    party = await Party.gather(server, "snakes", *NAMES[:5], turn_seconds=600)
    await party["Cleo"].do("open_table", game="uno")
    second = party["Cleo"].room["table"]
    await party["Dev"].do("sit", table=second)
    await party["Eva"].do("open_table", game="ludo")
    await party["Eva"].do("add_bot", level="easy")
    await party.settle()
    for table in (1, second):
        await start(party, table)
        await play(party, MOVES, table)
    await resign(party)
    await party["Dev"].do("pause")
    return party


async def offer(server):
    game = next(game for game in GAMES.values() if game.allows_draw and game.allows_take_back)
    party = await Party.gather(server, game.id, "Ana", "Ben")
    await start(party)
    await play(party, 3)
    await party["Ana"].do("offer", kind="take_back")
    return party


async def match(server):
    """One that is over, and another in its second round."""
    party = await Party.gather(server, "uno", "Ana", "Ben", options={"match_points": 1})
    await start(party)
    await play(party, LINKS)
    await party["Ana"].do("configure", options={"match_points": 100_000})
    for moves in (LINKS, 3):
        await start(party)
        await play(party, moves)
    return party


async def tournament(server):
    """A knockout that is over, and a league with one heat decided and one in play."""
    party = await Party.gather(server, "snakes", *NAMES[:4], turn_seconds=DAY)
    await party["Ana"].do("start_tournament", format="knockout", game="snakes", size=4)
    await party.settle()
    while not party.room["tournament"]["winner"]:
        await play_stage(party)
    await party["Ana"].do("start_tournament", format="league", game="uno", size=2)
    await party.settle()
    await get_ready(party, party.online)
    first, second = tables_in(party, "playing")
    await resign(party, first)
    await play(party, 3, second)
    return party


async def evening(server):
    """Teams, roles, a queue, people who have gone, notifications, a shut door and a display."""
    options = {"teams": True, "match_points": 500}
    party = await Party.gather(server, "uno", *NAMES[:8], options=options, face=7)
    ana = party["Ana"]
    await server.push.subscribe(server, party.code, ana.token, "hi")
    await ana.do("configure", seats=4)
    await ana.do("set_details", title="Friday", note="Tea at 5", next_at="2099-01-02T19:00+05:30")
    await party.settle()
    await start(party)
    await resign(party)
    await party.leave("Ben", erase=True)
    await ana.do("remove", member=party.ids["Cleo"])
    await party.clients.pop("Cleo").closed()
    await party["Dev"].do("set_look", colour="purple")
    await party["Hana"].do("sit_out")
    await party["Hana"].do("chat", text="¿Puedo mirar?")
    await ana.do("set_role", member=party.ids["Dev"], role="cohost")
    await ana.do("set_timer", turn_seconds=DAY)
    await ana.do("set_chat", mode="reactions")
    await ana.do("set_display_chat", on=True)
    await ana.do("set_door", door="knock")
    display = await party.request("POST", "displays")
    await party.connect("Display", display.json()["token"])
    await ana.do("answer_display", id=ana.room["displays"][0]["id"], approve=True)
    await party.join("Knocker")
    return party


SCENES = {
    **{game.id: partial(second_round, game) for game in GAMES.values()},
    **{scene.__name__: scene for scene in (lobby, tables, offer, match, tournament, evening)},
}
