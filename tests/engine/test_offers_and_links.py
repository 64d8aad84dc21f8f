"""Draws, take-backs, the game's own clock and hash chains, from the table into the record."""

import pytest

from tests.engine.rooms import KEYS, Club
from yourturn_engine.fair import link_before
from yourturn_engine.games import GAMES, bingo, four
from yourturn_engine.games.four.rules import Drop
from yourturn_engine.records.replay import Mismatch, verify
from yourturn_engine.values import Roll

ANA, BEN = KEYS[:2]


@pytest.fixture(autouse=True)
def _list_the_games(monkeypatch):
    monkeypatch.setitem(GAMES, "four", four.GAME)
    monkeypatch.setitem(GAMES, "bingo", bingo.GAME)


def after_drops(*columns):
    club = Club("four").start()
    for column in columns:
        club.act(club.state.turn, Drop(column=column))
    return club


def test_a_draw_needs_the_others_word_and_is_in_the_record():
    club = after_drops(3)
    club.send(ANA, "offer", kind="draw")
    assert club.refused(ANA, "answer_offer", approve=True) == "no_such_offer"
    club.send(BEN, "answer_offer", approve=True)
    assert (club.status, club.wins, club.record().places) == ("finished", [0, 0], [[0, 1]])
    verify(club.record())


@pytest.mark.parametrize("declined", [True, False])
def test_an_offer_ends_when_it_is_declined_or_with_the_next_move(declined):
    club = after_drops(3)
    club.send(ANA, "offer", kind="take_back")
    assert club.seen_by(BEN).offer.member == club.id(ANA)
    if declined:
        club.send(BEN, "answer_offer", approve=False)
    else:
        club.act(1, Drop(column=0))
    assert club.refused(BEN, "answer_offer", approve=True) == "no_such_offer"


def test_a_bot_allows_a_take_back_also_once_it_has_replied_but_plays_on_for_a_win():
    club = Club("four", people=1)
    club.send(ANA, "add_bot")
    empty = club.start().state
    club.act(0, Drop(column=3))
    club.wait_for_deadline()
    assert club.refused(ANA, "offer", kind="draw") == "offer_not_allowed"
    club.send(ANA, "offer", kind="take_back")
    assert (club.state, club.seq, club.state_for(0).offers) == (empty, 4, [])
    club.send(ANA, "resign")
    verify(club.record())


def test_a_token_can_be_taken_back_until_the_next_roll_and_a_roll_never():
    club = Club("ludo").start()
    while club.legal(club.state.turn)[0].type == "roll":
        club.move()
        assert club.state_for(club.round.mover).offers == []
    club.move()
    seat = club.round.mover
    assert club.state_for(seat).offers == ["take_back"]
    club.move()
    assert club.state_for(seat).offers == []


def test_the_clock_plays_a_round_to_its_end_with_nobody_moving_and_obeys_the_pause():
    club = Club("bingo", options={"pace": 2}).start()
    club.wait_for_deadline()
    club.now += 500
    club.send(BEN, "pause")
    club.now += 60_000
    club.send(BEN, "unpause")
    assert club.deadline().at == club.now + 1500
    while club.status == "playing":
        club.wait_for_deadline()
    assert {(move.seat, move.by) for move in club.record().moves} == {(None, "clock")}
    verify(club.record())
    assert club.refused(ANA, "set_timer", turn_seconds=3600) == "live_only"


def chain_from(seed):
    """The head comes last."""
    chain = [seed * 32]
    while len(chain) < 9:
        chain.append(link_before(chain[-1]))
    return chain


def chained():
    club, chains = Club(options={}), [chain_from("a"), chain_from("b")]
    for key, chain in zip(KEYS, chains, strict=False):
        club.send(key, "ready", entropy=chain.pop(), chained=True)
    club.send(ANA, "start")
    return club, chains


def test_a_wrong_link_is_refused_and_a_refused_move_uses_up_none():
    club, (anas, bens) = chained()
    roll = {"seq": 1, "action": {"type": "roll"}}
    assert club.refused(ANA, "act", link=anas[-2], **roll) == "wrong_link"
    assert club.refused(BEN, "act", link=bens[-1], **roll) == "not_your_turn"
    club.act(0, Roll(), link=anas[-1])
    assert [club.state_for(seat).chain for seat in (0, 1)] == [anas[-1], link_before(bens[-1])]


def test_a_seat_that_moves_in_person_without_a_link_can_give_no_more():
    club, (anas, _) = chained()
    club.act(0, Roll())
    while club.state.turn != 0:
        club.move()
    assert (
        club.refused(ANA, "act", seq=club.seq, action={"type": "roll"}, link=anas[-1])
        == "wrong_link"
    )


@pytest.mark.parametrize("tamper", ["change", "drop first", "drop last", "reorder"])
def test_a_record_holds_only_with_every_link_as_it_was_given(tamper):
    club, chains = chained()
    for _ in range(6):
        club.act(club.state.turn, Roll(), link=chains[club.state.turn].pop())
    record = club.win(ANA).record()
    verify(record)
    links = [move.link for move in record.moves]
    own = [index for index, move in enumerate(record.moves) if move.seat == 0]
    match tamper:
        case "change":
            links[0] = "c" * 32
        case "reorder":
            links[own[0]], links[own[1]] = links[own[1]], links[own[0]]
        case _:
            links[0 if tamper == "drop first" else 5] = None
    moves = [move.but(link=link) for move, link in zip(record.moves, links, strict=True)]
    with pytest.raises(Mismatch):
        verify(record.but(moves=moves))
