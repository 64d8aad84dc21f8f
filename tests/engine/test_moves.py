"""What every game gets from the contract: draws, moves at once, the longest round, versions."""

import json

import pytest

from tests.engine.playing import LoadedDice, seeded_dice
from tests.engine.test_snakes import snakes, standing
from tests.games.noughts import DRAWN_GAME, Mark, Noughts, NoughtsView
from tests.games.showdown import Pick, Showdown
from yourturn_engine.errors import Refusal
from yourturn_engine.fair import Dice, commitment_to
from yourturn_engine.game import Ended, Hidden, Roll, Won
from yourturn_engine.games import GAMES
from yourturn_engine.moves import MOST_MOVES, Resign, bot_action, make_move, view_of
from yourturn_engine.records.record import Record
from yourturn_engine.records.replay import Mismatch, replay, replay_steps, verify
from yourturn_engine.testing import ContractBroken, check_game

SECRET = "ab" * 32
ENDLESS = {"jumps": {square: 1 for square in range(2, 100) if square % 6}}


def opened(kind, seats=2, **options):
    game = kind(kind.read_options(options))
    return game, game.setup([0] * seats, 0, seeded_dice(0))[0]


def play(game, state, *moves):
    for seat, action in moves:
        state, events = make_move(game, state, seat, action, seeded_dice(0))
    return state, events


def recorded(name, next_move, version=1, counting=True, **options):
    """The record of a round of two, in which `next_move(state)` gives each seat and action."""
    game = GAMES[name].under(GAMES[name].read_options(options), version)
    entropy, moves = ["1" * 32] * 2, []
    dice = Dice(SECRET, entropy)
    state, _ = game.setup([0, 0], 0, dice)
    while state.turn is not None:
        number = len(moves) + 1
        seat, action = next_move(state, number)
        state, events = make_move(game, state, seat, action, dice, number if counting else 0)
        told = [event.model_dump(mode="json") for event in events]
        moves.append({"seat": seat, "action": action.model_dump(), "events": told})
    sealed = {"commitment": commitment_to(SECRET), "secret": SECRET, "entropy": entropy}
    played = {"game": name, "round": 1, "options": options, "winner": state.winner, "moves": moves}
    return Record.model_validate_json(json.dumps(sealed | played))


def rolling(state, number):
    return state.turn, Roll()


def resigning(state, number):
    return 1, Resign()


def test_a_copy_refuses_a_field_that_the_model_does_not_have():
    with pytest.raises(TypeError, match="SnakesState has no field named trun"):
        standing(0, 0).but(trun=1)


def test_a_drawn_round_ends_with_a_shared_place_and_no_winner():
    game, state = opened(Noughts)
    marks = [(turn % 2, Mark(square=square)) for turn, square in enumerate(DRAWN_GAME)]
    state, events = play(game, state, *marks)
    view = view_of(game, state, None)
    assert (view.winner, view.to_act, view.finished, view.places) == (None, (), (), ((0, 1),))
    assert (events[-1], game.winners(state)) == (Ended(reason="draw"), ())


def test_several_seats_are_to_act_and_each_moves_once():
    game, state = opened(Showdown, seats=3)
    state, _ = play(game, state, (1, Pick(number=2)))
    assert view_of(game, state, None).to_act == (0, 2)
    with pytest.raises(Refusal, match="not your turn"):
        play(game, state, (1, Pick(number=2)))
    with pytest.raises(Refusal, match="do not allow"):
        play(game, state, (2, Pick(number=9)))


def test_an_event_is_hidden_unless_its_game_says_otherwise():
    game, state = opened(Showdown, bouts=1)
    _, events = play(game, state, (0, Pick(number=2)), (1, Pick(number=3)))
    seen = [game.event_for(event, 0) for event in events]
    assert [event.type for event in seen] == ["hidden", "shown", "won"]
    assert game.read_event(seen[0].model_dump()) == Hidden()


