"""Format 2 kept the people, the one table, its round and the score in one record.

This works on plain data, so that it does not change with today's models. What format 2 left out
of a stored value, it left at the defaults that are named here.
"""

from contextlib import suppress
from typing import Any, NamedTuple

from pydantic_core import from_json

from yourturn_engine.errors import Refusal
from yourturn_engine.game import AnyGame
from yourturn_engine.games import GAMES
from yourturn_engine.results.match import side_size
from yourturn_engine.rooms.member import BOT_PREFIX, is_bot
from yourturn_engine.storage import format_1
from yourturn_engine.storage.old_logs import Erasure
from yourturn_engine.storage.parts import HEAD, Json, Parts
from yourturn_engine.tables.game_choice import GameChoice
from yourturn_engine.tables.seating import BOT_NAMES
from yourturn_engine.tables.table import FIRST_TABLE

MEMBER_FIELDS = ("id", "key", "name", "arrival", "role", "face", "colour", "seen_at", "first_round")
TURN_ALERTS = ("turn", "reminder")


class Unfinished(NamedTuple):
    """What an older format left to be done in the room's past rounds."""

    unfiled_rounds: int  # those up to this one have no result
    erasures: list[Erasure]


def migrate(parts: Parts) -> tuple[Json, dict[int, Json], Unfinished]:
    head = from_json(parts[HEAD])
    old = _assembled(head["room"], parts) if head.get("parts") else head["room"]
    if head["format"] == 1:
        old = format_1.migrate(old)
    people = {one["id"]: one for one in (*old["seats"], *old["bench"]) if one}
    names = {one["id"]: one["name"] for one in (*old["former"], *people.values())}

    def named(who: str | None) -> Json | None:
        return {"id": who, "name": names.get(who, "")} if who else None

    choice = {"game": old["game"], "options": old["options"]}
    table, round_ = _table(old, people, {**choice, "game_version": head.get("game_version", 1)})
    if round_ and not head.get("parts"):
        round_["game_version"] = head.get("game_version", round_["game_version"])
    members = sorted((one for one in people.values() if one["key"]), key=lambda one: one["arrival"])
    room = {
        "code": old["code"],
        "settings": {name: old[name] for name in ("door", "chat_mode", "display_chat")},
        "counter": max(old["counter"], FIRST_TABLE + 1),
        "last_round": old["round"],
        "named_logs": old["round"],
        "last_chat_id": max([old["last_chat_id"], *(line["id"] for line in old["chat"])]),
        "wins": {who: one["wins"] for who, one in people.items() if one["wins"]},
        "has_history": old["has_history"],
        "knocks": [{**one, "check": _check_for(one["id"])} for one in old["knocks"]],
        "claims": list(map(_with_check, old["claims"])),
        "displays": list(map(_with_check, old["displays"])),
        "revoked": [{**one, "by": named(one["by"])} for one in old["revoked"]],
        "notices": [
            {**one, "member": named(one["member"]), "by": named(one["by"])}
            for one in old["notices"]
            if one["kind"] != "seat_returned"
        ],
        "tables": {FIRST_TABLE: table},
        "members": {one["id"]: _member(one, table) for one in members},
        "former": {one["id"]: {**one, "first_round": 1} for one in old["former"]},
        "chat": {line["id"]: line for line in old["chat"]},
        "receipts": old["receipts"],
        "subscribers": {one["id"]: _subscriber(one) for one in old["subscribers"]},
    }
    erasures = [Erasure(one["id"], one["name"], one["first_round"]) for one in old["erasures"]]
    return (
        room,
        {old["round"]: round_} if round_ else {},
        Unfinished(old["unfiled_rounds"], erasures),
    )


