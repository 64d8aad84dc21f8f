"""What any release stored opens whole, and what a newer one stored is left alone."""

import contextlib
import json
import shutil
import sqlite3
import time
from base64 import b64decode

import pytest

from tests.server.hosting.make_fixtures import FIXTURES, seen_with
from tests.support.players import Client, play_move
from yourturn.stores.base import StoreError
from yourturn_engine.records.record import Record
from yourturn_engine.records.replay import verify
from yourturn_engine.storage import FORMAT


def read_lines(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def change(path, *statement):
    with contextlib.closing(sqlite3.connect(path, timeout=30)) as database, database:
        database.execute(*statement)


def as_far_as(old, new):
    """`new` without the fields that later releases have added."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {name: as_far_as(old[name], new[name]) for name in new if name in old}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [as_far_as(*pair) for pair in zip(old, new, strict=True)]
    return new


async def restore_sqlite(folder, tmp_path, start_redis):
    path = shutil.copy(folder / "sqlite.db", tmp_path)
    # Or the rooms would have expired.
    change(path, "UPDATE rooms SET played_at = ?", [int(time.time())])
    return f"sqlite:///{path}"


async def restore_redis(folder, tmp_path, start_redis):
    redis = await start_redis()
    for room in read_lines(folder / "redis.jsonl"):
        binary = {name: b64decode(value) for name, value in room.get("base64", {}).items()}
        await redis.client.hset(room["key"], mapping=room["fields"] | binary)
    return redis.url


async def play_on(server, code, tokens):
    players = [await Client(code, token).connect(server) for token in tokens]
    await play_move(players)
    await players[0].ask("room", "resign")
    await players[0].until(lambda: players[0].room["status"] == "finished")
    verify(Record.model_validate(await server.record(code, players[0].room["round"])))


@pytest.mark.parametrize("number", range(1, FORMAT + 1))
@pytest.mark.parametrize("kind", ["sqlite", "redis"])
async def test_the_rooms_of_each_format_open_whole_and_play_on(
    number, kind, tmp_path, start_redis, start_server
):
    folder = FIXTURES / f"format-{number}"
    restore = {"sqlite": restore_sqlite, "redis": restore_redis}[kind]
    server = await start_server(store=await restore(folder, tmp_path, start_redis))
    in_play = {}
    for visit in read_lines(folder / f"{kind}-seen.jsonl"):
        code, token, saw = visit["code"], visit["token"], visit["saw"]
        assert as_far_as(saw, await seen_with(server, code, token)) == saw
        if token and saw["room"]["status"] == "playing":
            in_play.setdefault(code, []).append(token)
    assert len(in_play) >= 3
    for code, tokens in in_play.items():
        await play_on(server, code, tokens)


@pytest.mark.parametrize(
    ("mark", "words"),
    [(f"user_version = {FORMAT + 1}", "newer release"), ("application_id = 7", "another program")],
)
async def test_a_file_that_is_not_this_releases_is_refused_untouched(
    tmp_path, open_store, mark, words
):
    path = tmp_path / "rooms.db"
    shutil.copy(FIXTURES / f"format-{FORMAT}" / "sqlite.db", path)
    change(path, f"PRAGMA {mark}")
    before = path.read_bytes()
    with pytest.raises(StoreError, match=words):
        await open_store(f"sqlite:///{path}")
    assert path.read_bytes() == before


async def test_one_room_from_a_newer_node_is_refused_and_kept(server):
    made = await server.make_room()
    newer = b'{"format":%d,"room":{"game":"snakes"}}' % (FORMAT + 1)
    change(server.database, "UPDATE rooms SET snapshot = ? WHERE code = ?", [newer, made["code"]])
    answer = await server.http.post(f"/api/rooms/{made['code']}/seats", json={"name": "Ben"})
    assert (answer.status_code, answer.json()["reason"]) == (503, "room_too_new")
    with contextlib.closing(sqlite3.connect(server.database)) as database:
        kept = database.execute("SELECT snapshot FROM rooms WHERE code = ?", [made["code"]])
        assert kept.fetchone() == (newer,)
