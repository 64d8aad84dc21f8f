"""Several tables in one room, and tournaments across them."""

import pytest

from tests.engine.rooms import KEYS, Club
from tests.games.noughts import DRAWN_GAME, Mark, Noughts
from yourturn_engine.games import GAMES
from yourturn_engine.replies import TournamentInfo
from yourturn_engine.tables import heats

ANA, BEN, CLEO, DEV, EVA = KEYS[:5]


def sizes(club):
    return [len(table.members) for table in club.seen_by(ANA).tables]


def tournament(club):
    return club.room.tournament.info


def wait(club):
    club.now = heats.next_look(club.room, club.context())
    club.change(heats.advance)


def play_stage(club, absent=()):
    """At each table, the first to have come to the room wins."""
    for table in [
        one for one in club.room.tables.values() if heats.is_to_be_played(club.room, one)
    ]:
        keys = sorted({*map(club.key, table.people)} - {*absent}, key=KEYS.index)
        for key in keys:
            club.ready(key)
        if club.room.tables[table.id].playing:
            for key in reversed(keys):
                round_ = club.whole.running_at(club.room.tables[table.id])
                if round_ and round_.seat_of(club.id(key)) in round_.state.playing:
                    club.send(key, "resign")
    wait(club)


@pytest.mark.parametrize(
    ("people", "size", "expected"), [(13, None, [5, 4, 4]), (6, None, [6]), (5, 2, [2, 2, 1])]
)
def test_a_split_is_even_and_a_merge_brings_everyone_back(people, size, expected):
    club = Club("ludo", people)
    assert club.refused(BEN, "split") == "not_cohost"
    club.send(ANA, "split", size=size)
    assert sizes(club) == expected
    assert all(club.seen_by(key).you is not None for key in KEYS[:people])
    club.send(ANA, "merge_tables")
    assert (len(sizes(club)), len(club.seated) + len(club.queue)) == (1, people)


def test_each_table_has_its_own_game_and_seq_and_round_numbers_are_the_rooms():
    club = Club(people=4)
    club.send(CLEO, "open_table", game="uno")
    club.send(DEV, "sit", table=club.seen_by(CLEO).table)
    club.start(by=CLEO).start(by=ANA).move()
    seen = [club.seen_by(key) for key in (ANA, DEV)]
    assert [(one.game, one.round, one.you) for one in seen] == [("snakes", 2, 0), ("uno", 1, 1)]
    assert {number: one.seq for number, one in club.whole.rounds.items()} == {1: 1, 2: 2}
    assert club.refused(DEV, "sit", table=1) == "mid_round"


def test_a_guest_has_no_say_at_a_table_that_they_look_in_on():
    club = Club(people=3)
    club.send(CLEO, "open_table")
    club.start().present.remove(ANA)
    assert club.seen_by(CLEO, watching=1).status == "playing"
    assert club.refused(CLEO, "stand_in", seat=0, watching=1) == "not_in_round"
    assert club.refused(CLEO, "pause", watching=1) == "not_in_round"


def test_a_table_keeps_its_number_and_a_new_one_takes_the_lowest_that_is_free():
    club = Club(people=4)
    club.send(BEN, "open_table")
    club.send(CLEO, "open_table")
    club.send(BEN, "sit", table=1)
    assert [table.number for table in club.seen_by(ANA).tables] == [1, 3]
    club.send(DEV, "open_table")
    assert [table.number for table in club.seen_by(ANA).tables] == [1, 3, 2]


def test_the_host_sets_a_bots_level_between_rounds_where_the_game_has_levels():
    club = Club("ludo")
    club.send(ANA, "add_bot")
    assert club.refused(BEN, "set_level", seat=2, level="hard") == "not_host"
    assert club.refused(ANA, "set_level", seat=1, level="hard") == "no_levels"
    club.send(ANA, "set_level", seat=2, level="hard")
    assert club.start().round.setup.levels == {2: "hard"}
    assert club.refused(ANA, "set_level", seat=2, level="easy") == "mid_round"
    luck = Club("snakes")
    luck.send(ANA, "add_bot")
    assert luck.refused(ANA, "set_level", seat=2, level="hard") == "no_levels"


