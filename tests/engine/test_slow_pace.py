"""Rooms whose turns last an hour or more, where being online must be no advantage."""

import pytest

from tests.engine.rooms import Club
from yourturn_engine.games.uno.models import CallUno, Catch, Play
from yourturn_engine.tables import timers

DAY = 24 * 3600


def uno_with(turn_seconds, people=3, bots=0, **state):
    club = Club("uno", people, turn_seconds=turn_seconds, options={"jump_in": True})
    for _ in range(bots):
        club.send("key-0", "add_bot")
    club.start().set_state(
        club.state.but(turn=0, direction=1, discards=("red-5",), color="red", pending=0, **state)
    )
    return club


def offered(club, seat):
    return club.state_for(seat).legal


def timer_end(club):
    return min(timers.timer_ends(club.round).values())


HANDS = (("red-1", "blue-2"), ("red-5", "green-3", "green-4"), ("blue-7", "blue-8"))


@pytest.mark.parametrize(("turn_seconds", "has_races"), [(60, True), (DAY, False)])
def test_only_a_quick_room_has_catches_and_jump_ins(turn_seconds, has_races):
    club = uno_with(turn_seconds, hands=HANDS)
    assert (Play(card="red-5") in offered(club, 1)) == has_races
    club.act(0, Play(card="red-1"))
    assert club.state.exposed == (0,)
    assert [Catch(seat=0) in offered(club, seat) for seat in (1, 2)] == [has_races] * 2
    assert offered(club, 0) == [CallUno()]


def test_a_race_that_is_sent_anyway_is_refused():
    club = uno_with(DAY, hands=HANDS)

    def refusal(key, **action):
        return club.refused(key, "act", seq=club.seq, action=action)

    assert refusal("key-1", type="play", card="red-5") == "no_races"
    assert refusal("key-1", type="play", card="green-3") == "not_your_turn"
    club.act(0, Play(card="red-1"))
    assert refusal("key-1", type="catch", seat=0) == "no_races"
    club.act(0, CallUno())


def test_bots_neither_catch_nor_jump_in():
    club = uno_with(DAY, people=1, bots=2, hands=HANDS)
    assert club.deadline().at == timer_end(club)
    club.act(0, Play(card="red-1"))
    deadline = club.deadline()
    assert (deadline.seat, deadline.action) == (1, Play(card="red-5"))


def test_arriving_restarts_nothing_even_just_after_the_deadline():
    club = Club(turn_seconds=DAY).start()
    end = timer_end(club)
    for club.now in (end - 1000, end + 5000):
        club.arrive("key-0", asleep=True)
        assert timer_end(club) == end
    club.wait_for_deadline()
    assert club.round.timed_out == 0


def test_a_timer_that_no_node_was_watching_starts_again():
    club = Club(turn_seconds=DAY).start()
    club.now += 9 * DAY * 1000
    club.arrive("key-1")
    assert timer_end(club) == club.now + DAY * 1000


def test_nobody_is_offered_a_way_to_replace_a_rival_who_is_away():
    club = Club(people=3, turn_seconds=DAY)
    club.present = {"key-1"}
    assert "stand_in" not in club.seen_by("key-1").may
    club.present = {"key-0", "key-1", "key-2"}
    club.start()
    club.present = {"key-1"}
    club.now += 3_600_000
    assert "stand_in" not in club.seen_by("key-1").may
    assert club.refused("key-1", "sit_out", member=club.id("key-2")) == "still_here"


def test_people_who_are_never_online_together_start_a_round_and_keep_their_place_in_the_queue():
    club = Club(turn_seconds=DAY)
    for key in ("key-0", "key-1"):
        club.present = {key}
        club.ready(key)
    club.send("key-1", "start")
    club.join("late")
    club.present = {"key-1"}
    club.send("key-1", "resign")
    assert club.seated == ["key-0", "key-1", "late"]
