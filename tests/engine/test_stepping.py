import pytest

from yourturn_engine.errors import Refusal
from yourturn_engine.games import GAMES
from yourturn_engine.stepping import LocalRound, rule_book


def step(table):
    """In a game on its own clock, whoever can move does, and otherwise the clock."""
    able = table.to_act or [seat for seat in range(table.state.seats) if table.legal(seat)]
    if able:
        table.play(able[0], table.suggest(able[0]).model_dump())
    else:
        table.tick()


def play_out(table):
    while not table.over:
        step(table)
    return table.state, table.moves


@pytest.mark.parametrize("game", GAMES)
def test_a_round_follows_from_its_seed_and_a_copy_goes_its_own_way(game):
    table = LocalRound(rule_book(game), seed=5)
    step(table)
    before = table.state
    ending = play_out(table.copy())
    assert table.state == before
    assert play_out(table) == ending
    assert table.winners == table.places[0] == table.view(None).places[0]
    assert play_out(LocalRound(rule_book(game), seed=6)) != ending


@pytest.mark.parametrize(
    ("seat", "action", "reason"),
    [
        (1, {"type": "roll"}, "not_your_turn"),
        (0, {"type": "fly"}, "invalid"),
        (-1, {"type": "roll"}, "no_such_player"),
    ],
)
def test_a_refused_move_changes_nothing(seat, action, reason):
    table = LocalRound(rule_book("snakes"))
    with pytest.raises(Refusal) as raised:
        table.play(seat, action)
    assert raised.value.reason == reason
    assert play_out(table) == play_out(LocalRound(rule_book("snakes")))


def test_the_options_decide_how_many_can_sit():
    teams = rule_book("uno", {"teams": True})
    assert LocalRound(teams).state.seats == 4
    with pytest.raises(Refusal, match="4, 6, 8, 10"):
        LocalRound(teams, seats=3)
