"""Any sequence of commands and visits, by people with several tokens each, from a seed.

`Club` stores the room and reads it back after every change.
"""

import copy
from collections import Counter
from contextlib import suppress

import pytest

from tests.engine.any_step import COMMANDS, MATCH, SLOW, fields_for, is_offered
from tests.engine.rooms import Club, Session
from yourturn_engine.errors import Refusal
from yourturn_engine.records.replay import verify
from yourturn_engine.rooms import alerts, displays
from yourturn_engine.rooms.member import Visitor, is_bot
from yourturn_engine.rooms.subscriber import Subscription

STEPS = 400
PEOPLE = ["key-0", "key-1", "key-2", "key-3", "latecomer", "stranger", "prankster"]
SEATING = ["sit", "sit", "sit", "sit_out", "stand_in", "free_seat"]
# Refusals of what a command says, of which `may` knows nothing.
FAULTS_IN_FIELDS = {
    "act": {"not_your_turn", "not_allowed", "stale"},
    "ready": {"stale_terms"},
    "leave": {"mid_round"},
    "configure": {"seat_count", "seat_counts", "too_few_seats", "match_under_way"},
    "split": {"match_under_way", "seat_count"},
    "answer_claim": {"no_such_claim", "still_here"},
    "answer_knock": {"outranked", "still_here", "no_such_member"},
    "sit": {"seat_taken", "mid_round", "in_tournament"},
    "set_look": {"mid_round"},
    "offer": {"offer_not_allowed"},
    "delete_chat": {"not_cohost"},
}


