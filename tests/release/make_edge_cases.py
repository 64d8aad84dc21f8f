"""Saves the rooms that are hardest to upgrade, as commit 422b4ed's own server leaves them.

    python -m tests.release.make_edge_cases PYTHON

PYTHON has that commit's dependencies. The saved rooms stand for what hosts have on their disks, so
run this only to add a scene.
"""

import asyncio
import contextlib
import json
import sqlite3
import sys
import tempfile
from base64 import b64encode
from pathlib import Path

from tests.release.release import FIRST, SECOND, environment_of, unpack
from tests.release.saved import EDGE_CASES
from tests.support.parties import Party
from tests.support.players import start_game, start_round
from tests.support.push import PushService
from tests.support.redis import RedisServer
from tests.support.server import Server

DAY = 86_400
MATCH = {"match_points": 100_000}
# As if the server were killed between confirming an erasure and carrying it out.
NEVER_TIDIES = (
    "import asyncio; from yourturn import cli; from yourturn.hub import archive; "
    "archive.tidy = lambda *_: asyncio.Event().wait(); cli.main()"
)
PRIVATE_KEY = "push_key"


async def lend_seat_of(party, name):
    await party.drop(name)
    claim = await party.claim("Stranger", name)
    await party["Ben"].do("answer_claim", id=claim, approve=True)
    await party["Stranger"].until(lambda: party["Stranger"].room["you"] is not None)


async def loan_in_the_lobby(server):
    party = await Party.gather(server, "uno", "Ana", "Ben", "Cleo")
    await lend_seat_of(party, "Cleo")
    return party


async def loan_mid_round(server):
    party = await Party.gather(server, "uno", "Ana", "Ben", "Cleo")
    await party.start()
    await lend_seat_of(party, "Cleo")
    await party.play(moves=6)
    return party


async def two_seats_between_rounds(server):
    party = await Party.gather(server, "snakes", "Ana", "Ben", "Cleo", turn_seconds=DAY)
    await party.start()
    await lend_seat_of(party, "Cleo")
    await party["Ana"].do("sit", member=party.ids["Cleo"])
    await party.play()
    await party["Cleo"].connect(server)
    await party.settle()
    assert party.seated().count("Cleo") == 2
    return party


async def two_seats_mid_round(server):
    party = await two_seats_between_rounds(server)
    # A `ready` reaches only the first of her seats, so she swaps them for the next.
    await party.ready("Cleo")
    await party["Cleo"].do("sit", seat=len(party.seated()) - 1)
    await party.start()
    await party.play(moves=1)
    assert party.seated().count("Cleo") == 2
    return party


async def match_mid_round(server, *more_people, **more_options):
    party = await Party.gather(
        server, "uno", "Ana", "Ben", "Cleo", *more_people, options=MATCH | more_options
    )
    for moves in (None, None, 5):
        await party.start()
        await party.play(moves)
    return party


async def match_of_teams(server):
    return await match_mid_round(server, "Dev", teams=True)


async def match_with_its_leader_benched(server, *more_people, **more_options):
    party = await match_mid_round(server, *more_people, **more_options)
    await party.play()
    leader = max(party.points, key=party.points.get)
    await party[leader].do("sit_out")
    return party


async def match_of_teams_with_a_leader_benched(server):
    return await match_with_its_leader_benched(server, "Dev", teams=True)


async def match_put_by(server, *more_people, **more_options):
    party = await match_mid_round(server, *more_people, **more_options)
    await party.play()
    await party["Ana"].do("configure", game="snakes")
    await party.start()
    await party.play(moves=3)
    return party


async def match_of_teams_put_by(server):
    return await match_put_by(server, "Dev", teams=True)


async def slow_round_with_notifications(server):
    party = await Party.gather(server, "snakes", "Ana", "Ben", turn_seconds=DAY)
    for client in party:
        await server.push.subscribe(server, party.code, client.token)
    await party.start()
    await party.play(moves=5)
    return party


async def erasure_pending(server, mid_round=False):
    party = await Party.gather(server, "snakes", "Ana", "Ben", "Zebedee")
    await party["Zebedee"].do("chat", text="Zebedee was here")
    await party.start()
    await party.play()
    if mid_round:
        await party.start()
        await party.play(moves=3)
    await party.leave("Zebedee", erase=True)
    return party


async def erasure_pending_mid_round(server):
    return await erasure_pending(server, mid_round=True)


