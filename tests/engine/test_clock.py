from tests.engine.rooms import KEYS, Club, Session
from yourturn_engine.rooms import clock

ANA, BEN = KEYS[:2]


def timed():
    return Session(turn_seconds=30).start()


def time_left(session):
    return clock.next_deadline(session.room).at - session.now


def test_without_a_timer_or_a_bot_nothing_is_ever_due():
    assert clock.next_deadline(Session().start().room) is None


def test_the_timer_moves_for_the_player_once_and_not_early():
    session = timed()
    assert clock.fire(session.room, session.now + 29_999).room is session.room
    session.wait_for_deadline()
    assert (session.room.seq, session.room.table.timed_out, session.state.turn) == (2, 0, 1)
    assert clock.fire(session.room, session.now).room is session.room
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
    session.adopt(clock.fire(session.room, session.now))
    assert (session.room.seq, time_left(session)) == (1, 30_000)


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
    assert (session.room.seq, session.state.turn) == (3, 0)
    session.arrive(ANA)
    assert clock.next_deadline(session.room) is None


def test_a_connected_player_gets_a_stand_in_only_after_a_minute_on_turn():
    session = Session().start()
    session.now += 59_999
    assert session.refused(BEN, "stand_in", seat=0) == "still_here"
    session.now += 1
    assert session.refused(ANA, "stand_in", seat=1) == "still_here"
    session.send(BEN, "stand_in", seat=0)
    assert session.room.seats[0].stand_in
    session.send(ANA, "resume")
    assert not session.room.seats[0].stand_in


def test_a_player_who_has_just_taken_their_seat_back_has_a_minute_again():
    session = Session().start()
    session.now += 60_000
    session.send(BEN, "stand_in", seat=0)
    session.send(ANA, "resume")
    assert session.refused(BEN, "stand_in", seat=0) == "still_here"


def test_a_stand_in_lets_a_rematch_start_without_the_absent_player():
    session = Session().start().finish()
    session.present.remove(BEN)
    session.ready(ANA)
    session.send(ANA, "stand_in", seat=1)
    assert (session.room.round, session.room.table.entropy[1]) == (2, "0" * 32)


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
    assert clock.next_deadline(club.room).at == club.now + 30_000
