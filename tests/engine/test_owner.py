"""A link that is safe to send: the owner, co-hosts, the door, and getting a place back."""

import pytest

from tests.engine.rooms import KEYS, Club
from yourturn_engine.errors import Refusal
from yourturn_engine.records.replay import verify
from yourturn_engine.results import history
from yourturn_engine.rooms import door
from yourturn_engine.rooms.audience import dismissal

ANA, BEN, CLEO, DEV = KEYS[:4]
NEW = "new-key"


def without_the_owner(people=3):
    club = Club(people=people)
    club.present.remove(ANA)
    return club


def knocked(*keys):
    club = Club()
    club.send(ANA, "set_door", door="knock")
    for key in keys:
        club.join(key)
    return club


def test_a_guest_who_is_host_has_no_power_over_people():
    club = without_the_owner()
    assert club.seen_by(BEN).host == 1
    assert club.refused(BEN, "free_seat", seat=0) == "outranked"
    assert club.refused(BEN, "sit_out", member=club.id(ANA)) == "outranked"
    assert club.refused(BEN, "remove", member=club.id(CLEO)) == "not_cohost"
    assert club.refused(BEN, "set_role", member=club.id(BEN), role="owner") == "not_owner"
    club.send(BEN, "free_seat", seat=2)
    assert (club.seated, club.room.knows(CLEO)) == ([ANA, BEN], True)


def test_a_cohost_removes_members_but_neither_the_owner_nor_a_cohost():
    club = Club(people=4)
    for key in (BEN, CLEO):
        club.send(ANA, "set_role", member=club.id(key), role="cohost")
    for key in (ANA, CLEO):
        assert club.refused(BEN, "remove", member=club.id(key)) == "outranked"
    club.send(BEN, "remove", member=club.id(DEV))
    assert not club.room.knows(DEV)


def test_the_room_always_has_one_owner():
    club = Club(people=3)
    assert club.refused(ANA, "set_role", member=club.id(ANA), role="member") == "owner_needed"
    club.send(ANA, "set_role", member=club.id(CLEO), role="owner")
    assert [member.role for member in club.room.members.values()] == ["cohost", "member", "owner"]
    club.send(CLEO, "leave")
    assert [member.role for member in club.room.members.values()] == ["owner", "member"]


def test_someone_removed_mid_round_loses_their_chat_and_stays_out():
    club = Club(people=3).start()
    club.send(CLEO, "chat", text="rude")
    club.send(BEN, "chat", text="oh dear")
    club.send(ANA, "remove", member=club.id(CLEO))
    assert (club.seated, [line.text for line in club.room.chat.values()]) == (
        [ANA, BEN, CLEO],
        ["oh dear"],
    )
    assert club.round.is_automated(2)
    assert dismissal(club.room, CLEO).reason == "removed"
    with pytest.raises(Refusal, match="door is shut"):
        club.take_seat(NEW)
    club.join(CLEO)
    assert club.seen_by(CLEO).outside
    club.send(ANA, "resign")
    club.send(BEN, "resign")
    assert (club.seated, list(map(club.key, club.results[0].winners))) == ([ANA, BEN], [CLEO])


def test_a_knock_is_shown_to_the_owner_alone_and_becomes_a_member_when_answered():
    club = knocked(CLEO, DEV)
    cleo, dev = club.seen_by(ANA).knocks
    assert (club.seen_by(BEN).knocks, club.seen_by(CLEO).knock) == ([], cleo.id)
    assert club.refused(BEN, "answer_knock", id=cleo.id, approve=True) == "not_cohost"
    club.send(ANA, "answer_knock", id=cleo.id, approve=True)
    club.send(ANA, "answer_knock", id=dev.id, approve=False)
    assert (club.seen_by(CLEO).me, club.seen_by(CLEO).you) == (cleo.id, 2)
    assert dismissal(club.room, DEV).reason == "knock_declined"


def test_knocks_cannot_flood_the_owner_or_push_out_someone_who_is_waiting():
    club = knocked(CLEO)
    for number in range(30):
        club.join(f"stranger-{number}")
        club.present.remove(f"stranger-{number}")
    knocks = club.seen_by(ANA).knocks
    assert (len(knocks), knocks[0].name) == (door.MOST_WAITING, CLEO)


def test_the_owner_can_say_that_a_knocker_is_a_member_come_back():
    club = knocked(NEW)
    ben = club.id(BEN)
    club.present.remove(BEN)
    club.send(ANA, "answer_knock", id=club.seen_by(NEW).knock, approve=True, member=ben)
    assert (club.id(NEW), club.room.knows(BEN)) == (ben, False)


