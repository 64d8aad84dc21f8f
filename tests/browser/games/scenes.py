"""Sets a dice game up on a real server, with a chosen position and chosen rolls to come."""

import json

from tests.support.players import Client, start_game
from tests.support.storing import store_room, stored_log, stored_state
from yourturn.identifiers import new_code


def position_of(rolls, round_):
    """A place in the round's own stream where these rolls come next."""
    dice, seen = round_.setup.seed.dice(), []
    while len(seen) < len(rolls) or seen[len(seen) - len(rolls) :] != list(rolls):
        seen.append(dice.roll())
    return dice.position - len(rolls)


async def set_scene(server, game, seats=2, options=None, rolls=(), moves_made=0, **state):
    """Gives a connected client for each seat."""
    players = await start_game(server, game, seats, options=options or {})
    return await change_scene(server, players, lambda _: state, rolls, moves_made)


async def change_scene(server, players, changes_to, rolls=(), moves_made=0):
    """The server may still hold the room that was started, so the changed copy gets a new code."""
    code = new_code()
    stored = stored_state(server, players[0].code)
    round_ = stored.rounds[1]
    position = round_.position.but(
        state=round_.state.model_validate({**dict(round_.state), **changes_to(round_.state)}),
        dice_position=position_of(rolls, round_),
    )
    changed = round_.but(position=position, seq=round_.seq + moves_made)
    store_room(
        server, stored.room.but(code=code), changed, log=stored_log(server, players[0].code, 1)
    )
    for player in players:
        await player.close()
    return [await Client(code, player.token).connect(server) for player in players]


def actions_sent(page):
    """A list that grows by each action that the page sends. Call it before the page loads."""
    actions = []

    def note(text):
        frame = json.loads(text)
        if frame["type"] == "act":
            actions.append(frame["action"])

    page.on("websocket", lambda socket: socket.on("framesent", note))
    return actions
