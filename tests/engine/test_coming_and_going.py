"""Open seating, the queue, and what stays with a member when seats change."""

import pytest

from tests.engine.matches import in_a_match, points
from tests.engine.rooms import KEYS, Club
from yourturn_engine.errors import Refusal
from yourturn_engine.rooms.audience import chat_message

ANA, BEN, CLEO, DEV, EVA, FEMI = KEYS[:6]
ENTROPY = "a" * 32


def test_seats_follow_who_comes_and_a_round_waits_for_the_host():
    club = Club(people=3)
    assert club.refused(ANA, "start") == "not_ready"
    for key in (ANA, BEN, CLEO):
        club.ready(key)
    assert (club.seated, club.status) == ([ANA, BEN, CLEO], "waiting")
    assert ["start" in club.seen_by(key).may for key in (ANA, BEN)] == [True, False]
    assert club.refused(BEN, "start") == "not_host"
    club.send(ANA, "start")
    assert club.state.seats == 3


@pytest.mark.parametrize(("people", "options"), [(1, {}), (5, {"teams": True})])
def test_a_round_starts_only_with_a_number_that_the_game_takes(people, options):
    club = Club("ludo", people, options=options)
    assert club.refused(ANA, "start") == "cannot_start"


def test_the_host_can_start_without_those_who_are_away_and_they_come_back_in():
    club = Club(people=3)
    club.present.remove(ANA)
    club.ready(BEN)
    club.ready(CLEO)
    assert club.refused(BEN, "start") == "not_ready"
    club.send(BEN, "start", without_absent=True)
    assert club.win(BEN).seated == [BEN, CLEO]
    club.arrive(ANA)
    assert club.seated == [BEN, CLEO, ANA]


def test_a_latecomer_chats_and_plays_the_next_round():
    club = Club().start()
    club.join(CLEO)
    club.send(CLEO, "chat", text="hello")
    [line] = club.room.chat.values()
    assert (line.seat, line.member) == (None, club.id(CLEO))
    assert club.refused(CLEO, "resign") == "not_seated"
    seen = club.win(BEN).seen_by(CLEO)
    assert (seen.status, seen.you, seen.played.you) == ("finished", 2, None)
    assert [seat.name for seat in seen.played.seats] == [ANA, BEN]
    assert club.start().state.seats == 3


def test_whoever_has_waited_longest_goes_in_for_whoever_has_sat_longest():
    club = Club(people=6)
    club.send(ANA, "configure", seats=4)
    assert (club.seated, club.queue) == (KEYS[:4], [EVA, FEMI])
    assert club.start().win(ANA).seated == [EVA, FEMI, CLEO, DEV]
    assert club.start().win(EVA).seated == [EVA, FEMI, ANA, BEN]
    assert [club.room.wins[club.id(key)] for key in (ANA, EVA)] == [1, 1]


def test_a_bot_gives_way_before_a_person_and_nobody_gives_way_to_someone_offline():
    club = Club(people=1)
    club.send(ANA, "configure", seats=2)
    club.send(ANA, "add_bot")
    club.start().join(BEN)
    club.join(CLEO)
    club.present.remove(BEN)
    club.send(ANA, "resign")
    assert (club.seated, club.queue) == ([ANA, CLEO], [BEN])


@pytest.mark.parametrize(("open_seating", "left"), [(True, []), (False, ["bot"])])
def test_someone_who_must_go_leaves_a_bot_to_finish_and_blocks_no_rematch(open_seating, left):
    club = Club(people=3, open_seating=open_seating).start()
    club.send(CLEO, "sit_out")
    club.send(CLEO, "chat", text="bye")
    club.arrive(CLEO)
    assert club.round.is_automated(2)
    club.send(ANA, "resign")
    club.send(BEN, "resign")
    assert (club.seated, club.room.wins[club.id(CLEO)]) == ([ANA, BEN, *left], 1)
    assert club.start().room.last_round == 2


def partners(club):
    teams = club.round.rules.teams_in(club.state)
    return {frozenset(club.seated[seat] for seat in team) for team in teams}


@pytest.mark.parametrize("mid_round", [True, False])
@pytest.mark.parametrize(("people", "goes"), [(n, seat) for n in (4, 6) for seat in range(n)])
def test_partners_stay_partners_when_one_player_goes_and_a_bot_fills_in(people, goes, mid_round):
    club = Club("uno", people, options={"teams": True}).start()
    before = partners(club)
    if mid_round:
        club.send(KEYS[goes], "sit_out")
    club.send(ANA, "end_round")
    club.send(KEYS[goes], "sit_out")
    club.send(ANA, "add_bot")
    expected = {frozenset("bot" if key == KEYS[goes] else key for key in team) for team in before}
    assert partners(club.start()) == expected


