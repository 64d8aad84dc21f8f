"""Ludo's rule book. Each rule is tried for every colour, since each wraps the track elsewhere."""

from collections import Counter
from itertools import pairwise

import pytest

from tests.engine.playing import LoadedDice, random_round
from yourturn_engine.errors import Refusal
from yourturn_engine.game import Roll
from yourturn_engine.games.ludo import GAME
from yourturn_engine.games.ludo.models import Move
from yourturn_engine.moves import Resign, bot_action, legal_actions, make_move

YARD, HOME = -1, 56
STARTS = {2: [0, 26], 3: [0, 13, 26], 4: [0, 13, 26, 39]}
SAFE = [0, 8, 13, 21, 26, 34, 39, 47]


def ludo(**options):
    return GAME(GAME.read_options(options))


class Table:
    """A round seen from the seat `me`, which is on turn. `next` and `far` are the seats after it.

    Every token's place is given as my progress to its square, so that one position reads the
    same for every colour.
    """

    def __init__(self, seats, me, mine=(), theirs=(), far=(), **options):
        self.game, self.seats, self.me = ludo(**options), seats, me
        self.next, self.far = (me + 1) % seats, (me + 2) % seats
        self.state, self.events = self.game.setup([0] * seats, me, LoadedDice())
        self.put(me, mine)
        self.put(self.next, [self.progress_of(self.next, place) for place in theirs])
        self.put(self.far, [self.progress_of(self.far, place) for place in far])

    def progress_of(self, seat, place):
        starts = STARTS[self.seats]
        progress = (starts[self.me] + place - starts[seat]) % 52
        assert progress <= 50, "That seat's tokens never stand there"
        return progress

    def put(self, seat, progress):
        tokens = list(self.state.tokens)
        tokens[seat] = (*progress, *tokens[seat][len(progress) :])
        self.state = self.state.but(tokens=tuple(tokens))
        return self

    def play(self, seat, action, *rolls):
        dice = LoadedDice(*rolls)
        self.state, self.events = make_move(self.game, self.state, seat, action, dice)
        return self

    def roll(self, die):
        return self.play(self.state.turn, Roll(), die)

    def move(self, token):
        return self.play(self.state.turn, Move(token=token))

    def tokens(self, seat):
        return list(self.view.tokens[seat])

    @property
    def view(self):
        return self.game.view(self.state, None)

    @property
    def mine(self):
        return self.tokens(self.me)

    @property
    def legal(self):
        return legal_actions(self.game, self.state, self.me)

    @property
    def movable(self):
        return [action.token for action in self.legal if action.type == "move"]

    @property
    def told(self):
        """Each event's reason, or else its type."""
        return [getattr(event, "reason", event.type) for event in self.events]

    @property
    def bot_token(self):
        return bot_action(self.game, self.state, self.me).token


@pytest.fixture(params=[(2, 0), (2, 1), (3, 2), (4, 0), (4, 1), (4, 2), (4, 3)], ids=str)
def table(request):
    return lambda **position: Table(*request.param, **position)


@pytest.fixture(params=range(4))
def table_of_four(request):
    return lambda **position: Table(4, request.param, **position)


@pytest.mark.parametrize("seats", STARTS)
def test_everyone_starts_in_the_yard_and_two_players_sit_opposite(seats):
    view = Table(seats, 0).view
    assert view.tokens == ((YARD,) * 4,) * seats
    assert (list(view.starts), list(view.safe), view.die) == (STARTS[seats], SAFE, None)


@pytest.mark.parametrize("die", range(1, 6))
def test_a_token_leaves_the_yard_only_on_a_six(table, die):
    t = table().roll(die)
    assert t.told == ["rolled", "needs_six"]
    assert (t.view.turn, t.view.die, t.view.last_roll) == (t.next, None, (t.me, die))


def test_a_six_brings_a_token_to_its_start_and_no_further(table):
    t = table().roll(6)
    assert t.movable == [0, 1, 2, 3]
    assert t.move(2).mine == [YARD, YARD, 0, YARD]
    assert t.events[0].path == [0]


