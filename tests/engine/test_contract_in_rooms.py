"""Draws, moves made at once, teams and versions of the rules, as a room plays them."""

import pytest

from tests.engine.rooms import KEYS, Club, Session
from tests.games import TEST_GAMES
from tests.games.noughts import DRAWN_GAME, Mark
from yourturn.cli.verify import check
from yourturn_engine.games import GAMES
from yourturn_engine.model import encode
from yourturn_engine.records.replay import verify


@pytest.fixture(autouse=True)
def _list_the_test_games(monkeypatch):
    for name, game in TEST_GAMES.items():
        monkeypatch.setitem(GAMES, name, game)


@pytest.fixture
def verdict(tmp_path):
    def of(session):
        file = tmp_path / "record.json"
        file.write_bytes(encode(session.record()))
        return check(str(file)).lines

    return of


def to_act(session):
    return session.round.rules.to_act(session.state)


def pick(seq, number=1):
    return {"seq": seq, "action": {"type": "pick", "number": number}}


def test_a_draw_is_nobodys_win_verifies_and_allows_a_rematch(verdict):
    session = Session("noughts").start()
    for square in DRAWN_GAME:
        session.act(session.state.turn, Mark(square=square))
    assert (session.wins, session.record().places) == ([0, 0], [[0, 1]])
    assert verdict(session)[0].endswith("9 moves, with no winner.")
    assert session.start().room.last_round == 2


def test_one_seats_move_does_not_make_anothers_stale():
    session = Session("showdown", seats=3).start()
    seq = session.seq
    for seat in (2, 0, 1):
        session.send(KEYS[seat], "act", **pick(seq, seat + 1))
    assert session.state.scores == (1, 2, 3)


def test_a_move_sent_again_plays_once_even_when_the_next_bout_has_begun():
    session = Session("showdown").start()
    seq = session.seq
    session.send(KEYS[0], "act", **pick(seq))
    assert session.refused(KEYS[0], "act", **pick(seq)) == "stale"
    session.send(KEYS[1], "act", **pick(seq))
    assert [session.refused(key, "act", **pick(seq)) for key in KEYS[:2]] == ["stale", "stale"]


def test_each_seat_has_its_own_timer_which_anothers_move_does_not_renew():
    session = Session("showdown", seats=3, turn_seconds=30).start()
    end = session.now + 30_000
    session.now += 20_000
    session.send(KEYS[1], "act", **pick(session.seq))
    for left in ((2,), (0, 1, 2)):
        session.wait_for_deadline()
        assert (session.now, to_act(session)) == (end, left)
    assert session.deadline().at == end + 30_000


def test_a_bot_may_stand_in_for_any_seat_that_is_to_act():
    session = Session("showdown", seats=3).start()
    session.now += 60_000
    session.send(KEYS[0], "stand_in", seat=2)
    session.wait_for_deadline()
    assert to_act(session) == (0, 1)


def test_both_partners_are_credited_and_named(verdict):
    session = Session("ludo", seats=4, options={"teams": True}).start()
    session.send(KEYS[0], "resign")
    assert session.wins == [0, 1, 0, 1]
    first, *rest = verdict(session)
    assert first.endswith('won by seat 1 ("key-1") and seat 3 ("key-3").')
    assert 'Place 2: seat 0 ("key-0"), seat 2 ("key-2")' in rest


def test_a_round_in_progress_keeps_its_version_and_the_next_takes_the_latest(monkeypatch):
    with monkeypatch.context() as older_release:
        older_release.setattr(GAMES["uno"], "rules_version", 1)
        session = Club("uno", open_seating=False).start()
    session.whole = session.read_back()
    for version, scores in ((1, False), (2, True)):
        session.send(KEYS[0], "resign")
        assert (session.record().rules_version, session.state.score > 0) == (version, scores)
        verify(session.record())
        session.start()


def test_a_room_ends_a_round_at_the_most_moves(monkeypatch):
    monkeypatch.setattr("yourturn_engine.moves.MOST_MOVES", 4)
    session = Session("snakes").start().finish()
    assert (len(session.record().moves), session.record().winner, session.wins) == (
        4,
        None,
        [0, 0],
    )
    verify(session.record())