def test_latecomers_take_the_very_seats_of_those_who_go():
    club = Club("uno", 4, options={"teams": True}).start()
    for goes, comes in ((BEN, EVA), (DEV, FEMI)):
        club.send(goes, "sit_out")
        club.join(comes)
    club.send(ANA, "end_round")
    assert (club.seated, club.queue) == ([ANA, EVA, CLEO, FEMI], [])


def test_someone_who_sat_out_can_change_their_mind():
    club = Club().start()
    club.send(BEN, "sit_out")
    club.send(BEN, "sit")
    assert not club.round.is_automated(1)
    assert club.win(BEN).seated == [ANA, BEN]


def test_players_swap_seats_and_colours_between_rounds():
    club = Club(people=3)
    club.send(CLEO, "sit", seat=0)
    club.send(ANA, "set_look", colour="red")
    club.send(BEN, "set_look", colour="blue")
    club.send(BEN, "set_look", colour="red")
    assert club.seated == [CLEO, BEN, ANA]
    assert [seat.colour for seat in club.seen_by(None).seats] == [None, "red", "blue"]
    assert club.start().refused(CLEO, "sit", seat=1) == "mid_round"


def test_match_points_stay_through_a_departure_a_newcomer_and_a_house_rule():
    club = in_a_match()
    club.send(CLEO, "sit_out")
    club.join(DEV)
    club.send(ANA, "configure", options={"match_points": 500, "stacking": True})
    assert club.start().state.points == (420, 362, 0)
    assert points(club)[CLEO,] == 100


@pytest.mark.parametrize("detour", [{"game": "ludo"}, {"options": {}}])
def test_a_match_that_is_left_for_another_game_can_be_taken_up_again(detour):
    club = in_a_match()
    club.send(ANA, "configure", **detour)
    club.start().win(CLEO)
    club.send(ANA, "configure", game="uno", options={"match_points": 500})
    assert club.start().state.points == (420, 362, 100)


def test_only_the_owner_or_a_cohost_ends_a_match_early():
    club = in_a_match()
    assert club.refused(BEN, "end_match") == "not_cohost"
    club.send(ANA, "end_match")
    assert club.start().state.points == (0, 0, 0)


@pytest.mark.parametrize("detour", [{}, {"game": "ludo"}, {"options": {}}])
def test_a_guest_cannot_end_the_others_match_by_lowering_the_points_to_win(detour):
    club = in_a_match()
    club.present.remove(ANA)
    club.send(BEN, "configure", **detour)
    assert club.refused(BEN, "configure", game="uno", options={"match_points": 1}) == (
        "match_under_way"
    )
    club.send(BEN, "configure", game="uno", options={"match_points": 500, "stacking": True})
    assert club.refused(BEN, "configure", options={"match_points": 900}) == "match_under_way"
    club.send(ANA, "configure", options={"match_points": 450})
    assert club.refused(BEN, "configure", options={"match_points": 449}) == "match_under_way"
    club.send(ANA, "end_match")
    club.send(BEN, "configure", options={"match_points": 1})


def test_the_room_tells_who_is_partnered_before_a_round_starts():
    club = Club("ludo", 3, options={"teams": True})
    assert club.seen_by(BEN).teams is None
    club.join(DEV)
    assert club.seen_by(BEN).teams == [[0, 2], [1, 3]]


def test_a_match_that_is_won_is_over_for_those_who_sat_out_too():
    club = in_a_match((499, 362, 100))
    club.send(CLEO, "sit_out")
    club.start().win(ANA)
    club.send(CLEO, "sit")
    assert club.start().state.points == (0, 0, 0)


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("configure", {"game": "uno"}),
        ("configure", {"options": {"finish": "reach"}}),
        ("set_timer", {"turn_seconds": 30}),
    ],
)
def test_a_vote_lapses_when_the_terms_change(kind, fields):
    club = Club()
    terms = club.seen_by(BEN).terms
    club.send(BEN, "ready", entropy=ENTROPY, terms=terms)
    club.send(ANA, "ready", entropy=ENTROPY)
    club.send(ANA, kind, **fields)
    assert club.seen_by(BEN).waiting_for == [club.id(BEN)]
    assert club.refused(BEN, "ready", entropy=ENTROPY, terms=terms) == "stale_terms"