def test_a_bots_chance_follows_its_seed_and_its_seat():
    game, state = opened(Showdown)
    first, again, other = (
        [bot_action(game, state, seat, str(seed)).number for seed in range(20)]
        for seat in (0, 0, 1)
    )
    assert first == again != other
    assert set(first) == {1, 2, 3}


def test_whoever_has_finished_cannot_resign():
    game = snakes(play_on=True)
    state, _ = make_move(game, standing(99, 1, 2), 0, Roll(), LoadedDice(1))
    with pytest.raises(Refusal, match="already left"):
        play(game, state, (0, Resign()))


class TestTheLongestRound:
    def test_it_ends_with_its_places_as_they_stand_and_no_winner(self):
        game, state = snakes(), standing(1, 50, 20)
        assert make_move(game, state, 0, Roll(), LoadedDice(1), MOST_MOVES - 1)[0].turn == 1
        state, events = make_move(game, state, 0, Roll(), LoadedDice(1), MOST_MOVES)
        assert (state.winner, events[-1]) == (None, Ended(reason="too_long"))
        assert view_of(game, state, None).places == ((1,), (2,), (0,))

    def test_whoever_finished_first_still_wins(self):
        game, state = snakes(play_on=True), standing(1, 100, 20).but(finished=(1,))
        _, events = make_move(game, state, 0, Roll(), LoadedDice(1), MOST_MOVES)
        assert events[-2:] == [Ended(reason="too_long"), Won(seat=1)]

    def test_a_board_that_takes_for_ever_ends_and_its_record_holds(self):
        record = recorded("snakes", rolling, **ENDLESS)
        assert (len(record.moves), record.winner) == (20_000, None)
        verify(record)

    def test_a_record_may_not_claim_the_limit_early(self):
        record = recorded("snakes", rolling)
        record.moves[3].events.append(Ended(reason="too_long").model_dump())
        with pytest.raises(Mismatch, match=r"Move 4 .*too_long.* no event"):
            verify(record)

    def test_a_format_1_round_that_ran_past_the_limit_still_verifies(self, monkeypatch):
        monkeypatch.setattr("yourturn_engine.moves.MOST_MOVES", 5)
        verify(recorded("snakes", rolling, counting=False))


class TestRecords:
    def test_a_record_verifies_under_its_own_version_and_no_other(self):
        for version, other in ((1, 2), (2, 1)):
            record = recorded("uno", resigning, version)
            verify(record.but(rules_version=version))
            with pytest.raises(Mismatch, match="in the scored event"):
                verify(record.but(rules_version=other))

    def test_a_version_from_a_newer_release_is_refused_by_name(self):
        with pytest.raises(Refusal, match="needs version 3"):
            verify(recorded("uno", resigning).but(rules_version=3))

    def test_changed_places_are_found(self):
        record = recorded("snakes", resigning)
        verify(record.but(places=[[0], [1]]))
        with pytest.raises(Mismatch, match=r"The places are \[\[0\], \[1\]\], not \[\[0, 1\]\]"):
            verify(record.but(places=[[0, 1]]))

    def test_a_round_that_was_ended_early_holds_only_without_a_result(self):
        record = recorded("snakes", rolling).but(ended_early=True)
        verify(record.but(moves=record.moves[:5], winner=None))
        for forged in (record.but(moves=record.moves[:5]), record.but(winner=None)):
            with pytest.raises(Mismatch, match="ended early"):
                verify(forged)

    def test_a_replay_reads_no_move_before_it_is_asked_for_that_step(self):
        record = recorded("snakes", rolling)
        moves = iter(record.moves)
        steps = replay_steps(record.but(moves=[]), 0, moves)
        assert [next(steps) for _ in range(3)] == replay(record, 0)[:3]
        assert next(moves) is record.moves[2]


class OwnNamesView(NoughtsView):
    places: dict[str, int]


class OwnNames(Noughts):
    view_model = OwnNamesView


def test_a_view_that_reuses_a_shared_fields_name_is_refused_with_the_field_named():
    with pytest.raises(ContractBroken, match="field named places"):
        check_game(OwnNames)
