"""Saves rooms of every game as this release stores them, with what their players saw.

Run it once for each new format: python -m tests.server.hosting.make_fixtures
"""

import asyncio
import contextlib
import json
import secrets
import shutil
import sqlite3
import tempfile
from base64 import b64encode
from functools import partial
from pathlib import Path

from yourturn.stores.redis_scripts import VALUES_KEY
from yourturn_engine.records.snapshot import FORMAT

from tests.support.players import NAMES, Client, play_move, seat_players, start_round
from tests.support.push import PushService
from tests.support.redis import RedisServer
from tests.support.server import Server
from yourturn.push.sender import KEY_NAME
from yourturn_engine.errors import Refusal
from yourturn_engine.games import GAMES
from yourturn_engine.options import SEATS, parse_options

FIXTURES = Path(__file__).parent / "fixtures"
MOVES = 12
# These follow from who is connected and when, and are not stored.
PASSING = ("url", "reach", "host", "online", "watchers", "left_ms", "may", "may_approve")


def lasting(value):
    if isinstance(value, dict):
        return {name: lasting(part) for name, part in value.items() if name not in PASSING}
    return [lasting(part) for part in value] if isinstance(value, list) else value


async def seen_with(server, code, token):
    """All that a token is told on joining, and the record of each finished round."""
    client = await Client(code, token).connect(server)
    await client.ask("pong", "ping")
    await client.close()
    finished = client.room["round"] - (client.room["status"] == "playing")
    numbers = range(1, finished + 1) if token is None else ()
    records = [await server.record(code, number) for number in numbers]
    told = {"room": client.room, "state": client.state, "chat": client.all("chat")}
    return lasting({**told, "records": records})


def switches_flipped(game):
    """As many as can go together with two seats."""
    flipped = {}
    for name, shape in game.options_model.model_json_schema()["properties"].items():
        if shape.get("type") == "boolean" and 2 in shape.get(SEATS, [2]):
            with contextlib.suppress(Refusal):
                parse_options(game.options_model, more := {**flipped, name: not shape["default"]})
                flipped = more
    return flipped


async def play_a_little(players):
    await start_round(players)
    for _ in range(MOVES):
        if players[0].room["status"] == "playing":
            await play_move(players)


async def finish(players):
    await players[-1].send("resign")
    for player in players:
        await player.until(lambda player=player: player.room["status"] == "finished")


async def in_the_lobby(server, game):
    made = await server.make_room(game.id, name="अनु", seats=game.max_seats)
    host = await Client(made["code"], made["token"]).connect(server)
    await host.ready()
    await host.send("add_bot")
    await host.ask("pong", "ping")
    claim = await server.http.post(f"/api/rooms/{host.code}/claims", json={"seat": 0})
    return [host, await Client(host.code, claim.json()["token"]).connect(server)]


async def after_a_round(server, game):
    players = await seat_players(server, game.id)
    await play_a_little(players)
    await finish(players)
    return players


async def in_a_second_round(server, game):
    players = await seat_players(server, game.id, options=switches_flipped(game), turn_seconds=3600)
    await play_a_little(players)
    await finish(players)
    await players[1].ask("chat", "chat", text="مرة أخرى؟")
    await play_a_little(players)
    return players


async def with_a_member_who_sits_out(server, game):
    owner, guest = players = await after_a_round(server, game)
    joined = await server.http.post(f"/api/rooms/{owner.code}/members", json={"name": "Cy"})
    latecomer = await Client(owner.code, joined.json()["token"]).connect(server)
    await latecomer.ask("chat", "chat", text="¿Puedo mirar?")
    await guest.ask("ok", "set_look", colour="purple", ref="look")
    await owner.ask("ok", "set_role", member=guest.room["me"], role="cohost", ref="role")
    await owner.ask("ok", "set_chat", mode="reactions", ref="chat")
    return [*players, latecomer]


async def do(client, kind, **fields):
    await client.ask("ok", kind, ref=secrets.token_hex(4), **fields)


async def come_in(server, code, name, route="members"):
    made = await server.http.post(f"/api/rooms/{code}/{route}", json={"name": name})
    return await Client(code, made.json()["token"]).connect(server)