def test_a_token_goes_forward_by_the_die_and_the_turn_passes(table):
    t = table(mine=[10]).roll(4)
    assert (t.view.die, t.movable) == (4, [0])
    assert t.move(0).mine[0] == 14
    assert (t.events[0].start, t.events[0].path) == (10, [11, 12, 13, 14])
    assert (t.view.turn, t.view.die) == (t.next, None)


def test_a_player_who_can_move_must(table):
    t = table(mine=[10]).roll(4)
    for action in (Roll(), Move(token=1), Move(token=4), Move(token=-4)):
        with pytest.raises(Refusal):
            t.play(t.me, action, 6)


def test_a_token_turns_into_its_own_column_after_progress_fifty(table):
    t = table(mine=[48], theirs=[0]).roll(4).move(0)
    assert t.events[0].path == [49, 50, 51, 52]
    assert t.told == ["moved"]


@pytest.mark.parametrize("end", range(53, 57))
def test_a_token_in_its_column_meets_nobody_on_the_track(table, end):
    t = table(mine=[50], theirs=[end - 52]).roll(end - 50).move(0)
    assert "captured" not in t.told


@pytest.mark.parametrize("progress", range(51, 57))
def test_a_token_in_its_column_cannot_be_captured(table, progress):
    t = table()
    would_be = (STARTS[t.seats][t.next] + progress - STARTS[t.seats][t.me]) % 52
    t.put(t.me, [would_be - 1]).put(t.next, [progress]).roll(1).move(0)
    assert t.tokens(t.next)[0] == progress


def test_home_takes_the_exact_number(table):
    assert table(mine=[53, 52, HOME, 3]).roll(4).movable == [1, 3]


def test_the_only_token_in_play_would_overshoot_so_the_turn_passes_by_itself(table):
    t = table(mine=[54]).roll(3)
    assert t.told == ["rolled", "overshoot"]
    assert (t.mine[0], t.view.turn, t.view.die) == (54, t.next, None)


def test_a_lone_token_is_captured_on_every_square_but_the_safe_ones(table):
    safe = []
    for place in range(1, 51):
        t = table(mine=[place - 1])
        square = (STARTS[t.seats][t.me] + place) % 52
        if square == (STARTS[t.seats][t.next] - 1) % 52:
            continue  # They turn for home just before this square.
        t.put(t.next, [YARD, t.progress_of(t.next, place)]).roll(1)
        (landing,) = t.view.landings
        captured = t.move(0).tokens(t.next)[1] == YARD
        assert captured == bool(landing.captures) == (not landing.safe)
        if not captured:
            safe.append(square)
    assert sorted([*safe, STARTS[t.seats][t.me]]) == SAFE


def test_coming_out_captures_nobody_on_the_start_square(table):
    t = table(theirs=[0]).roll(6).move(0)
    assert t.tokens(t.next)[0] != YARD


def test_passing_a_token_does_not_capture_it(table):
    assert table(mine=[1], theirs=[3]).roll(4).move(0).told == ["moved"]


def test_tokens_of_one_colour_share_a_square(table):
    assert table(mine=[1, 3]).roll(2).move(0).mine[:2] == [3, 3]


def test_a_pair_is_not_captured_and_the_square_is_shared(table):
    t = table(mine=[1], theirs=[3, 3]).roll(2).move(0)
    assert (t.told, t.mine[0], t.view.turn) == (["moved"], 3, t.next)


def test_lone_tokens_of_two_colours_are_no_pair_and_both_go_back(table_of_four):
    t = table_of_four(mine=[1], theirs=[3], far=[3], blockades=True).roll(2).move(0)
    assert t.told == ["moved", "captured", "captured", "rolls_again"]
    assert {event.victim for event in t.events[1:3]} == {t.next, t.far}
    assert t.tokens(t.next) == t.tokens(t.far) == [YARD] * 4