class Evening:
    """A token is its person's name, and after their first a slash and a number."""

    def __init__(self, seed):
        pace = [None, SLOW, 30][seed % 3]
        game, options = ("four", {}) if seed % 4 == 3 else ("uno", MATCH)
        self.club = club = Club(game, people=4, seed=seed, options=options, turn_seconds=pace)
        club.start().win("key-1").start()
        self.chance, self.tokens, self.watching = club.chance, PEOPLE[:4], {}
        self.askers, self.talked_of = [], club.id("key-1")
        self.holders, self.agreed, self.accepted = {}, set(), Counter()
        self.note_newcomers()

    def seen_by(self, key):
        return self.club.seen_by(key, self.watching.get(key))

    def note_newcomers(self):
        for member in self.club.room.members.values():
            self.holders.setdefault(member.id, member.key.split("/")[0])

    def step(self):
        """Gives the token that acted, or None if time did."""
        club, pick, luck = self.club, self.chance.choice, self.chance.random()
        members = [one.key for one in club.room.members.values()]
        here = [one for one in members if one in club.present]
        # The owner and co-hosts may do the most, so they do twice as much.
        here += [one for one in here if club.member(one).rank]
        key = pick(here if here and self.chance.random() < 0.8 else [*members, *self.tokens])
        rare = ("leave", "remove", "free_seat") if luck < 0.9 or len(members) < 4 else ()
        if luck < 0.09 or not members:
            key = f"{pick(PEOPLE)}/{len(self.tokens)}"
            self.tokens.append(key)
            with suppress(Refusal):
                self.visit(key)
        elif luck < 0.15:
            club.present.discard(key)
        elif luck < 0.2:
            club.now += 61_000
            club.change(lambda old, _: old.with_room(old.room.but()))
            return None
        elif luck < 0.27:
            self.play_on(pick([1, 3, 3, 3, 2000]))
            return None
        elif luck < 0.36:
            self.start_a_round(key)
        elif luck < 0.42 and self.askers:
            # An asker's own other tokens are the likeliest to say yes.
            person = pick(self.askers).split("/")[0]
            key = pick([one for one in here if one.startswith(person)] + [key])
            club.arrive(key)
            self.send(key, "answer_claim")
        elif luck < 0.5:
            # Some commands are seldom offered, so the walk takes its chance when they are.
            offered = [(one, kind) for one in here for kind in self.seen_by(one).may]
            offered = [one for one in offered if one[1] not in rare]
            self.chance.shuffle(offered)
            key, kind = min(offered or [(key, "chat")], key=lambda one: self.accepted[one[1]])
            self.send(key, kind)
        else:
            club.arrive(key)
            kinds = [
                one for one in pick([self.seen_by(key).may, SEATING, COMMANDS]) if one not in rare
            ]
            self.send(key, pick(kinds or ["chat"]))
        return key

    def visit(self, key):
        """By each of the routes that change a room."""
        club, pick = self.club, self.chance.choice
        way = pick(["join", "join", "seat", "claim", "claim", "claim", "display", "subscribe"])
        name, visitor = pick(["Ana", "key-0", "key-1"]), Visitor(key=key, check="1234")
        if way == "join" or not club.room.members:
            club.join(key, name)
        elif way == "seat":
            club.take_seat(key, name)
        elif way == "claim":
            wanted = pick(list(club.room.members.values()))
            club.present.discard(wanted.key)
            club.claim(key, **pick([{"seat": pick(range(4))}, {"member": wanted.id}]))
            self.talked_of = wanted.id
            self.askers = [*self.askers[-1:], key]
        elif way == "display":
            club.change(lambda old, at: old.with_room(displays.add(old.room, visitor, at, True)))
        else:
            holder = pick(self.tokens)
            browser = Subscription(**dict.fromkeys(Subscription.model_fields, "en"))
            club.change(lambda old, _: old.with_room(alerts.subscribe(old.room, holder, browser)))

    def send(self, key, kind):
        """It is accepted just if `may` has it."""
        club, seen = self.club, self.seen_by(key)
        owner = max(club.room.members.values(), key=lambda one: one.rank)
        all_seen = club.seen_by(owner.key, seen.table)
        count = self.chance.choice([1, 8])
        tries = [fields_for(self.chance, kind, all_seen, self.talked_of) for _ in range(count)]
        fields = max(tries, key=lambda fields: is_offered(seen, kind, fields))
        if kind == "act":
            own = club.whole.running_at(club.room.table_of(seen.me))
            legal = club.state_for(own.seat_of(seen.me), own).legal if own else []
            action = self.chance.choice(legal).model_dump() if legal else {"type": "roll"}
            fields = {"seq": own.seq if own else 0, "action": action}
        if "table" in fields:
            seen = club.seen_by(key, fields["table"])
        before, offered = club.whole, is_offered(seen, kind, fields)
        if kind == "ready":
            self.agreed.add(seen.me)
        try:
            club.send(key, kind, watching=self.watching.get(key), **fields)
        except Refusal as refusal:
            is_about_fields = refusal.reason in FAULTS_IN_FIELDS.get(kind, ()) or kind == "act"
            if offered and not is_about_fields:
                pytest.fail(f"{kind} {fields} is offered, and refused for {refusal.reason}")
            return
        is_giving_up_waiting = kind == "leave" and seen.me is None
        is_said_again = kind == "ready" and club.whole == before
        assert offered or is_giving_up_waiting or is_said_again, (
            f"{kind} {fields} is not offered, and is accepted"
        )
        self.accepted[kind] += 1
        if kind == "watch":
            self.watching[key] = fields["table"]
        sender = before.room.members.get(seen.me)
        for who, was in before.room.members.items():
            now = club.room.members.get(who, was)
            if now.key != was.key and (sender.id == who or sender.rank > was.rank):
                self.holders[who] = now.key.split("/")[0]

    def start_a_round(self, key):
        club = self.club
        club.arrive(key)
        if club.member(key):
            table = club.room.table_followed(club.member(key), self.watching.get(key))
            for other in [club.key(who) for who in table.people if not table.playing]:
                if other in club.present:
                    self.send(other, "ready")
            self.send(key, "start")

    def play_on(self, moves):
        club = self.club
        for table_id in list(club.room.tables):
            for _ in range(moves):
                round_ = club.whole.running_at(club.room.tables.get(table_id))
                if round_ is None or round_.pause:
                    break
                seat = round_.state.turn
                if round_.is_automated(seat):
                    club.wait_for_deadline(round_)
                elif moves > 100 and self.chance.random() < 0.1:
                    club.send(club.key(round_.setup.roster[seat]), "resign")
                else:
                    club.act(seat, self.chance.choice(club.state_for(seat, round_).legal), round_)


def check_hands(evening):
    """A token has a seat, and so its hand, only as the person whose place that is."""
    for key in evening.tokens:
        if member := evening.club.member(key):
            assert evening.holders[member.id] == key.split("/")[0], f"{key} has another's place"


def check_results(evening, before, history):
    club = evening.club
    assert club.history[: len(history)] == history
    assert club.room.wins == Counter(who for one in club.results for who in one.winners)
    for number in club.whole.rounds.keys() - before.rounds.keys():
        people = {who for who in club.whole.rounds[number].setup.roster if not is_bot(who)}
        assert people <= evening.agreed, "Someone plays who did not agree to"
        evening.agreed -= people