def test_a_table_closes_when_its_last_person_gets_up_and_a_room_has_twenty():
    club = Club(people=21)
    for key in KEYS[1:20]:
        club.send(key, "open_table")
    assert club.refused(KEYS[20], "open_table") == "table_count"
    club.send(BEN, "add_bot")
    club.send(BEN, "sit", table=1)
    assert len(sizes(club)) == 19


@pytest.mark.parametrize("format_", ["knockout", "league"])
@pytest.mark.parametrize(("people", "size"), [(2, None), (5, 2), (13, None), (13, 3), (40, 2)])
def test_a_tournament_of_any_number_crowns_whoever_always_wins(format_, people, size):
    club = Club(people=people) if people < 40 else QuickClub(people=people)
    club.send(ANA, "start_tournament", format=format_, game="snakes", size=size)
    while tournament(club).winner is None:
        play_stage(club)
    info = tournament(club)
    best = info.standings[0]
    assert (best.member, best.place, info.standings[1].place) == (info.winner, 1, 2)
    assert best.points == next(one.points for one in info.standings if one.member == club.id(ANA))
    assert format_ == "league" or info.winner == club.id(ANA)
    assert [one for one in club.history if isinstance(one, TournamentInfo)] == [info]
    assert (len(sizes(club)), len(club.seated) + len(club.queue)) == (1, people)
    assert club.seen_by(ANA).turn_seconds is None


class QuickClub(Club):
    """It leaves out the reading back, which is slow for forty."""

    adopt = Club.__base__.adopt


def test_nobody_has_a_second_bye_or_meets_anyone_twice_in_a_small_league():
    club = Club(people=7)
    club.send(ANA, "start_tournament", format="league", game="snakes", size=2)
    while tournament(club).winner is None:
        play_stage(club)
    groups = [frozenset(heat.members) for stage in tournament(club).stages for heat in stage]
    assert len({group for group in groups if len(group) == 1}) == 3
    assert len(set(groups[:8])) == 8


def test_partners_who_win_together_then_play_each_other_beside_bots():
    club = Club(people=4)
    club.send(ANA, "start_tournament", format="knockout", game="ludo", options={"teams": True})
    play_stage(club)
    assert [seat.bot for seat in club.seen_by(None).seats] == [False, False, True, True]
    play_stage(club)
    assert tournament(club).winner is not None


@pytest.mark.parametrize("how", ["vanishes", "leaves", "sits out", "is removed"])
def test_an_entrant_who_goes_holds_nothing_up_and_has_nothing_on_their_record(how):
    club = Club(people=4)
    club.send(ANA, "start_tournament", format="knockout", game="snakes", size=2)
    gone = club.id(DEV)
    club.present.remove(DEV)
    match how:
        case "leaves" | "sits out":
            club.send(DEV, "leave" if how == "leaves" else "sit_out")
        case "is removed":
            club.send(ANA, "remove", member=gone)
    while tournament(club).winner is None:
        play_stage(club, absent=[DEV])
    assert (tournament(club).winner, len(club.results)) == (club.id(ANA), 2)
    assert all([gone] not in result.places for result in club.results)


def test_an_entrant_who_withdraws_before_a_heat_was_nobodys_opponent():
    club = Club(people=3)
    club.send(ANA, "start_tournament", format="league", game="snakes")
    club.send(CLEO, "sit_out")
    [heat] = tournament(club).stages[0]
    assert (len(heat.members), heat.absent) == (2, [club.id(CLEO)])


def test_a_heat_starts_on_a_clear_table_and_whoever_was_away_keeps_a_place_there():
    club = Club(people=3)
    club.start().win(ANA).present.remove(CLEO)
    club.send(ANA, "start_tournament", format="knockout", game="snakes")
    assert (club.seen_by(ANA).status, club.queue) == ("waiting", [CLEO])


