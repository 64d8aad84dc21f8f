"""Puts a crafted UNO position on a real server, by way of its SQLite file."""

import contextlib
import sqlite3
import time

from tests.support.players import NAMES, Client
from yourturn.identifiers import key_of, new_code, new_secret, new_token
from yourturn_engine.fair import BOT_ENTROPY
from yourturn_engine.records import snapshot
from yourturn_engine.rooms.member import Member
from yourturn_engine.rooms.room import Room, Round


def store_scene(server, scene, names=NAMES, bots=()):
    """Gives the room's code and a token per seat. The round has no record: it had no deal."""
    tokens = [new_token() for _ in scene.state.hands]
    players = [
        Member(name=names[seat], key=None if seat in bots else key_of(token), arrival=seat)
        for seat, token in enumerate(tokens)
    ]
    table = Round(
        secret=new_secret(),
        entropy=[BOT_ENTROPY] * len(players),
        dice_position=0,
        state=scene.state,
        events=scene.events,
        seq=1,
        first_seq=1,
        fresh_seq=1,
        rules_version=scene.game.version_in_force,
        clock_start=round(time.time() * 1000),
    )
    room = Room(
        code=new_code(),
        game="uno",
        options=scene.game.options,
        seats=players,
        next_secret=new_secret(),
        round=1,
        table=table,
    )
    with contextlib.closing(sqlite3.connect(server.database, timeout=30)) as database, database:
        row = (room.code, int(time.time()), snapshot.dump(room))
        database.execute(
            "INSERT INTO rooms (code, version, played_at, snapshot) VALUES (?, 1, ?, ?)", row
        )
    return room.code, tokens


async def connect_to_scene(server, scene):
    code, tokens = store_scene(server, scene)
    return [await Client(code, token).connect(server) for token in tokens]
