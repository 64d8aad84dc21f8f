"""Any sequence of commands, by members and strangers, from a seed."""

from contextlib import suppress

import pytest

from tests.engine.rooms import KEYS, Club
from yourturn_engine.errors import Refusal
from yourturn_engine.records.replay import verify
from yourturn_engine.rooms.rights import COMMANDS

STEPS = 250
NO_RIGHT = {"not_host", "not_cohost", "not_owner", "mid_round", "not_seated", "chat_off"}
MATCH = {"match_points": 10_000}


def fields_for(club, kind):
    pick, room = club.chance.choice, club.room
    member = pick([one.id for one in (*room.players.values(), *room.bench)] or ["nobody"])
    seat, approve = pick(range(7)), pick([True, True, False])
    setting = [
        {"game": "snakes"},
        {"game": "ludo", "options": {"quick": True, "teams": True}},
        {"game": "uno", "options": MATCH},
        {"options": {}},
        {"seats": pick([2, 3, 4])},
        {"open_seating": pick([True, True, False])},
    ]
    return {
        "ready": {"entropy": "a" * 32, "terms": pick([None, room.terms])},
        "act": {"seq": room.seq, "action": {"type": "roll"}},
        "chat": {"text": pick(["hello", "👍"])},
        "rename": {"name": pick(KEYS)},
        "leave": {"erase": pick([True, False])},
        "free_seat": {"seat": seat},
        "configure": pick(setting),
        "set_timer": {"turn_seconds": pick([None, 30, 86_400])},
        "stand_in": {"seat": seat},
        "answer_claim": {"id": pick([one.id for one in room.claims] or [""]), "approve": approve},
        "start": {"without_absent": pick([True, False])},
        "sit": pick([{}, {"seat": seat}, {"member": member}]),
        "sit_out": pick([{}, {"member": member}]),
        "set_look": {"colour": pick(["red", "blue"])},
        "set_door": {"door": pick(["open", "open", "knock", "closed"])},
        "answer_knock": {
            "id": pick([one.id for one in room.knocks] or [""]),
            "approve": approve,
            "member": pick([None, member]),
        },
        "answer_display": {"id": "", "approve": approve},
        "set_display_chat": {"on": approve},
        "remove": {"member": member},
        "set_role": {"member": member, "role": pick(["owner", "cohost", "member"])},
        "set_chat": {"mode": pick(["text", "reactions", "off"])},
    }.get(kind, {})


def holdings(club):
    """For each member's key: their rank, their wins, and their points in each game."""
    game = club.room.game
    return {
        one.key: (one.rank, one.wins, {game: one.points, **one.other_points}.get("uno", 0))
        for one in club.room.members
    }


def something_happens(club, step):
    """Gives the key that acted."""
    chance, luck = club.chance, club.chance.random()
    key = chance.choice([*(one.key for one in club.room.members), f"stranger-{step}"])
    if luck < 0.08:
        key = f"stranger-{step}"
        club.join(key)
    elif luck < 0.12:
        key = f"stranger-{step}"
        club.claim(key, chance.randrange(4), claim_id=str(step))
    elif luck < 0.2:
        club.present.discard(key)
    elif luck < 0.25:
        club.now += 61_000
    elif luck < 0.33 and club.present & set(holdings(club)):
        try:
            get_a_round_going(club)
        except Refusal as refusal:
            pytest.fail(f"At step {step}, no round could be started: {refusal}")
        return None
    else:
        club.arrive(key)
        kinds = [kind for kind in COMMANDS if kind != "delete_room"]
        kind = chance.choice([kind for kind in kinds if kind != "leave" or luck > 0.85])
        send_and_compare_with_may(club, key, kind)
    return key


def send_and_compare_with_may(club, key, kind):
    offered = kind in club.seen_by(key).may
    try:
        club.send(key, kind, **fields_for(club, kind))
    except Refusal as refusal:
        depends_on_fields = kind in ("sit", "sit_out", "set_look", "delete_chat", "answer_claim")
        if offered and refusal.reason in NO_RIGHT and not depends_on_fields:
            pytest.fail(f"{kind} was offered, and then refused: {refusal}")
        raise


def least_of_those_here(club):
    here = [one for one in club.room.members if one.key in club.present]
    return min(here, key=lambda one: one.rank).key


def get_a_round_going(club):
    """One member does it all. Anyone else may have left a tab open and walked away."""
    me = least_of_those_here(club)
    club.arrive(me)
    for _ in range(30):
        if club.room.status == "playing":
            return
        club.send(me, "resume")
        club.ready(me)
        club.now += 61_000
        for seat, player in club.room.players.items():
            if player.key != me and club.room.status != "playing":
                with suppress(Refusal):
                    club.send(me, "stand_in", seat=seat)
        if "configure" in club.seen_by(me).may:
            start_as_host(club, me)
    pytest.fail(f"No round could be started: {club.seen_by(me)}")


def start_as_host(club, me):
    club.send(me, "configure", game="uno", options=MATCH, open_seating=True, seats=10)
    if club.room.seat_of(me) is None and len(club.room.seats) == 10:
        # A table of nothing but stand-ins has nobody to ask for a round, so one makes way.
        seat = next(
            seat for seat, one in enumerate(club.seen_by(me).seats) if "free_seat" in one.may
        )
        club.send(me, "free_seat", seat=seat)
    club.send(me, "sit")
    if len(club.room.seats) < 2:
        club.send(me, "add_bot")
    club.ready(me)
    if "start" in club.seen_by(me).may:
        club.send(me, "start", without_absent=True)


def bring_it_to_an_end(club):
    me = least_of_those_here(club)
    club.arrive(me)
    while club.room.status == "playing":
        player = club.room.seats[club.state.turn]
        if player.automated or club.room.turn_seconds:
            club.wait_for_deadline()
        elif player.key == me:
            club.move()
        else:
            club.now += 61_000
            club.send(me, "stand_in", seat=club.state.turn)


@pytest.mark.parametrize("seed", range(12))
def test_nobody_without_the_right_costs_a_member_anything_and_play_can_always_go_on(seed):
    club = Club("uno", people=4, seed=seed, options=MATCH)
    club.start().win(KEYS[1])
    for step in range(STEPS):
        before, results, actor = holdings(club), list(club.summaries), None
        with suppress(Refusal):
            actor = something_happens(club, step)
        after = holdings(club)
        actor_rank = before[actor][0] if actor in before else 0
        for key, held in before.items():
            if key != actor and not actor_rank:
                assert key in after, (step, key)
                assert all(new >= old for old, new in zip(held, after[key], strict=True)), step
            elif key != actor and held[0] >= actor_rank:
                assert after[key][0] >= held[0], (step, key)
        assert club.summaries[: len(results)] == results
        assert [one.role for one in club.room.members].count("owner") == bool(after)
        assert len({one.name.lower() for one in club.room.members}) == len(after)

    if not club.room.members:
        club.join("latecomer")
    club.arrive(club.room.members[-1].key)
    get_a_round_going(club)
    bring_it_to_an_end(club)
    verify(club.record())
