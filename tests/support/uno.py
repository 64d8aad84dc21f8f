"""Puts a crafted UNO position on a real server, by way of its SQLite file."""

import time

from tests.engine.rooms import KEYS, Session
from tests.support.players import NAMES, Client
from tests.support.storing import store_room
from yourturn.identifiers import key_of, new_code, new_token


def store_scene(server, scene, names=NAMES, bots=()):
    """Gives the room's code and a token per seat. The round has no record: it had no deal."""
    tokens = [new_token() for _ in scene.state.hands]
    options = scene.game.options.model_dump(mode="json")
    session = Session("uno", len(tokens), people=1, options=options)
    session.now = round(time.time() * 1000)
    for seat in range(1, len(tokens)):
        if seat in bots:
            session.send(KEYS[0], "add_bot")
        else:
            session.take_seat(KEYS[seat])
    session.start().set_state(scene.state)
    room = session.room.but(code=new_code())
    for member in room.members.values():
        seat = KEYS.index(member.key)
        room = room.with_member(member.but(name=names[seat], key=key_of(tokens[seat])))
    setup = session.round.setup.but(rules_version=scene.game.version_in_force)
    room = room.with_table(room.first_table.but(setup=setup))
    store_room(server, room, session.round.but(events=scene.events))
    return room.code, tokens


async def connect_to_scene(server, scene):
    code, tokens = store_scene(server, scene)
    return [await Client(code, token).connect(server) for token in tokens]
