"""A released format does not change, since an older node would take the change for damage.

To store anything else, raise `FORMAT`, migrate the older ones, and run `make_fixtures.py`.
"""

import json

from tests.release.saved import FIXTURES
from yourturn.stores import location_of
from yourturn_engine import storage
from yourturn_engine.model import encode
from yourturn_engine.storage.parts import changed_parts


def parsed(parts):
    return {name: json.loads(part) for name, part in parts.items()}


def without_the_games_own(stored_round):
    """A game has versions and migrations of its own."""
    fields = json.loads(stored_round)
    position = fields["position"] | {"state": None, "undo": None}
    return fields | {"game_version": None, "events": None, "position": position}


async def test_a_saved_room_would_be_stored_again_just_as_it_was():
    file = FIXTURES / f"format-{storage.FORMAT}" / "sqlite.db"
    async with location_of(str(file)).source() as source:
        codes = [code async for batch in source.codes() for code in batch]
        rooms = [room.stored for room in await source.read(codes, with_past=False)]
    assert rooms
    for _, parts, rounds in rooms:
        state = storage.read(parts, {number: one.state for number, one in rounds.items()})
        assert parsed(changed_parts(None, state.room)) == parsed(parts)
        for number, round_ in state.rounds.items():
            stored = without_the_games_own(rounds[number].state)
            assert without_the_games_own(encode(round_)) == stored
