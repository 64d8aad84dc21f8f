"""A game whose version rises reads what its older versions stored."""

import json
from typing import Literal

import pytest
from yourturn_engine.rooms.plain_moves import RoundInPlay

from tests.engine.rooms import Club
from tests.games.noughts import Noughts, NoughtsState
from yourturn_engine.errors import Refusal
from yourturn_engine.game import Event, Options
from yourturn_engine.games import GAMES
from yourturn_engine.messages import Act
from yourturn_engine.records import parts, snapshot
from yourturn_engine.records.record import Record
from yourturn_engine.records.replay import rules_of
from yourturn_engine.rooms import play


class FirstOptions(Options):
    minutes: int = 1


class First(Noughts):
    options_model = FirstOptions


class SecondOptions(Options):
    seconds: int = 60


class SecondState(NoughtsState):
    migrations: int = 0


class Second(Noughts):
    """Migrating twice would show, in the state and in the options."""

    rules_version = 2
    options_model = SecondOptions
    state_model = SecondState

    @classmethod
    def migrate_state(cls, state, version):
        assert version == 1
        return {**state, "migrations": state.get("migrations", 0) + 1}

    @classmethod
    def migrate_options(cls, options, version):
        return {"seconds": 60 * options["minutes"]}


def in_parts(room):
    write = parts.write_for(None, room, ())
    return write.head, write.parts


def whole(room):
    return snapshot.dump(room), {}


def marked(room, square):
    action = room.rules.read_action({"type": "mark", "square": square})
    return play.move(room, room.table.state.turn, action, now=0)


@pytest.fixture
def install(monkeypatch):
    return lambda game: monkeypatch.setitem(GAMES, "noughts", game)


@pytest.fixture
def room(install):
    install(First)
    return marked(Club("noughts", options={"minutes": 3}).start().room, 4).room


@pytest.mark.parametrize("store", [in_parts, whole])
def test_a_round_is_migrated_once_and_keeps_its_rules(room, install, store):
    stored = store(room)
    install(Second)
    migrated = parts.read(*stored)
    assert migrated.options == SecondOptions(seconds=180)
    assert migrated.table.state.squares == room.table.state.squares
    assert migrated.table.state.migrations == 1
    assert migrated.rules.version_in_force == 1
    assert parts.read(*store(migrated)) == migrated


def test_a_move_stores_the_new_state_beside_the_old_options(room, install):
    head, stored = in_parts(room)
    install(Second)
    migrated = parts.read(head, stored)
    moved, _ = marked(migrated, 0)
    in_play, key = RoundInPlay.of(migrated), migrated.seats[migrated.table.state.turn].key
    request = Act(type="act", seq=migrated.seq, action={"type": "mark", "square": 0})
    move = in_play.judge(None, key, request, now=0)
    changed, _, _ = parts.write_for_move(in_play.referee.rules, move)
    assert parts.read(head, stored | changed) == moved
    assert parts.read(b"", changed, migrated) == moved


def test_a_record_has_its_options_migrated(install):
    install(Second)
    secrets = {"commitment": "0" * 64, "secret": "0" * 64, "entropy": ["0" * 32] * 2}
    fields = {"game": "noughts", "round": 1, "winner": None, "moves": [], **secrets}
    for options, version in (({"minutes": 2}, 1), ({"seconds": 120}, 2)):
        text = json.dumps({**fields, "options": options, "rules_version": version})
        assert rules_of(Record.model_validate_json(text)).options.seconds == 120


def test_an_event_that_the_game_no_longer_knows_is_dropped(room, install):
    class Placed(Event):
        type: Literal["placed"] = "placed"

    class Renamed(Second):
        event_models = (Placed,)

    stored = in_parts(room)
    install(Renamed)
    assert room.table.events
    assert parts.read(*stored).table.events == []


@pytest.mark.parametrize("store", [in_parts, whole])
@pytest.mark.parametrize("hook", ["migrate_state", "migrate_options"])
def test_a_migration_that_raises_is_named(room, install, store, hook):
    stored = store(room)
    install(type("Faulty", (Second,), {hook: classmethod(lambda *_: 1 / 0)}))
    with pytest.raises(Refusal, match="noughts cannot read what its version 1 stored"):
        parts.read(*stored)


def test_an_older_game_refuses_what_a_newer_one_stored(room, install):
    head, stored = in_parts(room)
    install(Second)
    _, newer = in_parts(parts.read(head, stored))
    install(First)
    with pytest.raises(Refusal, match="needs version 2"):
        parts.read(head, newer)
