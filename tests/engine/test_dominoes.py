"""The rules of Dominoes, and its bots."""

import pytest

from yourturn_engine.errors import Refusal
from yourturn_engine.games.dominoes.models import TILES, Draw, Pass, Play
from yourturn_engine.games.dominoes.rules import Dominoes
from yourturn_engine.stepping import LocalRound, rule_book

RESIGN = {"type": "resign"}


def tiles(text):
    return tuple((int(low), int(high)) for low, high in text.split())


def play(tile, end="left"):
    return Play(tile=tiles(tile)[0], end=end)


def scene(*hands, line="25", boneyard="", points=None, **options):
    """It is seat 0's turn. The boneyard's top is last."""
    table = LocalRound(rule_book(Dominoes, options), len(hands))
    laid = {"hands": tuple(map(tiles, hands)), "line": tiles(line), "pile": tiles(boneyard)}
    table.state = table.state.but(turn=0, points=points or table.state.points, **laid)
    return table


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_each_gets_seven_of_the_28_tiles_and_sees_only_their_own(seats):
    table = LocalRound(rule_book(Dominoes), seats)
    hands, view = table.state.hands, table.view(1)
    assert sorted(sum(hands, table.state.pile)) == sorted(TILES)
    assert (view.counts, view.boneyard, view.ends) == ((7,) * seats, 28 - 7 * seats, None)
    shuffled, dealt = table.events_for(1)
    assert (shuffled.pile, dealt.hands[:2], view.hand) == (None, (None, hands[1]), hands[1])


def test_the_highest_double_is_led_or_else_the_heaviest_tile():
    without_a_double = 0
    for seed in range(900):
        table = LocalRound(rule_book(Dominoes), 2, seed)
        held = sum(table.state.hands, ())
        doubles = [tile for tile in held if tile[0] == tile[1]]
        without_a_double += not doubles
        lead = max(doubles or held, key=lambda tile: (sum(tile), tile[1]))
        assert lead in table.state.hands[table.state.turn]
        assert [action.tile for action in table.legal(table.state.turn)] == [lead]
    assert without_a_double


def test_if_the_leader_resigns_the_best_tile_left_is_led():
    table = scene("66", "56 01", "11 02", line="")
    table.play(0, RESIGN)
    assert list(table.legal(2)) == [play("11")]


def test_a_tile_that_matches_must_be_played_at_either_end_that_it_fits():
    table = scene("25 12 56 00", "22", line="23 35", boneyard="44")
    assert set(table.legal(0)) == {play("25"), play("25", "right"), play("12"), play("56", "right")}
    with pytest.raises(Refusal):
        table.play(0, Draw())


def test_a_tile_is_turned_to_meet_the_end():
    table = scene("26 00", "15 11")
    table.play(0, play("26"))
    table.play(1, play("15", "right"))
    view = table.view(None)
    assert (view.line, view.ends, view.lead, view.last) == (tiles("62 25 51"), (6, 1), 1, "right")


def test_you_draw_until_a_tile_fits_and_must_then_play_it():
    table = scene("00", "22", boneyard="66 15 11")
    for _ in range(2):
        assert list(table.legal(0)) == [Draw()]
        table.play(0, Draw())
    assert (list(table.legal(0)), table.events_for(1)[0].cards) == ([play("15", "right")], None)


def test_you_pass_only_once_the_boneyard_is_empty():
    table = scene("00", "22", boneyard="11")
    table.play(0, Draw())
    assert list(table.legal(0)) == [Pass()]


def test_in_the_block_game_nobody_draws():
    assert list(scene("00", "22", boneyard="12", draw=False).legal(0)) == [Pass()]


def test_an_empty_hand_wins_and_scores_all_the_opponents_pips():
    table = scene("12", "66", "00", points=(5, 0, 0))
    table.play(0, play("12"))
    view = table.view(None)
    assert (view.places, view.score, view.points) == (((0,), (2,), (1,)), 12, (17, 0, 0))
    assert view.pips == (0, 12, 0)


def test_when_nobody_can_play_or_draw_the_fewest_pips_win():
    table = scene("12 66", "03", "44")
    assert [event.type for event in table.play(0, play("12"))][:2] == ["played", "blocked"]
    assert (table.winners, table.view(0).score) == ((1,), 20)


def test_the_last_draw_can_block_the_line_and_a_tie_is_a_draw():
    table = scene("00", "13", "66", boneyard="04")
    table.play(0, Draw())
    assert (table.over, table.winners, table.places) == (True, (), ((0, 1), (2,)))
    assert table.view(0).points == (0, 0, 0)


def test_partners_win_together_and_score_only_their_opponents_pips():
    table = scene("12", "01", "66", "03", teams=True)
    table.play(0, play("12"))
    assert (table.winners, table.view(0).points) == ((0, 2), (4, 0, 4, 0))


def test_a_blocked_line_goes_to_the_lighter_side_not_the_lightest_hand():
    table = scene("12 00", "03", "66", "04", teams=True)
    table.play(0, play("12"))
    assert (table.winners, table.view(0).score) == ((1, 3), 12)


def test_resigning_gives_up_the_pips_of_both_partners():
    table = scene("12", "01", "66", "03", teams=True)
    table.play(2, RESIGN)
    assert (set(table.winners), table.view(0).score) == ({1, 3}, 15)


def test_the_normal_bot_plays_its_heaviest_and_the_hard_one_sees_a_sure_win():
    # After 2-6 the rival goes out, but 0-2 blocks it and lets the rest follow.
    line = " ".join(f"{a}{b}" for a, b in TILES if (a, b) not in tiles("26 02 66 22 25"))
    table = scene("26 02", "66", line=f"22 {line} 52", draw=False)
    assert [table.suggest(0, level).tile for level in ("normal", "hard")] == [(2, 6), (0, 2)]
