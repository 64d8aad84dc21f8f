"""Saves the rooms of `scenes.py` as this release stores them, with what their people saw.

Run it once for each new format: python -m tests.release.make_fixtures
"""

import asyncio
import contextlib
import json
import shutil
import sqlite3
import tempfile
from pathlib import Path

from tests.release.saved import FIXTURES, seen_with
from tests.release.scenes import SCENES
from tests.support.push import PushService
from tests.support.redis import RedisServer
from tests.support.server import Server
from yourturn.push.sender import KEY_NAME
from yourturn.stores.redis.layout import VALUES_KEY
from yourturn_engine.storage import FORMAT


async def fill(scratch, push, store=None):
    """Gives the visits, once the server has stopped."""
    server = Server(scratch, "--no-rate-limits", *push.flags, store=store)
    server.push, visits = push, []
    try:
        await server.start()
        for scene, arrange in SCENES.items():
            party = await arrange(server)
            for client in party:
                await client.close()
            tokens = {None: None} | {name: client.token for name, client in party.clients.items()}
            for name, token in tokens.items():
                visit = {"scene": scene, "name": name, "code": party.code, "token": token}
                visits.append({**visit, "saw": await seen_with(server, party.code, token)})
    finally:
        await server.close()
    return visits


def write_lines(path, items):
    lines = (json.dumps(item, ensure_ascii=False) + "\n" for item in items)
    path.write_text("".join(lines), encoding="utf-8")


async def save_sqlite(scratch, folder, push):
    write_lines(folder / "sqlite-seen.jsonl", await fill(scratch, push))
    with contextlib.closing(sqlite3.connect(scratch / "rooms.sqlite3")) as database:
        with database:
            # No private key belongs in a repository, and a server makes a new one.
            database.execute("DELETE FROM server_values WHERE name = ?", [KEY_NAME])
        database.execute("VACUUM INTO ?", [str(folder / "sqlite.db")])


async def save_redis(scratch, folder, push):
    redis = await RedisServer(scratch).start()
    try:
        write_lines(folder / "redis-seen.jsonl", await fill(scratch, push, redis.url))
        await redis.client.hdel(VALUES_KEY, KEY_NAME)
        saved = []
        for key in sorted(key.decode() for key in await redis.client.keys()):
            match await redis.client.type(key):
                case b"hash":
                    await redis.client.hdel(key, "presence")
                    fields = sorted((await redis.client.hgetall(key)).items())
                    saved.append(
                        {"key": key, "fields": {n.decode(): v.decode() for n, v in fields}}
                    )
                case b"zset":
                    scores = await redis.client.zrange(key, 0, -1, withscores=True)
                    saved.append({"key": key, "scores": {n.decode(): at for n, at in scores}})
        write_lines(folder / "redis.jsonl", saved)
    finally:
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