def test_a_tournament_leaves_a_slow_table_to_its_people():
    club = Club(people=3)
    club.send(ANA, "set_timer", turn_seconds=86_400)
    club.present.remove(CLEO)
    club.send(ANA, "start_tournament", format="knockout", game="uno")
    assert (club.seen_by(CLEO).game, club.seated) == ("snakes", [CLEO])


def test_a_tournament_that_everyone_has_left_is_over_with_no_winner():
    club = Club(people=4)
    club.send(ANA, "start_tournament", format="league", game="snakes", size=2)
    assert not tournament(club).over
    club.change(lambda change, _: change.with_room(all_sat_out(change.room)))
    assert (tournament(club).over, tournament(club).winner) == (True, None)


def all_sat_out(room):
    return room.but(members={who: one.but(sat_out=True) for who, one in room.members.items()})


def test_nobody_is_walked_over_while_nobody_is_ready():
    club = Club(people=4)
    club.send(ANA, "start_tournament", format="knockout", game="snakes", size=2)
    assert heats.next_look(club.room, club.context()) is None


def test_a_bot_takes_over_from_an_entrant_who_vanishes_mid_round():
    club = Club()
    club.send(ANA, "start_tournament", format="knockout", game="snakes")
    club.start().present.remove(club.seated[0])
    club.wait_for_deadline()
    assert club.round.stand_ins == (0,)


@pytest.mark.parametrize(("seconds", "stand_ins"), [(30, ()), (60, (0,))])
def test_a_bot_takes_over_from_an_open_tab_that_lets_a_whole_minute_go_by(seconds, stand_ins):
    club = Club(turn_seconds=seconds)
    club.send(ANA, "start_tournament", format="knockout", game="snakes")
    club.start().wait_for_deadline()
    assert club.round.stand_ins == stand_ins


def knockout_of_pairs(people):
    """Gives the club, and the keys in each heat."""
    club = Club(people=people)
    club.send(ANA, "start_tournament", format="knockout", game="snakes", size=2)
    return club, [list(map(club.key, heat.members)) for heat in tournament(club).stages[0]]


def test_a_stranger_cannot_start_the_entrants_time_while_they_are_at_dinner():
    club, _ = knockout_of_pairs(4)
    club.present.clear()
    club.join(EVA)
    club.ready(EVA)
    assert heats.next_look(club.room, club.context()) is None


def test_someone_with_a_bye_need_not_wait_for_ever_for_two_who_have_vanished():
    club, (pair, [lucky]) = knockout_of_pairs(3)
    club.present -= {*pair}
    club.ready(lucky)
    wait(club)
    assert tournament(club).winner == club.id(lucky)


def test_a_table_that_is_at_dinner_is_not_put_out_while_another_has_paused_for_it():
    club, (early, late) = knockout_of_pairs(4)
    club.start(by=early[0]).send(early[0], "pause")
    club.now += 3_600_000
    club.ready(late[0])
    assert heats.next_look(club.room, club.context()) == club.now + heats.UNREADY


def test_a_table_that_nobody_comes_to_is_out_as_soon_as_the_others_have_finished():
    club, (early, _) = knockout_of_pairs(4)
    club.start(by=early[0]).now += heats.UNREADY
    wait(club.win(early[0]))
    assert tournament(club).winner == club.id(early[0])


@pytest.mark.parametrize("format_", ["knockout", "league"])
def test_whoever_has_won_their_last_heat_and_goes_home_is_still_crowned(format_):
    club = Club(people=4)
    club.send(ANA, "start_tournament", format=format_, game="snakes", size=2)
    while not club.room.tournament.is_at_last_stage:
        play_stage(club)
    best = club.id(ANA)
    club.start(by=ANA).win(ANA).send(ANA, "leave")
    play_stage(club)
    assert (tournament(club).winner, club.seen_by(BEN).people[best].name) == (best, ANA)