async def after_an_evening(server, push):
    """Open seating, teams, a match, a queue, those who have gone, a shut door and a display."""
    options = {"teams": True, "match_points": 500}
    made = await server.make_room("uno", options=options, open_seating=True, face=7)
    owner = await Client(made["code"], made["token"]).connect(server)
    guests = [await come_in(server, owner.code, name) for name in NAMES[1:8]]
    await push.subscribe(server, owner.code, owner.token, "hi")
    await do(owner, "configure", seats=4)
    for client in (owner, *guests[:3]):
        await do(client, "ready", entropy=secrets.token_hex(16))
    await do(owner, "start")
    await do(guests[0], "resign")
    await do(guests[0], "leave", erase=True)
    await do(owner, "remove", member=guests[1].room["me"])
    await do(owner, "set_timer", turn_seconds=86_400)
    await do(owner, "set_display_chat", on=True)
    display = await come_in(server, owner.code, "", route="displays")
    await owner.until(lambda: owner.room["displays"])
    await do(owner, "answer_display", id=owner.room["displays"][0]["id"], approve=True)
    return [owner, *guests[2:], display, await come_in(server, owner.code, "Knocker")]


async def fill(server, push):
    scenes = (in_the_lobby, after_a_round, in_a_second_round, with_a_member_who_sits_out)
    rooms = [partial(arrange, server, game) for game in GAMES.values() for arrange in scenes]
    seen = []
    for arrange in (*rooms, partial(after_an_evening, server, push)):
        clients = await arrange()
        for client in clients:
            await client.close()
        code = clients[0].code
        for token in (None, *(client.token for client in clients)):
            saw = await seen_with(server, code, token)
            seen.append({"code": code, "token": token, "saw": saw})
    return seen


def write_lines(path, items):
    lines = (json.dumps(item, ensure_ascii=False) + "\n" for item in items)
    path.write_text("".join(lines), encoding="utf-8")


async def save_sqlite(scratch, folder, push):
    server = await Server(scratch, *push.flags).start()
    try:
        write_lines(folder / "sqlite-seen.jsonl", await fill(server, push))
        with contextlib.closing(sqlite3.connect(server.database)) as database:
            database.execute("VACUUM INTO ?", [str(folder / "sqlite.db")])
        with contextlib.closing(sqlite3.connect(folder / "sqlite.db")) as copy:
            # No private key belongs in a repository, and a server makes a new one.
            copy.executescript(f"DELETE FROM server_values WHERE name = '{KEY_NAME}'; VACUUM")
    finally:
        await server.close()


def as_text(fields):
    packed = {name for name in fields if name.startswith(b"packed:")}
    return {
        "fields": {name.decode(): fields[name].decode() for name in fields if name not in packed},
        "base64": {name.decode(): b64encode(fields[name]).decode() for name in sorted(packed)},
    }


async def save_redis(scratch, folder, push):
    redis = await RedisServer(scratch).start()
    server = await Server(scratch, *push.flags, store=redis.url).start()
    try:
        write_lines(folder / "redis-seen.jsonl", await fill(server, push))
        hashes = []
        for key in sorted([VALUES_KEY.encode(), *await redis.client.keys("yourturn:room:*")]):
            fields = await redis.client.hgetall(key)
            fields.pop(b"presence", None)
            fields.pop(KEY_NAME.encode(), None)
            hashes.append({"key": key.decode(), **as_text(fields)})
        write_lines(folder / "redis.jsonl", hashes)
    finally:
        await server.close()
        await redis.close()


async def main():
    folder = FIXTURES / f"format-{FORMAT}"
    # An old format's rooms stand for what hosts have on their disks, so they are never remade.
    if folder.exists():
        raise SystemExit(f"{folder} exists. Delete it first, if that format is not released yet")
    with tempfile.TemporaryDirectory() as scratch:
        made = Path(scratch, "made")
        made.mkdir()
        push = await PushService().start()
        await save_sqlite(Path(scratch), made, push)
        await save_redis(Path(scratch), made, push)
        push.close()
        shutil.copytree(made, folder)


if __name__ == "__main__":
    asyncio.run(main())
