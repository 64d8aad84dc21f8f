"""`yourturn_engine.testing` passes every sound game, and catches each kind of broken one."""

from itertools import count
from traceback import extract_tb
from typing import Literal

import pytest

from tests.games import TEST_GAMES
from tests.games.draughts import Draughts
from tests.games.noughts import Mark, Marked, Noughts
from tests.games.showdown import Pick, Picked, Showdown, Shown
from yourturn_engine.cards import Turned
from yourturn_engine.game import Action, Game, Options, Preset, ViewInParts
from yourturn_engine.games import GAMES
from yourturn_engine.games.bingo.rules import Bingo
from yourturn_engine.games.dominoes.rules import Dominoes
from yourturn_engine.games.four.rules import Drop, Four
from yourturn_engine.games.spades.rules import Spades
from yourturn_engine.games.uno.events import Dealt, Drew
from yourturn_engine.games.yacht.rules import Yacht
from yourturn_engine.stepping import LocalRound, rule_book
from yourturn_engine.testing import ContractBroken, check_game, set_up
from yourturn_engine.testing.watchdog import RuleHangs, stopping_hangs

Uno = GAMES["uno"]
EVERY_GAME = {**GAMES, **TEST_GAMES} | {
    one.id: one for one in (Four, Yacht, Dominoes, Spades, Bingo)
}


@pytest.mark.parametrize("name", EVERY_GAME)
def test_the_game_keeps_the_contract(name):
    check_game(EVERY_GAME[name], rounds=12)


@pytest.mark.parametrize("name", GAMES)
def test_set_ups_reach_every_seat_count_and_both_sides_of_every_switch(name):
    kind = GAMES[name]
    tables = [set_up(kind, seed) for seed in range(10 * kind.max_seats)]
    assert {table.seats for table in tables} == set(range(kind.min_seats, kind.max_seats + 1))
    for option, field in kind.options_model.model_fields.items():
        if field.annotation is bool:
            assert {getattr(table.game.options, option) for table in tables} == {False, True}


class ShowsPicks(Showdown):
    def view(self, state, seat):
        return super().view(state, seat).but(shown=state.picks)


class TellsPicks(Showdown):
    public_events = (Picked, Shown)


class BarsTakenNumbers(Showdown):
    def legal(self, state, seat):
        return [pick for pick in super().legal(state, seat) if pick.number not in state.picks[:1]]


class NamesNoSecrets(Showdown):
    disguised = Game.disguised


class TellsDraws(Uno):
    def event_for(self, event, seat):
        return event if isinstance(event, Drew) else super().event_for(event, seat)


class TellsTheDeal(Uno):
    def event_for(self, event, seat):
        return event if isinstance(event, Dealt) else super().event_for(event, seat)


class ClaimsToBeOpen(Showdown):
    has_secrets = False


class ForgetsASeat(Noughts):
    def places(self, state):
        return ((0,),)


class RanksTheWinnerLast(Noughts):
    def places(self, state):
        return super().places(state) if state.out else super().places(state)[::-1]


class WaitsForEveryone(Noughts):
    def to_act(self, state):
        return () if state.turn is None else (state.turn, 1 - state.turn)


class Stalls(Noughts):
    def bot(self, view, seat, legal):
        return None


class Cheats(Noughts):
    def bot(self, view, seat, legal):
        return Mark(square=0)


class HasAmbientChance(Showdown):
    calls = count()

    def apply(self, state, seat, action, dice):
        return super().apply(state, seat, Pick(number=next(self.calls) % 3 + 1), dice)


class StoresAList(Noughts):
    def resign(self, state, seat, dice):
        return state.without(seat).but(squares=list(state.squares)), []


class OmitsAnEvent(Showdown):
    event_models = (Shown,)


class OffersNonsense(Showdown):
    presets = (Preset(id="endless", options={"bouts": 100}),)


class ForgetsALateDraw(Noughts):
    """Only a round in which nobody ever gives up fills the board."""

    def setup(self, points, starter, dice):
        return self.state_model(seats=2, turn=starter, squares=(None,) * 40), []

    def legal(self, state, seat):
        has_room = seat == state.turn and None in state.squares
        return [Mark(square=state.squares.index(None)), Mark(square=-1)] if has_room else []

    def apply(self, state, seat, action, dice):
        if action.square == -1:
            return state.won_by(1 - seat), []
        squares = (*state.squares[: action.square], seat, *state.squares[action.square + 1 :])
        return state.but(squares=squares, turn=1 - seat), []

    def bot(self, view, seat, legal):
        return legal[0]


class IgnoresTheSeat(Noughts):
    def legal(self, state, seat):
        return super().legal(state, state.turn)


