"""What anyone might do next in a room, chosen from a seed. It reads only what clients are sent."""

from typing import get_args

from yourturn_engine.messages import Command

COMMANDS = [get_args(one.model_fields["type"].annotation)[0] for one in get_args(Command)]
MATCH = {"match_points": 10_000}
SLOW = 86_400


def fields_for(chance, kind, seen, talked_of):
    """`seen` is the owner's `room` message, so even a stranger names things that exist.

    Faults come of several commands about one person, so `talked_of` is often the member named.
    """
    pick = chance.choice

    def any_id(among):
        return pick([one.id for one in among] or ["none"])

    def any_game():
        return pick(
            [
                {"game": "snakes"},
                {"game": "four"},
                {"game": "spades"},
                {"game": "ludo", "options": {"quick": True, "teams": True}},
                {"game": "uno", "options": MATCH},
                {"game": "uno", "options": {**MATCH, "teams": True}},
            ]
        )

    member, seat = pick([any_id(seen.members), talked_of]), chance.randrange(len(seen.seats) + 1)
    approve, table = pick([True, True, False]), pick([one.id for one in seen.tables] or [1])
    terms = [{"options": {}}, {"seats": pick([2, 3, 4])}, {"open_seating": approve}]
    return {
        "ready": {"entropy": "a" * 32, "terms": pick([None, seen.terms])},
        "chat": {"text": "👍"},
        "rename": {"name": pick(["Ana", "Ben", "Cleo"])},
        "leave": {"erase": approve},
        "add_bot": {"level": pick(["easy", "normal"])},
        "set_level": {"seat": seat, "level": "easy"},
        "free_seat": {"seat": seat},
        "configure": pick([any_game(), *terms]),
        "set_timer": {"turn_seconds": pick([None, 30, SLOW])},
        "stand_in": {"seat": seat},
        "answer_claim": {"id": any_id(seen.place_claims), "approve": approve},
        "start": {"without_absent": True},
        "sit": pick(
            [{}, {"seat": seat}, {"member": member}, {"member": talked_of}, {"table": table}]
        ),
        "sit_out": pick([{}, {"member": member}]),
        "set_look": pick([{"face": 3}, {"colour": pick(["red", "blue"])}]),
        "set_door": {"door": pick(["open", "open", "knock", "closed"])},
        "answer_knock": {
            "id": any_id(seen.knocks),
            "approve": approve,
            "member": pick([None, member]),
        },
        "answer_display": {"id": any_id(seen.displays), "approve": approve},
        "set_display_chat": {"on": approve},
        "remove": {"member": member},
        "set_role": {"member": member, "role": pick(["owner", "cohost", "member"])},
        "set_chat": {"mode": pick(["text", "reactions", "off"])},
        "seen_notices": {"id": 10**6},
        "set_details": {"title": "Sunday", "next_at": "2030-01-01T19:00:00+01:00"},
        "watch": {"table": table},
        "open_table": any_game(),
        "split": {**any_game(), "size": pick([None, 4])},
        "start_tournament": {"format": pick(["knockout", "league"]), **any_game()},
        "offer": {"kind": pick(["draw", "take_back"])},
        "answer_offer": {"approve": approve},
    }.get(kind, {})


def is_offered(seen, kind, fields):
    """Whether `may` has the command, for the seat or the member that it names."""
    if kind not in seen.may:
        return False
    if kind in ("stand_in", "free_seat", "set_level"):
        info = dict(enumerate(seen.seats)).get(fields["seat"])
        return info is not None and kind in info.may
    is_about_another = fields.get("member", seen.me) != seen.me
    if kind in ("sit", "sit_out", "remove", "set_role") and is_about_another:
        return any(one.id == fields["member"] and kind in one.may for one in seen.members)
    return kind not in ("remove", "set_role")
