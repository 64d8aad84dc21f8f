"""Format 1 knew seats and no members, and its logs know people by name alone."""

from collections.abc import Sequence
from hashlib import sha256

from pydantic_core import from_json

from yourturn_engine.fair import BOT_ENTROPY
from yourturn_engine.messages import MemberId
from yourturn_engine.model import Seat
from yourturn_engine.results.history import StoredResult
from yourturn_engine.rooms.member import BOT_PREFIX, member_id
from yourturn_engine.rooms.room import Room
from yourturn_engine.storage.parts import Json
from yourturn_engine.tables.seating import BOT_NAMES

RESIGNS = b'"action":{"type":"resign"}'
FACES = 24
LISTS = ("bench", "knocks", "displays", "revoked", "former", "notices", "subscribers", "erasures")
NEW_IN_A_ROOM: Json = {
    **dict.fromkeys(LISTS, ()),
    "open_seating": False,
    "seat_cap": None,
    "match_targets": {},
    "door": "open",
    "display_chat": False,
    "chat_mode": "text",
    "last_chat_id": 0,
    "receipts": {},
}
NEW_IN_A_MEMBER: Json = {
    **dict.fromkeys(("colour", "seen_at", "joined_at", "terms")),
    "other_points": {},
    "leaving": False,
    "queued": False,
}


def migrate(old: Json) -> Json:
    """To format 2. Whoever has sat longest is the owner."""
    first = min((one["arrival"] for one in old["seats"] if one and one["key"]), default=None)

    def as_member(player: Json) -> Json:
        key, arrival = player["key"], player["arrival"]
        return {
            **NEW_IN_A_MEMBER,
            **player,
            "id": member_id(key, arrival) if key else BOT_PREFIX + player["name"],
            "role": "owner" if key and arrival == first else "member",
            "face": arrival % FACES,
            "ticket": arrival,
            "first_round": 1 if old["round"] else None,
        }

    seats = [player and as_member(player) for player in old["seats"]]
    ids = [player and player["id"] for player in seats]

    def with_speaker(line: Json) -> Json:
        namesakes = [
            one["id"] for one in seats if one and one["key"] and one["name"] == line["name"]
        ]
        in_that_seat = [who for who in namesakes if ids.index(who) == line["seat"]]
        return {**line, "member": next(iter(in_that_seat or namesakes), None)}

    table = old["table"]
    finished = old["round"] - (table is not None and table["state"]["turn"] is not None)
    # Someone may have got up since a finished round.
    players = [who or f"gone-{seat}" for seat, who in enumerate(ids)]
    return {
        **NEW_IN_A_ROOM,
        **old,
        "seats": seats,
        "table": table and {"waits": (), "rules_version": 1, **table, "players": players},
        "counter": max((one["arrival"] for one in seats if one), default=-1) + 1,
        "claims": [{**claim, "member": ids[claim["seat"]]} for claim in old["claims"]],
        "chat": list(map(with_speaker, old["chat"])),
        "has_history": finished > 0,
        "unfiled_rounds": finished,
    }


def worth_keeping(entries: Sequence[bytes]) -> list[bytes]:
    """Of a piece of a log, what `result_from` could need: its ends, and any resignation."""
    last = len(entries) - 1
    return [entry for i, entry in enumerate(entries) if i in (0, last) or RESIGNS in entry]


def result_from(room: Room, log: Sequence[bytes]) -> StoredResult:
    """Only the winner was stored, so the rest share a place, above those who resigned."""
    opening, winner = from_json(log[0]), from_json(log[-1])["winner"]
    resigned: list[Seat] = [from_json(entry)["seat"] for entry in log if RESIGNS in entry]
    ids, strangers = _identify(room, opening["names"], opening["entropy"])
    rest = [seat for seat in range(len(ids)) if seat != winner and seat not in resigned]
    places = [[winner], rest, *([seat] for seat in reversed(resigned))]
    return StoredResult(
        round=opening["round"],
        game=opening["game"],
        ended_at=None,
        places=[[ids[seat] for seat in place] for place in places if place],
        winners=[ids[winner]],
        names=strangers,
    )


def _identify(
    room: Room, names: list[str], entropy: list[str]
) -> tuple[list[MemberId], dict[MemberId, str]]:
    """By name, which is all that was stored. Also gives the names of those who have gone."""
    ids: list[MemberId] = []
    strangers: dict[MemberId, str] = {}
    for name, given in zip(names, entropy, strict=True):
        known = [one.id for one in room.members.values() if one.name == name and one.id not in ids]
        if known:
            ids.append(known[0])
        elif name in BOT_NAMES and given == BOT_ENTROPY:
            ids.append(BOT_PREFIX + name)
        else:
            namesakes = list(strangers.values()).count(name)
            ids.append(sha256(f"{namesakes}:{name}".encode()).hexdigest()[:10])
            strangers[ids[-1]] = name
    return ids, strangers