async def rename_under_the_first_release(server):
    ana, ben = players = await start_game(server)
    for name in ("Zebedee", "Zacharias", None):
        await ben.ask("chat", "chat", text="hello")
        await ana.send("resign")
        for player in players:
            await player.until(lambda player=player: player.room["status"] == "finished")
        if name:
            await ben.ask("room", "rename", name=name)
            await start_round(players)
    return {"code": ana.code, "tokens": {"Ana": ana.token, "Zacharias": ben.token}}


SCENES = [
    *(loan_in_the_lobby, loan_mid_round, two_seats_between_rounds, two_seats_mid_round),
    *(match_mid_round, match_of_teams, match_put_by, match_of_teams_put_by),
    *(match_with_its_leader_benched, match_of_teams_with_a_leader_benched),
    slow_round_with_notifications,
]


async def note(party):
    """What its people last saw. Asking anew would end a loan, and a damaged room cannot answer."""
    await party.settle()
    states = [client.state for client in party.online if client.state]
    return {
        "code": party.code,
        "tokens": {name: client.token for name, client in party.clients.items()},
        "ids": party.ids,
        "status": party.room["status"],
        "round": party.room["round"],
        "wins": party.wins(),
        "points": party.points,
        "seq": states[0]["seq"] if states else None,
        "views": {name: party[name].state["view"] for name in party.names if party[name].state},
        "history": await party.get("history"),
    }


async def fill(scratch, trees, python, store):
    push, notes = await PushService().start(), {}

    @contextlib.asynccontextmanager
    async def running(commit, *words):
        flags = ("--no-rate-limits", "--bot-pace", "0", *(push.flags if commit == SECOND else ()))
        command, variables = [python, *words], environment_of(trees[commit])
        server = Server(scratch, *flags, store=store, command=command, env=variables)
        server.push = push
        try:
            yield await server.start()
        finally:
            await server.close()

    async with running(FIRST, "-m", "yourturn") as server:
        for name in ("renamed", "renamed_and_since_opened"):
            notes[name] = await rename_under_the_first_release(server)
    async with running(SECOND, "-m", "yourturn") as server:
        opened = await Party.rejoin(server, **notes["renamed_and_since_opened"])
        assert len((await opened.get("history"))["rounds"]) == 3
        for scene in SCENES:
            notes[scene.__name__] = await note(await scene(server))
    async with running(SECOND, "-c", NEVER_TIDIES) as server:
        for scene in (erasure_pending, erasure_pending_mid_round):
            party = await scene(server)
            assert "Zebedee" in json.dumps(await party.get("rounds/1"))
            notes[scene.__name__] = await note(party)
        damaged = await server.http.get(f"/api/rooms/{notes['two_seats_mid_round']['code']}")
        assert damaged.json()["reason"] == "room_damaged"
    push.close()
    return {"push_service": push.origin, "rooms": notes}


def write(name, value):
    (EDGE_CASES / name).write_text(json.dumps(value) + "\n", encoding="utf-8")


async def save_sqlite(scratch, trees, python):
    write("sqlite-notes.json", await fill(scratch, trees, python, None))
    (EDGE_CASES / "sqlite.db").unlink(missing_ok=True)
    with contextlib.closing(sqlite3.connect(scratch / "rooms.sqlite3")) as database:
        with database:
            # No private key belongs in a repository, and a server makes a new one.
            gone = database.execute("DELETE FROM server_values WHERE name = ?", [PRIVATE_KEY])
            assert gone.rowcount
        database.execute("VACUUM INTO ?", [str(EDGE_CASES / "sqlite.db")])


async def save_redis(scratch, trees, python):
    redis = await RedisServer(scratch).start()
    try:
        write("redis-notes.json", await fill(scratch, trees, python, redis.url))
        hashes, sorted_sets, strings = {}, {}, {}
        for key in sorted(key.decode() for key in await redis.client.keys()):
            match await redis.client.type(key):
                case b"hash":
                    fields = await redis.client.hgetall(key)
                    hashes[key] = {
                        name.decode(): b64encode(value).decode()
                        for name, value in fields.items()
                        if name.decode() not in ("presence", PRIVATE_KEY)
                    }
                case b"zset":
                    scores = await redis.client.zrange(key, 0, -1, withscores=True)
                    sorted_sets[key] = {member.decode(): score for member, score in scores}
                case b"string" if await redis.client.ttl(key) < 0:
                    strings[key] = (await redis.client.get(key)).decode()
        write("redis.json", {"hashes": hashes, "sorted_sets": sorted_sets, "strings": strings})
    finally:
        await redis.close()


async def main(python):
    EDGE_CASES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        trees = {commit: unpack(commit, scratch / commit) for commit in (FIRST, SECOND)}
        await save_sqlite(scratch, trees, python)
        await save_redis(scratch, trees, python)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
