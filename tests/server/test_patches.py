"""A client that takes patches can make of them just what any other is sent."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.players import Client, play_move, seat_players, start_round
from yourturn.hub.patches import patch_between
from yourturn.sdk.patches import Patches, patched

KEYS = st.sampled_from(["a", "b", "+a", "++a", "0"])
VALUES = st.recursive(
    st.sampled_from([None, 2, "x"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=2),
    max_leaves=6,
)


@given(VALUES, VALUES)
def test_a_patch_turns_any_value_into_any_other(before, after):
    old, new = ({"one": one, "more": [{"+a": one}, {"a": one}]} for one in (before, after))
    kept = json.dumps(old)
    assert patched(old, json.loads(json.dumps(patch_between(old, new, {})))) == new
    assert json.dumps(old) == kept


@pytest.mark.parametrize("game", ["snakes", "uno"])
async def test_two_tabs_of_one_player_see_the_same_and_patches_halve_the_bytes(server, game):
    players = await seat_players(server, game, seats=3)
    code, token = players[0].code, players[0].token
    whole, brief = [await Client(code, token).connect(server, patches=one) for one in (False, True)]
    for _ in range(2):
        await start_round(players)
        for _ in range(10):
            await play_move(players)
        for player in players[1:]:
            await player.ask("ok", "resign", ref=f"resign {player.state['seq']}")
        await players[0].ask("pong", "ping")
    for tab in (whole, brief):
        await tab.ask("pong", "ping")

    assert list(map(Patches().whole, brief.frames)) == whole.frames
    assert len(brief.all("room")) == len(brief.all("state")) == 1
    assert len(json.dumps(brief.frames)) < len(json.dumps(whole.frames)) / 2
