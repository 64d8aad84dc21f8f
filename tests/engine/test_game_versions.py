"""A game whose version rises reads what its older versions stored."""

import json
from typing import Literal

import pytest

from tests.engine.rooms import Club
from tests.games.noughts import Noughts, NoughtsState
from yourturn_engine.errors import Refusal
from yourturn_engine.game import Event, Options
from yourturn_engine.games import GAMES
from yourturn_engine.records.record import Record
from yourturn_engine.records.replay import rules_of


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


def mark(club, square):
    club.act(club.state.turn, club.round.rules.read_action({"type": "mark", "square": square}))


def reopen(club):
    club.whole = club.read_back()


@pytest.fixture
def install(monkeypatch):
    return lambda game: monkeypatch.setitem(GAMES, "noughts", game)


@pytest.fixture
def club(install):
    install(First)
    club = Club("noughts", options={"minutes": 3}).start()
    mark(club, 4)
    return club


def test_a_round_is_migrated_once_and_keeps_its_rules(club, install):
    squares = club.state.squares
    install(Second)
    reopen(club)
    assert club.table.choice.options == SecondOptions(seconds=180)
    assert club.state.squares == squares
    assert club.round.rules.version_in_force == 1
    # The first of these stores the new state beside the old options, and the second both anew.
    mark(club, 0)
    club.send("key-0", "set_timer", turn_seconds=30)
    reopen(club)
    assert (club.state.migrations, club.round.rules.options.seconds) == (1, 180)


def test_a_record_has_its_options_migrated(install):
    install(Second)
    secrets = {"commitment": "0" * 64, "secret": "0" * 64, "entropy": ["0" * 32] * 2}
    fields = {"game": "noughts", "round": 1, "winner": None, "moves": [], **secrets}
    for options, version in (({"minutes": 2}, 1), ({"seconds": 120}, 2)):
        text = json.dumps({**fields, "options": options, "rules_version": version})
        assert rules_of(Record.model_validate_json(text)).options.seconds == 120


def test_an_event_that_the_game_no_longer_knows_is_dropped(club, install):
    class Placed(Event):
        type: Literal["placed"] = "placed"

    class Renamed(Second):
        event_models = (Placed,)

    assert club.round.events
    install(Renamed)
    reopen(club)
    assert club.round.events == []


@pytest.mark.parametrize("hook", ["migrate_state", "migrate_options"])
def test_a_migration_that_raises_is_named(club, install, hook):
    install(type("Faulty", (Second,), {hook: classmethod(lambda *_: 1 / 0)}))
    with pytest.raises(Refusal, match="noughts cannot read what its version 1 stored"):
        reopen(club)


def test_an_older_game_refuses_what_a_newer_one_stored(club, install):
    install(Second)
    reopen(club)
    mark(club, 0)
    install(First)
    with pytest.raises(Refusal, match="needs version 2"):
        reopen(club)
