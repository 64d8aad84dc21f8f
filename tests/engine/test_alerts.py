"""Who is notified of what."""

import pytest

from tests.engine.rooms import Club
from yourturn_engine.rooms import alerts
from yourturn_engine.rooms.subscriber import Subscription
from yourturn_engine.tables import timers

HOUR = 3600


def browser(name):
    return Subscription(id=name, endpoint=name, p256dh="", auth="", language="en", contact="")


class Subscribed(Club):
    """Both people have subscribed, and nobody is looking."""

    def __init__(self, game="snakes", **more):
        super().__init__(game, **more)
        for key in ("key-0", "key-1"):
            self.subscribe(key, key)
        self.look()

    def subscribe(self, key, name):
        self.change(lambda old, _: old.with_room(alerts.subscribe(old.room, key, browser(name))))

    def look(self, *keys):
        self.hidden = {"key-0", "key-1"} - set(keys)

    @property
    def next_due(self):
        times = [
            alerts.due_in_room(self.room),
            *map(alerts.due_in_round, self.whole.rounds.values()),
        ]
        return min((at for at in times if at is not None), default=None)

    def told(self):
        def take(old, context):
            change, self.deliveries = alerts.take(old, context, self.now)
            return change

        self.change(take)
        return {one.subscriber.key: one.alert.kind for one in self.deliveries}

    def put_back(self, delivery):
        self.change(lambda old, _: alerts.put_back(old, delivery, self.now, wait=0))


def test_each_turn_is_told_once_however_many_moves_it_takes():
    club = Subscribed("ludo").start()
    assert club.told() == {"key-0": "turn", "key-1": "start"}
    for _ in range(80):
        before = club.state.turn
        club.move()
        passed = club.state.turn != before
        assert club.told() == ({f"key-{club.state.turn}": "turn"} if passed else {})
        assert club.next_due is None


def test_a_move_among_people_who_are_looking_writes_only_its_round():
    club = Subscribed()
    club.look("key-0", "key-1")
    club.start().move()
    assert club.written == {}


def test_a_turn_that_has_been_played_is_no_longer_told():
    club = Subscribed().start()
    club.move()
    assert club.told() == {"key-1": "turn"}


@pytest.mark.parametrize(("stays", "told"), [(True, {}), (False, {"key-0": "turn"})])
def test_a_slow_turn_is_told_after_all_if_the_connection_was_dead(stays, told):
    club = Subscribed(turn_seconds=HOUR)
    club.look("key-0", "key-1")
    assert club.start().told() == {}
    club.now = club.next_due
    if not stays:
        club.look()
    assert club.told() == told
    assert club.round.alerts == {}


def test_a_slow_turn_gets_one_reminder_and_the_end_of_its_round_is_told():
    club = Subscribed(turn_seconds=HOUR).start()
    club.told()
    club.now = club.next_due
    assert timers.timer_ends(club.round)[0] - club.now == 15 * 60_000
    assert club.told() == {"key-0": "reminder"}
    assert club.next_due is None
    club.wait_for_deadline()
    assert club.told() == {"key-1": "turn"}
    club.look("key-1")
    assert club.win("key-0").told() == {"key-0": "over"}


def test_the_last_one_whom_a_slow_lobby_waits_for_is_told():
    club = Subscribed(turn_seconds=HOUR)
    club.ready("key-1")
    assert club.told() == {"key-0": "ready"}
    club.send("key-1", "chat", text="Whenever you like")
    assert club.told() == {}


def test_a_knock_or_a_claim_is_told_to_those_who_can_answer_it():
    club = Subscribed()
    club.send("key-0", "set_door", door="knock")
    club.join("stranger")
    assert club.told() == {"key-0": "knock"}
    club.send("key-1", "chat", text="Who is that?")
    assert club.told() == {}
    club.claim("new-phone", seat=1)
    assert club.told() == {"key-0": "knock", "key-1": "knock"}
    club.claim("prank", seat=0)
    assert club.told() == {"key-0": "knock"}


def test_what_no_service_takes_is_tried_a_few_times():
    club = Subscribed()
    club.look("key-1")
    club.start()
    tries = 0
    while (due := club.next_due) is not None:
        club.now, tries = due, tries + 1
        assert club.told() == {"key-0": "turn"}
        club.put_back(club.deliveries[0])
    assert tries == 5


def test_what_no_service_took_is_not_tried_again_in_a_later_turn():
    club = Subscribed()
    club.look("key-1")
    assert club.start().told() == {"key-0": "turn"}
    (refused,) = club.deliveries
    club.move()
    club.move()
    assert club.told() == {"key-0": "turn"}
    club.put_back(refused)
    assert club.next_due is None


def test_a_member_keeps_only_their_latest_subscriptions():
    club = Subscribed()
    for name in "abcdeb":
        club.subscribe("key-0", name)
    ana = club.room.subscribers[club.id("key-0")]
    assert [one.id for one in ana.subscriptions] == list("bcde")


@pytest.mark.parametrize("way", ["leave", "remove", "claim"])
def test_subscriptions_end_with_the_token(way):
    club = Subscribed()
    if way == "leave":
        club.send("key-1", "leave")
    elif way == "remove":
        club.send("key-0", "remove", member=club.id("key-1"))
    else:
        club.present.remove("key-1")
        club.claim("new-phone", seat=1)
        club.send("key-0", "answer_claim", id="1234", approve=True)
    assert [one.key for one in club.room.subscribers.values()] == ["key-0"]