class ListsNothing(Noughts):
    def legal(self, state, seat):
        return super().legal(state, seat) or None


class OpensWithoutEvents(Noughts):
    def setup(self, points, starter, dice):
        return super().setup(points, starter, dice)[0]


class GivesABareEvent(Noughts):
    def apply(self, state, seat, action, dice):
        state, [event] = super().apply(state, seat, action, dice)
        return state, event


class ResignsWithoutEvents(Noughts):
    def resign(self, state, seat, dice):
        return state.without(seat)


class ListsInState(Noughts.state_model):
    marks: list[int] = []  # noqa: RUF012


class ChangesItsState(Noughts):
    state_model = ListsInState

    def setup(self, points, starter, dice):
        return ListsInState(seats=2, turn=starter), []

    def apply(self, state, seat, action, dice):
        state.marks.append(action.square)
        return super().apply(state, seat, action, dice)


class RunsInSlowRooms(Bingo):
    live_only = False


class StopsItsClock(Bingo):
    def clock_delay(self, state):
        return None if state.called else 1000


class TicksByItsOwnChance(Bingo):
    calls = count()

    def tick(self, state, dice):
        return state.but(called=(next(self.calls),)), []


class TellsTheNextBall(Bingo):
    def tick(self, state, dice):
        state, events = super().tick(state, dice)
        return state, [*events, *(Turned(card=ball) for ball in state.balls[-1:])]


class Shout(Action):
    is_race = True
    type: Literal["shout"] = "shout"


class IsWonByShouting(Noughts):
    action_models = (Mark, Shout)

    def legal(self, state, seat):
        return [Mark(square=0) if seat == state.turn else Shout()]

    def apply(self, state, seat, action, dice):
        return (state.won_by(seat) if action.is_race else state.but(turn=1 - seat)), []

    def bot(self, view, seat, legal):
        return legal[0]


class RemembersOutsideItsState(Four):
    latest = None

    def apply(self, state, seat, action, dice):
        self.latest = (action.column, 0)
        return super().apply(state, seat, action, dice)

    def view(self, state, seat):
        return super().view(state, seat).but(last=self.latest)


class RanksAnAgreedDraw(Four):
    def places(self, state):
        return ((0,), (1,)) if state.draw_agreed else super().places(state)


class CheatsWhenHard(Four):
    def bot_turn(self, turn):
        return Drop(column=7) if turn.level == "hard" else turn.legal[0]


class CarriesForOneSide(Spades):
    def carry_after(self, state):
        return state.bags[:2]


class HasTooSmallAGrid(Draughts):
    def view(self, state, seat):
        view = super().view(state, seat)
        return view.but(grid=view.grid.but(squares=view.grid.squares[1:]))


@pytest.mark.filterwarnings("ignore:Pydantic serializer warnings")
@pytest.mark.parametrize(
    ("broken", "fault"),
    [
        (ShowsPicks, "The view shows .* a secret"),
        (TellsPicks, "Pick.* tells .* a secret"),
        (BarsTakenNumbers, "The legal actions show seat . a secret"),
        (NamesNoSecrets, "`disguised` never changes one"),
        (TellsDraws, "tells .* a secret"),
        (TellsTheDeal, "The opening tells a watcher a secret"),
        (ClaimsToBeOpen, "no secrets, yet"),
        (ForgetsASeat, "do not hold each seat once"),
        (RanksTheWinnerLast, "do not stand alone in first"),
        (WaitsForEveryone, "is to act, but cannot"),
        (Stalls, "stalls, after move 0 of noughts with 2 seats, options {} and seed 0"),
        (Cheats, "The bot picks"),
        (HasAmbientChance, "not from the dice"),
        (StoresAList, "changes on being stored"),
        (OmitsAnEvent, "picked is not declared"),
        (OffersNonsense, "The preset endless is refused"),
        (ForgetsALateDraw, "cannot .for a draw, set `turn` to None., after move 40"),
        (IgnoresTheSeat, "`legal` offers seat 1 every move of seat 0's turn"),
        (ListsNothing, "`legal` must return a list"),
        (OpensWithoutEvents, "`setup` must return a pair"),
        (GivesABareEvent, "`apply` must return a pair"),
        (ResignsWithoutEvents, "`resign` must return a pair"),
        (ChangesItsState, "changed the state that it was given"),
        (RunsInSlowRooms, "Only the clock moves, so set `live_only`"),
        (StopsItsClock, "no clock runs, yet the round is not over"),
        (TicksByItsOwnChance, "`tick` has chance in it"),
        (TellsTheNextBall, "The clock's move tells .* a secret"),
        (IsWonByShouting, "won only by races.* set `live_only`"),
        (RemembersOutsideItsState, "leaves a trace outside the state when taken back"),
        (RanksAnAgreedDraw, "agree on a draw do not share a place"),
        (CheatsWhenHard, "The hard bot picks"),
        (CarriesForOneSide, "not a carry for each seat"),
        (HasTooSmallAGrid, "The grid marks '.6', which is none of its squares"),
    ],
)
def test_a_broken_game_is_caught(broken, fault):
    with pytest.raises(ContractBroken, match=fault):
        check_game(broken)