def _assembled(head: Json, parts: Parts) -> Json:
    def of_kind(kind: str) -> Json:
        prefix = f"{kind}:"
        return {
            n.removeprefix(prefix): from_json(v) for n, v in parts.items() if n.startswith(prefix)
        }

    people = of_kind("member")
    has_round = "table" in parts
    return {
        **head,
        "seats": [who and people[who] for who in head["seats"]],
        "bench": [one for who, one in people.items() if who not in head["seats"]],
        "former": sorted(of_kind("former").values(), key=lambda one: one["left"]),
        "chat": sorted(of_kind("chat").values(), key=lambda one: one["id"]),
        "subscribers": sorted(of_kind("push").values(), key=lambda one: one["id"]),
        "receipts": of_kind("receipts"),
        "table": from_json(parts["round"]) | from_json(parts["table"]) if has_round else None,
    }


def _is_playing(old: Json) -> bool:
    return old["table"] is not None and old["table"]["state"]["turn"] is not None


def _table(old: Json, people: Json, choice: Json) -> tuple[Json, Json | None]:
    played = old["table"]
    playing = _is_playing(old)
    holders = [one and one["id"] for one in old["seats"]]
    roster = _each_once(played["players"] or holders, people, with_bots=True) if played else []
    seats = roster if playing else _each_once(_lenders(holders, people), people, with_bots=False)
    seats = [who for who in seats if who or not old["open_seating"]]
    # Whoever had borrowed a seat waits for one of their own.
    waiting = [one for who, one in people.items() if one["key"] and who not in seats]
    queue = [one for one in waiting if one["queued"] or one["id"] in holders]
    table = {
        "id": FIRST_TABLE,
        "choice": choice,
        "turn_seconds": old["turn_seconds"],
        "open_seating": old["open_seating"],
        "seat_cap": old["seat_cap"],
        "seats": [who and _sitter(who, people.get(who, {})) for who in seats],
        "queue": [one["id"] for one in sorted(queue, key=lambda one: one["ticket"])],
        "ready": {
            who: {"entropy": one["entropy"], "terms": one["terms"]}
            for who, one in people.items()
            if one["entropy"]
        },
        "next_secret": old["next_secret"],
        "playing": playing,
        "rounds_started": old["round"],
        "last_round": old["round"],
        "last_seq": played["seq"] if played and not playing else old["retired_seq"],
        "matches": _matches(old, people, choice, roster or seats),
    }
    if played is None:
        return table, None
    table["setup"] = {
        "number": old["round"],
        "table": FIRST_TABLE,
        "choice": choice,
        "rules_version": played["rules_version"],
        "roster": roster,
        "levels": {seat: "normal" for seat, who in enumerate(roster) if is_bot(who)},
        "seed": [played["secret"], played["entropy"]],
        "first_seq": played["first_seq"],
        "points": [people.get(who, {}).get("points", 0) for who in roster],
    }
    return table, _round(old, people, roster, holders if playing else [])


def _round(old: Json, people: Json, roster: list[Any], holders: list[Any]) -> Json:
    played = old["table"]
    seats = {who: seat for seat, who in enumerate(roster) if not is_bot(who)}
    controlled = {seat: people.get(who) for who, seat in seats.items() if holders}
    leaving = [seat for seat, one in controlled.items() if one is None or one["leaving"]]
    away = [seat for seat, one in controlled.items() if one and one["stand_in"]]
    subscribed = {seats[one["id"]]: one for one in old["subscribers"] if one["id"] in seats}
    state = {"state": played["state"], "dice_position": played["dice_position"]}
    return {
        **{name: played[name] for name in ("events", "seq", "fresh_seq", "clock_start", "waits")},
        "game_version": played.get("game_version", played["rules_version"]),
        "position": {**state, "chains": {}, "links_digest": None, "undo": {}},
        "by": None if played["timed_out"] is None else "timer",
        "mover": played["timed_out"],
        "turn_seconds": old["turn_seconds"],
        "ticked_at": played["clock_start"],
        "stand_ins": sorted({*away, *leaving}),
        "leaving": leaving,
        "subscribed": sorted(subscribed),
        "alerts": {seat: one["alert"] for seat, one in subscribed.items() if _is_about_turn(one)},
        "reminded": {
            seat: one["reminded_of"] for seat, one in subscribed.items() if one["reminded_of"]
        },
    }