def test_a_lone_token_beside_another_colours_pair_is_captured(table_of_four):
    t = table_of_four(mine=[1], theirs=[3, 3], far=[3]).roll(2).move(0)
    assert (t.tokens(t.next).count(YARD), t.tokens(t.far).count(YARD)) == (2, 4)


@pytest.mark.parametrize(
    ("position", "die", "told"),
    [
        pytest.param({"mine": [1]}, 6, ["moved"], id="a six"),
        pytest.param({"mine": [1], "theirs": [3]}, 2, ["moved", "captured"], id="a capture"),
        pytest.param({"mine": [53, 1]}, 3, ["moved", "arrived"], id="coming home"),
        pytest.param({"mine": [1], "theirs": [7]}, 6, ["moved", "captured"], id="six, capture"),
        pytest.param({"mine": [50, 1]}, 6, ["moved", "arrived"], id="six, home"),
    ],
)
def test_one_more_roll_and_only_one_follows(table, position, die, told):
    t = table(**position).roll(die).move(0)
    assert t.told == [*told, "rolls_again"]
    assert list(t.legal) == [Roll()]
    assert t.roll(1).move(t.movable[0]).view.turn == t.next


def test_a_six_that_no_token_can_use_still_earns_a_roll(table):
    t = table(mine=[53, HOME, HOME, HOME]).roll(6)
    assert t.told == ["rolled", "overshoot", "rolls_again"]
    assert list(t.legal) == [Roll()]


def test_the_third_six_is_not_played_and_the_first_two_moves_stand(table):
    t = table().roll(6).move(0).roll(6).move(0).roll(6)
    assert t.told == ["rolled", "third_six"]
    assert (t.mine[0], t.view.turn, t.view.die) == (6, t.next, None)
    assert t.roll(6).view.die == 6


def test_sixes_that_could_not_be_used_count_towards_three(table):
    t = table(mine=[53, HOME, HOME, HOME]).roll(6).roll(6).roll(6)
    assert (t.told, t.view.turn) == (["rolled", "third_six"], t.next)


def test_another_number_breaks_a_row_of_sixes(table):
    t = table(theirs=[9]).roll(6).move(0).roll(6).move(0).roll(3).move(0)
    assert t.roll(6).move(0).roll(6).movable == [0, 1, 2, 3]


def test_the_fourth_token_home_wins_and_the_third_does_not(table):
    t = table(mine=[HOME, HOME, 55, 50]).roll(1).move(2)
    assert (t.view.winner, t.events[1].home, t.events[1].needed) == (None, 3, 4)
    assert t.roll(6).move(3).told == ["moved", "arrived", "won"]
    assert (t.view.winner, t.view.turn, t.view.die) == (t.me, None, None)


def test_quick_starts_two_tokens_on_the_track(table):
    t = table(quick=True)
    assert t.view.tokens == ((0, 0, YARD, YARD),) * t.seats


def test_quick_is_won_by_any_two_tokens(table):
    t = table(mine=[0, 0, 55, 54], quick=True).roll(1).move(2)
    assert t.view.winner is None
    assert t.roll(2).move(3).view.winner == t.me


def test_without_blockades_a_pair_can_be_passed(table):
    assert table(mine=[1], theirs=[3, 3]).roll(5).movable == [0]


def test_a_blockade_cannot_be_landed_on_or_passed_anywhere_on_the_track(table):
    for place in (3, 11, 14, 24, 27, 37, 40, 50):
        for die in range(1, 6):
            t = table(mine=[place - 3], theirs=[place, place], blockades=True).roll(die)
            assert t.told == (["rolled"] if die < 3 else ["rolled", "blockade"])


def test_a_blockade_holds_only_the_tokens_behind_it(table):
    assert table(mine=[1, 4, 3], theirs=[3, 3, 3], blockades=True).roll(6).movable == [1, 2, 3]