def check_guest_changed_nothing_of_others(before, after, me):
    for who, member in before.room.members.items():
        assert who == me or after.room.members[who].rank >= member.rank
    for table in before.room.tables.values():
        for key, match in table.matches.items():
            if not match.is_over and set(match.point_holders) - {me}:
                kept = table.id in after.room.tables and after.room.tables[table.id].matches[key]
                assert table.id not in after.room.tables or kept.target == match.target
        if (old := before.running_at(table)) is None:
            continue
        new, seat = after.rounds.get(old.setup.number), old.seat_of(me)
        people = {one for one in old.state.playing if not is_bot(old.setup.roster[one])}
        if new is None:
            assert people <= {seat, *old.leaving}, "A guest ended another's round"
            continue
        assert new.turn_seconds == old.turn_seconds
        assert set(new.leaving) - set(old.leaving) <= {seat}
        if seat is None or old.is_slow:
            assert set(new.stand_ins) - set(old.stand_ins) <= {seat}
            assert new.pause in (old.pause, None)
        if seat is None:
            assert (new.position, new.pause, new.offer) == (old.position, old.pause, old.offer)


def check_play_can_go_on(club):
    """The least of those who are here does it alone. The others may all have walked away."""
    here = [one for one in club.room.members.values() if one.key in club.present]
    if not here:
        return
    trial = copy.copy(club)
    trial.__class__ = Session
    trial.chance, trial.logs = copy.copy(club.chance), copy.deepcopy(club.logs)
    trial.history, trial.present = [], set(club.present)
    me = min(here, key=lambda one: (one.rank, -one.arrival)).key
    finish_own_round(trial, me)
    start_a_new_round(trial, me)
    number = trial.room.table_of(trial.id(me)).last_round
    finish_own_round(trial, me)
    verify(trial.record(number))


def finish_own_round(club, me):
    club.arrive(me)
    while club.room.is_playing(club.id(me)):
        round_ = club.whole.running_at(club.room.table_of(club.id(me)))
        turn = round_.state.turn
        if round_.pause:
            club.send(me, "unpause")
        elif round_.is_automated(turn) or round_.turn_seconds:
            club.wait_for_deadline(round_)
        elif turn == round_.seat_of(club.id(me)):
            club.act(turn, club.chance.choice(club.state_for(turn, round_).legal), round_)
        else:
            club.now += 61_000
            club.send(me, "stand_in", seat=turn)


def start_a_new_round(club, me):
    seen = club.seen_by(me)
    has_tournament = seen.tournament and not seen.tournament.over
    if has_tournament and "open_table" not in seen.may:
        club.send(me, "sit_out")
    table = club.room.table_followed(club.member(me), None)
    has_seat = table.seat_of(club.id(me)) is not None
    if table.playing or has_tournament or not has_seat or len((*table.people, *table.queue)) > 5:
        club.send(me, "open_table", game="snakes", options={})
    steps = [
        ("configure", {"game": "snakes", "options": {}, "open_seating": True, "seats": 6}),
        ("add_bot", {}),
        ("start", {"without_absent": True}),
    ]
    for kind, fields in steps:
        club.ready(me)
        club.now += 121_000
        seen = club.seen_by(me)
        if seen.status == "playing":
            return
        if kind != "add_bot" or len(seen.seats) < 6:
            club.send(me, kind, **fields)


def play_an_evening(seed):
    evening = Evening(seed)
    club = evening.club
    for step in range(STEPS):
        before, history = club.whole, list(club.history)
        key = evening.step()
        evening.note_newcomers()
        check_hands(evening)
        check_results(evening, before, history)
        actor = before.room.member_with(key)
        if key and not (actor and actor.rank):
            check_guest_changed_nothing_of_others(before, club.whole, actor and actor.id)
        if club.room is not before.room and step % 8 == seed % 8:
            check_play_can_go_on(club)
    return evening


def test_no_guest_sees_a_hand_or_spoils_a_round_and_play_can_always_go_on():
    evenings = [play_an_evening(seed) for seed in range(8)]
    rounds = [len(one.club.results) for one in evenings]
    assert min(rounds) > 0
    assert sum(rounds) > 3 * len(evenings), "The walk has stopped finishing rounds"
    accepted = sum((one.accepted for one in evenings), Counter())
    assert len(set(COMMANDS) - accepted.keys()) <= 2, "The walk has stopped reaching commands"
