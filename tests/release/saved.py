"""The rooms that each format stored, and what their people saw.

`fixtures/format-N` holds a store of each kind. Each line of its `KIND-seen.jsonl` is one token's
visit to one room.
"""

import contextlib
import json
import re
import shutil
import sqlite3
import time
from base64 import b64decode
from pathlib import Path

from tests.support.players import Client
from yourturn.stores.base import ROOM_LIFETIME_SECONDS

FIXTURES = Path(__file__).with_name("fixtures")
EDGE_CASES = FIXTURES / "format-2-edge-cases"
# These follow from who is connected and when, and are not stored.
PASSING = ("url", "reach", "host", "online", "watchers", "left_ms", "may", "may_approve")
# Format 2's server forgot the points of a player who had left, though its stored round has them.
MENDED = re.compile(r"\.room\.played\.seats\[2\]\.points was 0, and is (159|96)")


def read_lines(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def execute(path, *statement):
    with contextlib.closing(sqlite3.connect(path, timeout=30)) as database, database:
        database.execute(*statement)


async def restore_sqlite(folder, tmp_path, start_redis):
    path, now = shutil.copy(folder / "sqlite.db", tmp_path), int(time.time())
    # Or the rooms would have expired.
    if folder.name in ("format-1", "format-2"):
        execute(path, "UPDATE rooms SET played_at = ?", [now])
    else:
        execute(path, "UPDATE rooms SET expires_at = ?", [now + ROOM_LIFETIME_SECONDS])
    return f"sqlite:///{path}"


async def restore_redis(folder, tmp_path, start_redis):
    redis = await start_redis()
    for saved in read_lines(folder / "redis.jsonl"):
        if "scores" in saved:
            await redis.client.zadd(saved["key"], saved["scores"])
        else:
            binary = {name: b64decode(value) for name, value in saved.get("base64", {}).items()}
            await redis.client.hset(saved["key"], mapping=saved["fields"] | binary)
    return redis.url


RESTORE = {"sqlite": restore_sqlite, "redis": restore_redis}


def lasting(value):
    if isinstance(value, dict):
        return {name: lasting(part) for name, part in value.items() if name not in PASSING}
    return [lasting(part) for part in value] if isinstance(value, list) else value


async def seen_with(server, code, token):
    """All that a token is told on joining. A visitor without one also reads the room's past."""
    client = await Client(code, token).connect(server)
    await client.ask("pong", "ping")
    await client.close()
    room = client.room
    saw = {"room": room, "state": client.state, "chat": client.all("chat"), "records": []}
    if token is None and not room.get("outside"):
        # Before format 3 a room was its one table.
        tables = room.get("tables", [room])
        numbers = range(1, max(table["round"] for table in tables) + 1)
        running = {table["round"] for table in tables if table["status"] == "playing"}
        saw["records"] = [await server.record(code, n) for n in numbers if n not in running]
        if "tables" in room:
            for page in ("history", "leaderboard"):
                saw[page] = (await server.http.get(f"/api/rooms/{code}/{page}")).json()
    return lasting(saw)


def changes(old, new, path=""):
    """Where `new` differs from `old`. It may have more fields."""
    if isinstance(old, dict) and isinstance(new, dict):
        for name, value in old.items():
            yield from changes(value, new.get(name, "missing"), f"{path}.{name}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from changes(*pair, f"{path}[{index}]")
    elif old != new:
        yield f"{path} was {old!r}, and is {new!r}"


async def assert_seen_again(server, visit):
    now = await seen_with(server, visit["code"], visit["token"])
    changed = [one for one in changes(visit["saw"], now) if not MENDED.fullmatch(one)]
    assert not changed, "\n".join(changed)