def test_an_entrant_cannot_choose_a_partner_by_changing_seats():
    club = Club()
    club.send(ANA, "start_tournament", format="knockout", game="ludo", options={"teams": True})
    assert club.refused(club.seated[1], "sit", seat=2) == "in_tournament"


def test_a_pause_ends_once_everyone_in_the_round_has_gone():
    club = Club(people=3)
    club.send(ANA, "sit_out")
    club.start(by=BEN).send(BEN, "pause")
    club.send(ANA, "remove", member=club.id(BEN))
    assert club.round.pause is not None
    club.send(CLEO, "sit_out")
    assert club.round.pause is None


def test_a_drawn_heat_is_played_again_and_lots_decide_after_three(monkeypatch):
    monkeypatch.setitem(GAMES, "noughts", Noughts)
    club = Club()
    club.send(ANA, "start_tournament", format="knockout", game="noughts")
    for _ in range(3):
        assert tournament(club).stages[0][0].winners is None
        club.start()
        for square in DRAWN_GAME:
            club.act(club.state.turn, Mark(square=square))
    wait(club)
    assert tournament(club).winner == club.room.tournament.entrants[0]


def test_a_tournament_that_is_called_off_leaves_its_rounds_running():
    club = Club()
    club.send(ANA, "start_tournament", format="league", game="snakes")
    assert club.refused(BEN, "open_table") == "in_tournament"
    club.start().send(ANA, "end_tournament")
    assert (club.win(BEN).seen_by(BEN).tournament, sum(club.wins)) == (None, 1)


def test_in_a_slow_tournament_only_the_owner_or_a_cohost_cuts_short_the_wait_for_an_entrant():
    club = Club(people=3, turn_seconds=86_400)
    club.send(ANA, "sit_out")
    club.send(ANA, "start_tournament", format="knockout", game="snakes")
    club.present.remove(CLEO)
    club.ready(BEN)
    heat = club.seen_by(BEN).table
    assert "start" not in club.seen_by(BEN).may
    assert club.refused(BEN, "start", without_absent=True) == "not_cohost"
    club.send(ANA, "start", without_absent=True, watching=heat)
    assert tournament(club).winner == club.id(BEN)


def test_a_heats_own_player_may_ask_for_a_walkover_and_a_bystander_may_not():
    club = Club(people=3)
    club.send(ANA, "sit_out")
    club.send(ANA, "start_tournament", format="knockout", game="snakes")
    club.ready(BEN)
    club.present -= {BEN, CLEO}
    club.join(DEV)
    assert club.refused(DEV, "start", without_absent=True) == "not_in_round"
    club.arrive(BEN)
    club.send(BEN, "start", without_absent=True)
    assert tournament(club).winner == club.id(BEN)


def test_a_split_deals_no_table_a_number_that_is_too_many_to_start():
    club = Club("ludo", 5)
    club.send(ANA, "split", options={"teams": True}, size=5)
    assert [(len(one.members), one.seat_limit) for one in club.seen_by(ANA).tables] == [
        (3, 4),
        (2, 4),
    ]


@pytest.mark.parametrize("game", ["spades", "dominoes", "ludo", "uno"])
def test_a_table_of_teams_can_be_left_and_looked_at_however_few_sit_at_it(game):
    club = Club(game, 4, options={} if game == "spades" else {"teams": True})
    for key in (BEN, DEV, CLEO):
        club.send(key, "sit_out")
        club.present.remove(key)
        assert club.seen_by(ANA).teams is None
    assert club.seated == [ANA]


def test_someone_who_looks_in_on_another_table_is_offered_no_seat_mid_round_nor_a_second_ready():
    club = Club(people=3)
    club.send(CLEO, "open_table")
    second = club.seen_by(CLEO).table
    club.ready(BEN)
    assert {"ready", "sit"} & {*club.seen_by(BEN, watching=second).may} == {"sit"}
    assert "sit" not in club.start().seen_by(BEN, watching=second).may
