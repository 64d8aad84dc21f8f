from tests.engine.rooms import KEYS, Club, Session

ANA, BEN = KEYS[:2]


def timed():
    return Session(turn_seconds=30).start()


def time_left(session):
    return session.deadline().at - session.now


def test_without_a_timer_or_a_bot_nothing_is_ever_due():
    assert Session().start().deadline() is None


def test_the_timer_moves_for_the_player_once_and_not_early():
    session = timed()
    session.now += 29_999
    session.fire()
    assert session.seq == 1
    session.wait_for_deadline()
    assert (session.seq, session.round.timed_out, session.state.turn) == (2, 0, 1)
    session.fire()
    assert session.seq == 2
    assert time_left(session) == 30_000


def test_a_player_who_timed_out_plays_their_next_turn_themselves():
    session = timed()
    session.wait_for_deadline()
    session.move()
    assert time_left(session) == 30_000
    session.move()
    assert [move.by for move in session.finish().record().moves[:3]] == ["timer", *["player"] * 2]


def test_a_timer_found_long_overdue_starts_again():
    session = timed()
    session.now += 600_000
    session.fire()
    assert (session.seq, time_left(session)) == (1, 30_000)


def test_time_in_an_empty_room_is_charged_to_nobody():
    session = timed()
    session.now += 20_000
    session.arrive(BEN, asleep=True)
    assert time_left(session) == 30_000


def test_reloading_buys_no_time_while_others_wait():
    session = timed()
    session.now += 20_000
    session.arrive(ANA)
    assert time_left(session) == 10_000


def test_a_timer_set_mid_round_counts_from_then():
    session = Session().start()
    session.now += 600_000
    session.send(ANA, "set_timer", turn_seconds=15)
    assert time_left(session) == 15_000


def test_a_bot_stands_in_for_an_absent_player_until_they_return():
    session = Session().start()
    session.present.remove(ANA)
    session.send(BEN, "stand_in", seat=0)
    session.wait_for_deadline()
    session.move()
    assert (session.seq, session.state.turn) == (3, 0)
    session.arrive(ANA)
    assert session.deadline() is None


def test_a_connected_player_gets_a_stand_in_only_after_a_minute_on_turn():
    session = Session().start()
    session.now += 59_999
    assert session.refused(BEN, "stand_in", seat=0) == "still_here"
    session.now += 1
    assert session.refused(ANA, "stand_in", seat=1) == "still_here"
    session.send(BEN, "stand_in", seat=0)
    assert session.seen_by(None).seats[0].stand_in
    session.send(ANA, "resume")
    assert not session.seen_by(None).seats[0].stand_in


def test_a_player_who_has_just_taken_their_seat_back_has_a_minute_again():
    session = Session().start()
    session.now += 60_000
    session.send(BEN, "stand_in", seat=0)
    session.send(ANA, "resume")
    assert session.refused(BEN, "stand_in", seat=0) == "still_here"


def test_no_stand_in_puts_a_rematch_on_an_absent_players_record():
    session = Session().start().finish()
    session.present.remove(BEN)
    session.ready(ANA)
    assert session.refused(ANA, "stand_in", seat=1) == "no_round"


def test_a_stand_in_ends_with_its_round():
    session = Session().start()
    session.present.remove(BEN)
    session.send(ANA, "stand_in", seat=1)
    session.send(ANA, "resign")
    session.ready(ANA)
    assert (session.status, session.seen_by(ANA).waiting_for) == ("finished", [session.id(BEN)])


def test_a_pause_stops_the_timer_and_the_bots_and_refuses_moves():
    session = timed()
    session.now += 10_000
    session.send(BEN, "pause")
    session.now += 3_600_000
    session.arrive(ANA, asleep=True)
    assert (session.deadline(), session.seen_by(None).paused) == (None, session.id(BEN))
    assert session.state_for(0).timer.left_ms == 20_000
    assert session.refused(ANA, "act", seq=1, action={"type": "roll"}) == "paused"
    assert session.refused(BEN, "stand_in", seat=0) == "still_here"
    session.send(ANA, "unpause")
    assert time_left(session) == 20_000


def test_only_those_in_a_round_pause_it_and_in_a_slow_one_only_the_owner_or_a_cohost():
    club = Club(turn_seconds=3600).start()
    club.join("latecomer")
    assert [club.refused(key, "pause") for key in ("latecomer", BEN)] == [
        "not_in_round",
        "not_cohost",
    ]
    club.send(ANA, "pause")
    club.send(BEN, "unpause")


def test_bots_hurry_once_every_person_has_resigned():
    session = Session(seats=4, people=2)
    session.send(ANA, "add_bot")
    session.send(ANA, "add_bot")
    session.start().send(ANA, "resign")
    session.move()
    usual = time_left(session)
    session.send(BEN, "resign")
    assert time_left(session) < usual / 4


def test_a_member_without_a_seat_who_wakes_the_room_restarts_the_timer():
    club = Club(turn_seconds=30).start()
    club.join("latecomer")
    club.now += 20_000
    club.arrive("latecomer", asleep=True)
    assert club.deadline().at == club.now + 30_000
