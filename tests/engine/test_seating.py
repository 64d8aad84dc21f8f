import pytest

from tests.engine.rooms import KEYS, Session
from yourturn_engine.errors import Refusal

ANA, BEN, CLEO = KEYS[:3]


def names(session):
    return [seat and seat.name for seat in session.seen_by(None).seats]


def asking_for(seat, session, key="new-key", claim_id="1234"):
    session.claim(key, seat, claim_id)
    return session


def test_joining_twice_with_one_key_takes_one_seat():
    session = Session(seats=3, people=2)
    room = session.room
    session.take_seat(BEN, "again")
    assert session.room is room


def test_a_full_room_takes_nobody():
    with pytest.raises(Refusal, match="Every seat"):
        Session().take_seat(CLEO)


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("add_bot", {}),
        ("free_seat", {"seat": 1}),
        ("configure", {"seats": 4}),
        ("set_timer", {"turn_seconds": 30}),
    ],
)
def test_the_hosts_powers_pass_on_while_the_host_is_away(kind, fields):
    session = Session(seats=3, people=2)
    assert session.refused(BEN, kind, **fields) == "not_host"
    session.present.remove(ANA)
    before = session.room
    session.send(BEN, kind, **fields)
    assert session.room != before


def test_a_newcomer_in_the_old_hosts_seat_is_not_host():
    session = Session()
    session.send(ANA, "leave")
    session.take_seat(CLEO)
    session.arrive(CLEO)
    assert (session.seen_by(CLEO).you, session.seen_by(CLEO).host) == (0, 1)


@pytest.mark.parametrize(
    ("kind", "fields"),
    [("leave", {}), ("rename", {"name": "A"}), ("free_seat", {"seat": 1}), ("configure", {})],
)
def test_seats_and_options_are_fixed_mid_round(kind, fields):
    assert Session().start().refused(ANA, kind, **fields) == "mid_round"


@pytest.mark.parametrize("seat", [-1, 0, 3])
def test_a_bot_needs_a_free_seat(seat):
    assert Session(seats=3, people=2).refused(ANA, "add_bot", seat=seat) == "seat_taken"


def test_bots_alone_start_no_round():
    session = Session(people=1)
    session.send(ANA, "add_bot")
    session.start().send(ANA, "resign")
    session.send(ANA, "chat", text="well played")
    assert session.status == "finished"


def test_switching_game_keeps_the_tally_and_seq():
    session = Session(options={"finish": "reach"}).start().finish()
    wins, seq = session.wins, session.seq
    session.send(ANA, "configure", game="ludo")
    assert (session.table.choice.game, session.status, session.room.last_round) == (
        "ludo",
        "waiting",
        1,
    )
    session.start()
    assert session.wins == wins
    assert (session.room.last_round, session.seq) == (2, seq + 1)


def test_fewer_seats_close_the_gaps_but_unseat_nobody():
    session = Session(seats=3)
    assert session.refused(ANA, "configure", seats=2) == "too_few_seats"
    session.send(BEN, "leave")
    session.send(ANA, "configure", seats=2)
    assert names(session) == [ANA, CLEO]


def test_a_game_for_fewer_players_than_are_seated_is_refused():
    session = Session("uno", seats=7)
    assert session.refused(ANA, "configure", game="snakes") == "too_few_seats"


def test_a_newcomer_does_not_inherit_the_last_rounds_result():
    session = Session().start().finish()
    session.send(BEN, "leave")
    assert session.status == "finished"
    seq = session.seq
    session.take_seat(CLEO)
    assert (session.round, session.wins[1], session.seq) == (None, 0, seq)


def test_an_approved_claim_moves_the_seat_to_the_new_token():
    session = asking_for(1, Session().start())
    assert session.refused("new-key", "answer_claim", id="1234", approve=True) == "not_a_player"
    session.present.remove(BEN)
    session.send(ANA, "answer_claim", id="1234", approve=True)
    assert session.seen_by("new-key").you == 1
    assert not session.room.knows(BEN)


def test_only_its_owner_can_give_away_a_seat_that_is_in_use():
    session = asking_for(1, Session().start())
    assert session.refused(ANA, "answer_claim", id="1234", approve=True) == "still_here"
    session.send(BEN, "answer_claim", id="1234", approve=True)
    assert session.seen_by("new-key").you == 1


def test_a_declined_claim_is_forgotten():
    session = asking_for(1, Session())
    session.send(ANA, "answer_claim", id="1234", approve=False)
    assert not session.room.knows("new-key")
    assert session.refused(ANA, "answer_claim", id="1234", approve=True) == "no_such_claim"


def test_a_claim_lapses_when_its_seat_changes_hands():
    session = asking_for(1, Session())
    session.send(BEN, "leave")
    assert session.room.claims == ()
