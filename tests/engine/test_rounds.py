from tests.engine.rooms import KEYS, Session

ANA, BEN, CLEO = KEYS[:3]
ROLL = {"type": "roll"}


def test_a_round_starts_only_when_every_seat_is_taken_and_ready():
    session = Session(seats=3, people=2)
    session.ready(ANA)
    session.ready(BEN)
    assert (session.status, session.room.last_round) == ("waiting", 0)
    session.send(ANA, "add_bot")
    assert (session.status, session.room.last_round, session.seq) == ("playing", 1, 1)


def test_a_seats_first_ready_stands():
    session = Session()
    session.send(ANA, "ready", entropy="a" * 32)
    session.send(ANA, "ready", entropy="b" * 32)
    session.send(BEN, "ready", entropy="c" * 32)
    assert session.round.setup.seed.entropy == ("a" * 32, "c" * 32)


def test_ready_for_another_commitment_is_stale():
    session = Session()
    first = session.table.commitment
    session.start().finish()
    assert session.refused(ANA, "ready", entropy="a" * 32, commitment=first) == "stale_commitment"


def test_a_ready_resent_mid_round_is_no_vote_for_a_rematch():
    session = Session().start()
    assert session.refused(ANA, "ready", entropy="a" * 32) == "mid_round"
    assert not session.finish().seen_by(ANA).seats[0].ready


def test_the_start_moves_on_one_seat_each_round_and_seq_never_restarts():
    session = Session(seats=3)
    starters = []
    for _ in range(4):
        before = session.seq
        starters.append(session.start().state.turn)
        assert session.seq == before + 1
        session.finish()
    assert starters == [0, 1, 2, 0]
    assert sum(session.wins) == 4


def test_a_move_sent_twice_is_played_once():
    session = Session().start()
    session.send(ANA, "act", seq=1, action=ROLL)
    assert session.refused(ANA, "act", seq=1, action=ROLL) == "stale"
    assert session.refused(BEN, "act", seq=3, action=ROLL) == "stale"
    assert session.refused(ANA, "act", seq=2, action=ROLL) == "not_your_turn"


def test_the_last_player_left_wins():
    session = Session(seats=3).start()
    session.send(ANA, "resign")
    assert (session.state.turn, session.state.out) == (1, (0,))
    assert session.refused(ANA, "resign") == "already_out"
    session.send(CLEO, "resign")
    assert (session.status, session.state.winner) == ("finished", 1)
    assert [move.action for move in session.record().moves] == [{"type": "resign"}] * 2
    assert session.refused(BEN, "resign") == "no_round"


def test_a_watcher_can_change_nothing():
    session = Session().start()
    assert session.refused(None, "resign") == "not_a_player"
    assert session.refused(None, "chat", text="hello") == "not_a_player"


def test_chat_keeps_the_last_fifty_lines_and_does_not_move_seq():
    session = Session().start()
    for number in range(1, 54):
        session.send(BEN, "chat", text=f" line {number} ")
    lines = [(line.id, line.text) for line in session.room.chat.values()]
    assert lines == [(number, f"line {number}") for number in range(4, 54)]
    assert session.seq == 1