@pytest.mark.parametrize("shut", ["knock", "closed"])
def test_an_outsider_is_shown_the_same_whatever_happens_inside(shut):
    club = Club(people=3)
    club.send(ANA, "set_door", door=shut)
    before = club.seen_by(None)
    club.send(ANA, "configure", options={"finish": "reach"})
    club.start().send(BEN, "chat", text="secret")
    assert club.seen_by(None) == before
    assert "key-" not in before.model_dump_json()


def test_a_round_that_is_ended_counts_for_nobody_and_can_still_be_checked():
    club = Club().start()
    club.move()
    assert club.refused(BEN, "end_round") == "not_cohost"
    club.send(ANA, "end_round")
    assert (club.status, club.wins, club.room.has_history) == ("waiting", [0, 0], False)
    assert [(one.round, one.ended_early, one.winners) for one in club.results] == [(1, True, [])]
    assert club.record().ended_early
    verify(club.record())


def test_anyone_may_end_a_round_that_only_bots_are_still_playing():
    club = Club()
    club.send(ANA, "add_bot")
    club.send(ANA, "add_bot")
    club.start().send(BEN, "resign")
    club.present.remove(ANA)
    club.send(BEN, "stand_in", seat=0)
    assert club.refused(BEN, "end_round") == "not_cohost"
    club.send(ANA, "resign")
    club.send(BEN, "end_round")
    assert club.status == "waiting"


@pytest.mark.parametrize("text", ["👍", "❤️", "👏🏽", "👩\u200d👩\u200d👧", "🇮🇳", "6️⃣"])
def test_chat_can_be_limited_to_reactions_or_switched_off(text):
    club = Club()
    club.send(ANA, "set_chat", mode="reactions")
    club.send(BEN, "chat", text=text)
    for words in ("hi", f"{text}{text}", f"{text} x"):
        assert club.refused(BEN, "chat", text=words) == "reactions_only"
    club.send(ANA, "set_chat", mode="off")
    assert club.refused(BEN, "chat", text=text) == "chat_off"
    assert "chat" not in club.seen_by(BEN).may


def test_a_member_deletes_their_own_lines_and_the_owner_any():
    club = Club()
    for key in (ANA, BEN, BEN):
        club.send(key, "chat", text="hello")
    assert club.refused(BEN, "delete_chat", id=1) == "not_cohost"
    assert club.refused(BEN, "delete_chat") == "not_cohost"
    club.send(BEN, "delete_chat", id=2)
    assert [line.id for line in club.room.chat.values()] == [1, 3]
    club.send(ANA, "delete_chat")
    club.send(ANA, "chat", text="again")
    assert [line.id for line in club.room.chat.values()] == [4]


@pytest.mark.parametrize(("erase", "name"), [(False, BEN), (True, "")])
def test_a_winner_who_leaves_stays_in_the_history(erase, name):
    club = Club().start().win(BEN)
    club.send(BEN, "chat", text="bye")
    club.send(BEN, "leave", erase=erase)
    tally = history.Tally(None)
    tally.add(history.StoredResult(**dict(one)) for one in club.results)
    rows = tally.leaderboard(club.room).rows
    assert [(row.name, row.wins, row.played) for row in rows] == [(name, 1, 1), (ANA, 0, 1)]
    assert len(club.room.chat) == (not erase)


def test_a_guest_cannot_give_away_the_owners_seat():
    club = Club("uno").start()
    club.present.remove(ANA)
    club.claim(NEW, seat=0)
    assert club.refused(BEN, "answer_claim", id="1234", approve=True) == "no_such_claim"
    assert (club.seated, club.seen_by(NEW).you) == ([ANA, BEN], None)


def test_a_member_whose_place_the_owner_gave_away_is_told_by_whom():
    club = Club()
    club.present.remove(BEN)
    club.claim(NEW, seat=1)
    club.send(ANA, "answer_claim", id="1234", approve=True)
    assert dismissal(club.room, BEN).details == {"by": ANA}


def test_behind_a_shut_door_only_the_owner_or_a_cohost_answers_a_claim():
    club = Club(people=3)
    club.send(ANA, "set_door", door="closed")
    club.present.remove(CLEO)
    club.claim(NEW, seat=2)
    club.claim("other-key", seat=5, claim_id="9999")
    assert [len(club.seen_by(key).claims) for key in (ANA, BEN, NEW, "other-key")] == [1, 0, 1, 1]
    assert club.refused(BEN, "answer_claim", id="1234", approve=True) == "no_such_claim"
    club.send(ANA, "answer_claim", id="1234", approve=True)
    assert club.seen_by(NEW).you == 2