def test_entropy_given_from_the_bench_is_not_kept_for_a_later_secret():
    club = Club(people=3)
    club.ready(CLEO)
    club.send(CLEO, "sit_out")
    club.start().win(ANA).send(CLEO, "sit")
    assert club.id(CLEO) in club.seen_by(CLEO).waiting_for


def test_each_person_has_their_own_minute_before_they_are_left_out():
    club = Club(people=3)
    club.ready(ANA)
    club.ready(BEN)
    assert club.refused(ANA, "start", without_absent=True) == "not_ready"
    club.now += 60_000
    club.join(DEV)
    assert club.refused(ANA, "start", without_absent=True) == "not_ready"
    club.ready(DEV)
    club.send(ANA, "start", without_absent=True)
    assert (club.seated, club.queue) == ([ANA, BEN, DEV], [CLEO])


@pytest.mark.parametrize(
    ("kind", "fields"), [("configure", {"game": "uno"}), ("set_timer", {"turn_seconds": 30})]
)
def test_new_terms_give_everyone_a_new_minute(kind, fields):
    club = Club(people=3)
    club.ready(ANA)
    club.ready(BEN)
    club.now += 60_000
    club.send(ANA, kind, **fields)
    assert club.refused(ANA, "start", without_absent=True) == "not_ready"
    club.now += 60_000
    club.send(ANA, "start", without_absent=True)
    assert club.seated == [ANA, BEN]


def test_a_host_who_never_starts_can_be_passed_over():
    club = Club()
    club.ready(ANA)
    club.ready(BEN)
    assert club.refused(BEN, "start") == "not_host"
    club.now += 60_000
    club.send(BEN, "start")
    assert club.status == "playing"


def test_a_host_who_is_ready_and_has_walked_away_does_not_hold_up_the_rest():
    club = Club(people=3)
    club.ready(ANA)
    club.ready(BEN)
    club.now += 60_000
    assert club.refused(BEN, "start", without_absent=True) == "not_host"
    club.now += 60_000
    club.send(BEN, "start", without_absent=True)
    assert (club.seated, club.queue) == ([ANA, BEN], [CLEO])


def test_chat_lines_follow_the_member_when_seats_move_up():
    club = Club(people=3)
    club.send(BEN, "chat", text="from Ben")
    club.send(CLEO, "chat", text="from Cleo")
    club.send(BEN, "leave")
    assert [chat_message(club.room, line).seat for line in club.room.chat.values()] == [None, 1]


@pytest.mark.parametrize("name", ["key-0", "KEY-0", " key\u00ad-0\u202e", "ｋｅｙ-0"])
def test_everyone_can_be_told_apart(name):
    club = Club()
    club.send(BEN, "rename", name=name)
    assert club.member(BEN).name.endswith(" 2")
    assert club.member(BEN).name.isprintable()


@pytest.mark.parametrize("name", ["\u00ad", "\u202e", "\0", "\u200d\ufe0f", "\u3164"])
def test_a_name_that_shows_nothing_is_refused(name):
    assert Club().refused(BEN, "rename", name=name) == "bad_name"


@pytest.mark.parametrize("name", ["می\u200cخواهم", "👩\u200d👩\u200d👧", "श्रीमती", "Zoë O'Neil"])
def test_a_name_in_any_script_is_kept_as_typed(name):
    club = Club()
    club.send(BEN, "rename", name=name)
    assert club.member(BEN).name == name


def test_a_room_holds_forty_and_those_who_never_came_do_not_fill_it_for_good():
    club = Club(people=39)
    club.admit("ghost")
    club.now += 60_000
    with pytest.raises(Refusal, match="limit of 40 members"):
        club.admit("late")
    club.now += 540_000
    club.admit("late")
    room = club.room
    assert (len(room.members), room.knows("late"), room.knows("ghost")) == (40, True, False)


def test_a_command_sent_again_under_its_ref_takes_effect_once():
    club = Club()
    for _ in range(2):
        club.send(ANA, "add_bot", ref="one")
        club.send(ANA, "chat", text="hi", ref="two")
        club.send(BEN, "chat", text="hi", ref="two")
    assert (len(club.table.seats), len(club.room.chat)) == (3, 2)


def test_a_move_writes_only_its_round_however_full_the_room():
    club = Club(people=20).start()
    for number in range(60):
        club.send(BEN, "chat", text=f"line {number}")
    assert set(club.written) == {"head", "chat:10", "chat:60"}
    club.move()
    assert club.written == {}