def _lenders(holders: list[Any], people: Json) -> list[Any]:
    """Format 2 could lend a seat. It goes back, unless its member has found another."""
    lenders = [who and people[who].get("holds_for") for who in holders]
    pairs = zip(holders, lenders, strict=True)
    return [lender if lender in people and lender not in holders else who for who, lender in pairs]


def _each_once(seats: list[Any], people: Json, with_bots: bool) -> list[Any]:
    """A loan could leave one member in two seats. They keep the first."""
    taken = {*seats, *(BOT_PREFIX + one["name"] for one in people.values())}
    bots = (BOT_PREFIX + name for name in BOT_NAMES if BOT_PREFIX + name not in taken)
    return [
        (next(bots) if with_bots else None) if who and who in seats[:seat] else who
        for seat, who in enumerate(seats)
    ]


def _matches(old: Json, people: Json, choice: Json, lined_up: list[Any]) -> Json:
    """Points were each member's own. Partners who had the same become one side."""
    by_game: dict[str, dict[str, int]] = {}
    for who, one in people.items():
        for game, points in {**one["other_points"], old["game"]: one["points"]}.items():
            if points:
                by_game.setdefault(game, {})[who] = points
    matches = {}
    for game, points in by_game.items():
        rules = _rules_of(choice) if game == old["game"] else None
        size, teams = (side_size(rules), rules.teams_for(len(lined_up))) if rules else (1, None)
        players = [who for who in lined_up if who] if rules else []
        sides = [[lined_up[seat] for seat in team if lined_up[seat]] for team in teams or ()]
        if rules is None and (pairs := _pairs_in(points)):
            size, sides = 2, pairs
        placed = {who for side in sides for who in side}
        sides += [[who] for who in dict.fromkeys((*points, *players)) if who not in placed]
        matches[f"{game}:{size}"] = {
            "target": (rules and rules.match_target) or old["match_targets"].get(game),
            "side_size": size,
            "last_round": max(1, old["round"] - _is_playing(old)),
            "sides": [
                {"members": side, "points": max(points.get(who, 0) for who in side)}
                for side in sides
                if side
            ],
        }
    return matches


def _pairs_in(points: dict[str, int]) -> list[list[str]]:
    """A match that was put by kept no options. It was of teams if every total is held by two."""
    totals = dict.fromkeys(points.values())
    groups = [[who for who in points if points[who] == total] for total in totals]
    return groups if all(len(group) == 2 for group in groups) else []


def _rules_of(choice: Json) -> AnyGame | None:
    with suppress(Refusal):
        return GameChoice.read(choice).rules if choice["game"] in GAMES else None
    return None


def _sitter(who: str, old: Json) -> Json:
    level = "normal" if is_bot(who) else None
    return {"id": who, "level": level, "ticket": old.get("ticket", 0)}


def _member(old: Json, table: Json) -> Json:
    has_place = old["id"] in (*table["queue"], *(one["id"] for one in table["seats"] if one))
    kept = {name: old[name] for name in MEMBER_FIELDS}
    return {
        **kept,
        "joined_at": old["joined_at"] or None,
        "sat_out": old["leaving"] or not has_place,
    }


def _subscriber(old: Json) -> Json:
    kept = {name: old[name] for name in ("id", "key", "subscriptions")}
    return {**kept, "alert": None if _is_about_turn(old) else old["alert"]}


def _is_about_turn(subscriber: Json) -> bool:
    return bool(subscriber["alert"]) and subscriber["alert"]["kind"] in TURN_ALERTS


def _with_check(old: Json) -> Json:
    return {"check" if name == "id" else name: value for name, value in old.items()}


def _check_for(knock_id: str) -> str:
    return f"{int(knock_id, 16) % 10_000:04}"
