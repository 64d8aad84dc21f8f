"""A room as named parts, so that a change stores only what it changed.

`head` holds the format and the room's small fields. Each item of the fields in `KEYED` is a part of
its own, such as `members:ID` or `chat:7`. A round on a table is stored beside them.
"""

import dataclasses
from collections.abc import Mapping
from operator import attrgetter
from typing import Any, TypeAlias

from pydantic_core import from_json, to_json

from yourturn_engine.game_versions import current_events, current_state
from yourturn_engine.games import GAMES
from yourturn_engine.rooms.room import Room
from yourturn_engine.tables.round import Round, RoundSetup

# Raise this with any change to what is stored, and migrate the older formats.
FORMAT = 3
HEAD = "head"
# With the field that gives the order of their items, where one matters.
KEYED = {
    "tables": "id",
    "members": "arrival",
    "former": "left",
    "chat": "id",
    "receipts": None,
    "subscribers": "id",
}
IN_HEAD = tuple(one.name for one in dataclasses.fields(Room) if one.name not in KEYED)
_head_values = attrgetter(*IN_HEAD)

Json: TypeAlias = dict[str, Any]
Parts: TypeAlias = Mapping[str, bytes]


def changed_parts(old: Room | None, new: Room) -> dict[str, bytes | None]:
    """What turns the stored `old` into `new`. None deletes a part."""
    parts: dict[str, bytes | None] = {}
    if old is new:
        return parts
    if old is None or _head_values(old) != _head_values(new):
        head = dict(zip(IN_HEAD, _head_values(new), strict=True))
        parts[HEAD] = to_json({"format": FORMAT, "room": head})
    for field in KEYED:
        before, after = getattr(old, field) if old else {}, getattr(new, field)
        if before is not after:
            for name, value in after.items():
                if value is not before.get(name) and value != before.get(name):
                    parts[f"{field}:{name}"] = to_json(value)
            parts |= {f"{field}:{name}": None for name in before if name not in after}
    return parts


def fields_in(parts: Mapping[str, bytes | None], old: Room | None = None) -> Json:
    """A room's fields from all of its parts or, given `old`, from those that changed after it."""
    fields: Json = vars(old).copy() if old else {}
    if head := parts.get(HEAD):
        fields |= from_json(head)["room"]
    keyed = {
        field: {str(name): one for name, one in fields.get(field, {}).items()} for field in KEYED
    }
    for part, value in parts.items():
        field, _, name = part.partition(":")
        if value is None:
            keyed[field].pop(name, None)
        elif part != HEAD:
            keyed[field][name] = from_json(value)
    return fields | {field: _in_order(keyed[field], order) for field, order in KEYED.items()}


def read_round(setup: RoundSetup, stored: Json) -> Round:
    game, version, position = GAMES[setup.choice.game], stored["game_version"], stored["position"]
    state = current_state(game, position["state"], version)
    undo = {seat: current_state(game, one, version) for seat, one in position["undo"].items()}
    return Round.read(
        {
            **stored,
            "setup": setup,
            "game_version": game.rules_version,
            "position": {**position, "state": state, "undo": undo},
            "events": current_events(game, stored["events"], version),
        }
    )


def _in_order(items: Json, field: str | None) -> Json:
    def place(item: tuple[str, Any]) -> Any:
        # Those that were not stored anew are still objects.
        return item[1][field] if isinstance(item[1], dict) else vars(item[1])[field]

    return dict(sorted(items.items(), key=place)) if field else items