def test_a_pair_on_a_safe_square_is_no_blockade(table):
    assert table(mine=[6, 5], theirs=[8, 8], blockades=True).roll(3).movable == [0, 1]
    assert table(theirs=[0, 0], blockades=True).roll(6).movable == [0, 1, 2, 3]


def test_a_player_passes_their_own_blockade(table):
    assert table(mine=[1, 3, 3], blockades=True).roll(4).movable == [0, 1, 2]


def test_a_blockade_past_the_turn_for_home_is_not_in_the_way(table):
    assert table(mine=[50], theirs=[1, 1], blockades=True).roll(5).movable == [0]


def test_resigning_clears_the_tokens_and_drops_the_die_and_the_sixes(table_of_four):
    t = table_of_four(mine=[5, HOME]).roll(6).move(0).roll(6)
    t.play(t.me, Resign())
    assert (t.mine, t.view.out, t.view.turn, t.view.die) == ([YARD] * 4, (t.me,), t.next, None)
    assert t.roll(6).view.die == 6


def test_resigning_out_of_turn_leaves_the_die_and_lifts_the_blockade(table_of_four):
    t = table_of_four(mine=[1, 4], theirs=[3, 3], blockades=True).roll(2)
    assert t.movable == [1]
    assert t.play(t.next, Resign()).movable == [0, 1]
    assert t.move(0).view.turn == t.far


def test_the_last_player_left_wins_and_no_die_waits(table):
    t = table().roll(6)
    for seat in set(range(t.seats)) - {t.me}:
        t.play(seat, Resign())
    assert (t.view.winner, t.view.die, t.view.landings) == (t.me, None, ())


def test_the_bot_takes_a_capture(table):
    assert table(mine=[30, 2], theirs=[5]).roll(3).bot_token == 1


def test_the_bot_brings_a_token_out(table):
    assert table(mine=[3]).roll(6).bot_token != 0


def test_the_bot_runs_for_a_safe_square_when_it_is_chased(table):
    assert table(mine=[2, 44], theirs=[41]).roll(3).bot_token == 1


def test_the_bot_does_not_step_in_front_of_a_rival(table):
    assert table(mine=[39, 1], theirs=[41]).roll(5).bot_token == 1


@pytest.mark.parametrize("seats", STARTS)
@pytest.mark.parametrize("quick", [False, True])
@pytest.mark.parametrize("blockades", [False, True])
def test_in_random_play_the_view_foretells_each_move_and_the_events_retell_it(
    seats, quick, blockades
):
    game, seen = ludo(quick=quick, blockades=blockades), Counter()
    for seed in range(3):
        for (before, _), (after, events) in pairwise(random_round(game, seats, seed)):
            view = game.view(before, None)
            landings = {landing.token: landing for landing in view.landings}
            legal = game.legal(before, before.turn)
            assert legal
            assert list(landings) == [action.token for action in legal if action.type == "move"]

            tokens = [list(own) for own in view.tokens]
            for event in events:
                seen[event.type] += 1
                if event.type == "moved":
                    landing = landings[event.token]
                    assert event.path[-1] == landing.end <= HOME
                    assert len(event.path) == (1 if event.start == YARD else view.die)
                    assert len(landing.captures) == sum(e.type == "captured" for e in events)
                    tokens[event.seat][event.token] = landing.end
                if event.type == "captured":
                    tokens[event.victim][event.token] = YARD
            assert tokens == [list(own) for own in after.tokens]
            assert (after.turn == before.turn) == (events[-1].type in ("rolled", "rolls_again"))
        assert after.tokens[after.winner].count(HOME) == (2 if quick else 4)
    assert set(seen) == {"rolled", "moved", "captured", "arrived", "stuck", "rolls_again", "won"}


def test_the_hard_bot_wastes_no_roll_in_the_home_column(table):
    t = table(mine=[52, 15]).roll(2)
    assert (t.bot_token, bot_action(t.game, t.state, t.me, level="hard").token) == (0, 1)