class Untagged(Action):
    square: int


class Twin(Action):
    type: Literal["mark"] = "mark"


class Demanding(Options):
    size: int


@pytest.mark.parametrize(
    ("declared", "fault"),
    [
        ({"id": "Four In a Row"}, "An id has up to 40"),
        ({"max_seats": "2"}, "max_seats must be of type int"),
        ({"max_seats": 60}, "at most 40"),
        ({"bot_levels": ("hard",)}, "bot_levels must hold normal"),
        ({"has_secrets": True, "allows_take_back": True}, "cannot allow take-backs"),
        ({"clock_delay": lambda game, state: 1000}, "lacks tick"),
        ({"view_model": dict}, "view_model must be a class that extends View"),
        ({"action_models": Mark}, "A tuple of one needs its comma"),
        ({"event_models": (Marked, Mark)}, "event_models must be a tuple of .* Event"),
        ({"action_models": (Untagged,)}, "Untagged needs a field like `type: Literal"),
        ({"action_models": (Mark, Twin)}, "Mark and Twin have the same type, mark"),
        ({"action_models": (Twin,)}, "Mark.* is not in `action_models`"),
        ({"options_model": Demanding}, "option size needs a default"),
    ],
)
def test_a_mistake_in_what_a_game_declares_is_named(declared, fault):
    with pytest.raises(ContractBroken, match=fault):
        check_game(type("Changed", (Noughts,), declared))


def test_a_rule_that_hangs_is_stopped_and_its_line_is_shown():
    class Hangs(Noughts):
        def resign(self, state, seat, dice):
            while state:
                pass

    with pytest.raises(ContractBroken, match=r"hangs.* after move 0 of noughts") as raised:
        check_game(Hangs, patience=0.3)
    assert extract_tb(raised.value.__cause__.__traceback__)[-1].name == "resign"


def test_a_class_method_that_hangs_is_stopped():
    class Hangs(Noughts):
        @classmethod
        def migrate_state(cls, state, version):
            while version:
                pass

    with stopping_hangs(0.3), pytest.raises(RuleHangs):
        Hangs.migrate_state({}, 1)


def test_a_bot_may_search_until_its_time_is_up():
    class Anytime(Noughts):
        def bot_turn(self, turn):
            looks = 0
            while turn.time_left():
                looks += 1
            return turn.legal[looks % len(turn.legal)]

    check_game(Anytime, rounds=2)
    assert LocalRound(rule_book(Anytime)).suggest(0) == Mark(square=2000 % 9)


def test_a_view_may_be_given_in_parts():
    class InParts(ViewInParts, Noughts):
        def public_view(self, state):
            return self.round_fields(state) | {"squares": state.squares}

    table = LocalRound(rule_book(InParts))
    table.play(0, Mark(square=1))
    assert table.view(1).squares[:2] == (None, 0)
    check_game(InParts, rounds=2)


def test_each_round_is_listed_as_it_begins(capsys):
    check_game(Noughts, rounds=2)
    assert capsys.readouterr().err.splitlines()[1].startswith("Round 2 of 2: noughts with 2 seats")


def test_a_round_that_never_ends_is_named_and_seldom_checked(capsys):
    asked = count()

    class Endless(Noughts):
        def apply(self, state, seat, action, dice):
            return state.but(turn=1 - seat), []

        def resign(self, state, seat, dice):
            return state, []

        def bot(self, view, seat, legal):
            next(asked)
            return legal[0]

    check_game(Endless, rounds=1)
    assert "cut off after 20,000 moves" in capsys.readouterr().err
    assert next(asked) < 500


def test_an_exception_in_the_rules_keeps_its_traceback_and_gains_the_seed():
    class RunsOffTheBoard(Noughts):
        def view(self, state, seat):
            return state.squares[9]

    with pytest.raises(IndexError) as raised:
        check_game(RunsOffTheBoard, seed=5)
    assert raised.traceback[-1].name == "view"
    [note] = raised.value.__notes__
    assert note == "Raised after move 0 of noughts with 2 seats, options {} and seed 5"
