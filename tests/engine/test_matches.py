"""Results are written once, and a match keeps its sides whoever comes and goes."""

import pytest

from tests.engine.matches import in_a_match, points
from tests.engine.rooms import KEYS, Club
from yourturn_engine.replies import MatchInfo
from yourturn_engine.results.history import StoredResult, Tally

ANA, BEN, CLEO, DEV, EVA, FEMI = KEYS[:6]


def leaderboard(club):
    tally = Tally(None)
    tally.add(StoredResult(**dict(result)) for result in club.results)
    return [(row.name, row.wins, row.played) for row in tally.leaderboard(club.room).rows]


def teams(club):
    return {frozenset(club.seated[seat] for seat in team) for team in club.seen_by(ANA).teams}


def past_matches(club):
    return [entry for entry in club.history if isinstance(entry, MatchInfo)]


def test_whoever_resigns_and_leaves_keeps_the_loss():
    club = Club(people=3).start()
    club.send(CLEO, "resign")
    club.send(CLEO, "leave")
    club.win(ANA)
    assert [seat.name for seat in club.seen_by(ANA).played.seats] == [ANA, BEN, CLEO]
    assert leaderboard(club) == [(ANA, 1, 1), (BEN, 0, 1), (CLEO, 0, 1)]


@pytest.mark.parametrize(
    ("token", "rows"), [(BEN, [(BEN, 2, 2)]), ("new", [(BEN, 1, 1), (f"{BEN} 2", 1, 1)])]
)
def test_someone_who_comes_back_is_one_row_on_one_device_and_else_two_that_differ(token, rows):
    club = Club().start().win(BEN)
    club.send(BEN, "leave")
    club.join(token, name=BEN)
    assert leaderboard(club.start().win(token)) == [*rows, (ANA, 0, 2)]


def test_two_latecomers_form_a_side_of_their_own_and_one_alone_waits():
    club = in_a_match((200, 0), teams=True)
    before = teams(club)
    club.join(EVA)
    assert (teams(club.start()), club.queue) == (before, [EVA])
    club.send(ANA, "end_round")
    club.join(FEMI)
    assert teams(club.start()) == {*before, frozenset((EVA, FEMI))}
    assert points(club) == {(ANA, CLEO): 200, (BEN, DEV): 0, (FEMI, EVA): 0}


def test_nobody_swaps_into_the_leading_side():
    club = in_a_match((200, 0), teams=True)
    before = teams(club)
    club.send(BEN, "sit", seat=2)
    assert teams(club) == before


def test_whoever_fills_in_for_a_partner_plays_for_that_side():
    club = in_a_match((200, 0), teams=True)
    club.send(CLEO, "leave")
    club.join(EVA)
    assert points(club.start()) == {(ANA, CLEO, EVA): 200, (BEN, DEV): 0}


def test_a_leader_who_sits_out_and_a_bot_that_gives_way_stay_in_the_standings():
    club = Club("uno", options={"match_points": 100_000})
    club.send(ANA, "add_bot")
    club.start().send(ANA, "resign")
    club.send(BEN, "resign")
    won = points(club)["bot",]
    club.send(ANA, "free_seat", seat=2)
    club.start().win(ANA).send(ANA, "add_bot")
    assert club.start().state.points[2] == points(club)["bot",] == won > 0


def test_the_highest_total_wins_once_the_target_is_lowered():
    club = in_a_match((3000, 0))
    club.send(ANA, "configure", options={"match_points": 1})
    assert club.start().win(BEN).seen_by(BEN).match.winners == [club.id(ANA)]
    assert past_matches(club) == [club.seen_by(BEN).match]


def test_a_guests_rounds_without_the_family_are_friendlies():
    club = in_a_match((420, 362))
    club.present.clear()
    for key in (CLEO, DEV):
        club.join(key)
        club.ready(key)
    club.send(CLEO, "start", without_absent=True)
    assert club.win(CLEO).seen_by(CLEO).friendly
    assert (club.results[-1].friendly, points(club)) == (True, {(ANA,): 420, (BEN,): 362})


@pytest.mark.parametrize(("by", "counts"), [(CLEO, True), (ANA, True), (BEN, False)])
def test_a_round_counts_without_someone_only_if_that_was_their_or_the_owners_choice(by, counts):
    club = in_a_match((0, 1, 100))
    club.send(ANA, "sit_out")
    club.join(DEV)
    club.send(by, "sit_out", member=club.id(CLEO))
    assert club.start(by=BEN).seen_by(BEN).friendly != counts


def test_a_match_that_is_ended_goes_from_the_table_into_the_history():
    club = in_a_match()
    club.send(ANA, "end_match")
    (ended,) = past_matches(club)
    assert (club.seen_by(ANA).match, ended.winners) == (None, [club.id(ANA)])
    assert [side.points for side in ended.standings] == [420, 362, 100]


def test_a_matchs_totals_are_the_sums_of_its_results():
    club = Club("uno", 3, options={"match_points": 100_000})
    for winner in (ANA, BEN, ANA, CLEO):
        club.start().win(winner)
    sums = {(key,): sum(one.points[club.id(key)] for one in club.results) for key in KEYS[:3]}
    assert points(club) == sums


def test_someone_ready_in_the_queue_goes_in_when_the_round_starts_without_another():
    club = Club(people=3)
    club.send(ANA, "configure", seats=2)
    club.present.remove(BEN)
    club.ready(ANA)
    club.ready(CLEO)
    club.send(ANA, "start", without_absent=True)
    assert (club.seated, club.queue) == ([ANA, CLEO], [BEN])


def test_someone_in_the_queue_who_is_back_just_after_a_round_takes_the_bots_seat():
    club = Club(people=1)
    club.send(ANA, "configure", seats=2)
    club.send(ANA, "add_bot")
    club.start().join(BEN)
    club.present.remove(BEN)
    club.send(ANA, "resign")
    club.arrive(BEN)
    assert club.seated == [ANA, BEN]


def test_too_few_seats_for_teams_are_refused_with_the_reason():
    assert Club("ludo").refused(ANA, "configure", options={"teams": True}, seats=2) == "seat_counts"


def test_a_table_remembers_each_games_rules():
    club = Club(options={"finish": "reach"})
    club.send(ANA, "configure", game="uno")
    club.send(ANA, "configure", game="snakes")
    assert club.seen_by(ANA).options.finish == "reach"


def test_a_guest_cannot_make_a_round_count_by_seating_the_leader_at_another_table():
    club = in_a_match((0, 1, 100))
    club.send(ANA, "sit_out")
    club.send(BEN, "sit_out", member=club.id(CLEO))
    club.join(DEV)
    club.send(DEV, "open_table")
    assert club.refused(DEV, "sit", member=club.id(CLEO)) == "at_another_table"
    club.send(BEN, "add_bot")
    assert club.start(by=BEN).seen_by(BEN).friendly


@pytest.mark.parametrize("game", ["uno", "snakes"])
def test_a_guest_cannot_end_a_match_by_emptying_its_table_whatever_game_is_chosen(game):
    club = Club(people=4)
    club.send(BEN, "open_table", game="uno", options={"match_points": 100_000})
    second = club.seen_by(BEN).table
    club.send(CLEO, "sit", table=second)
    club.start(by=BEN).send(CLEO, "resign")
    club.present -= {BEN, CLEO}
    club.send(DEV, "sit", table=second)
    club.send(DEV, "configure", game=game)
    for key in (BEN, CLEO, DEV):
        club.send(DEV, "sit_out", member=club.id(key))
    assert (second in club.room.tables, past_matches(club)) == (True, [])
