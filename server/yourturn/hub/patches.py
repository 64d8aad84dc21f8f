"""What differs between two messages, for clients that would rather not be sent the rest again.

It works on the plain data that would have been sent, so it can show nothing that would not be.
"""

from functools import lru_cache
from typing import Any, TypeAlias

from pydantic_core import from_json, to_json

from yourturn_engine.model import Json

# The patches that have been found, by the ids of the two values, which must outlive it.
Known: TypeAlias = dict[tuple[int, int], Json | None]


def frame_of(last: Json | None, message: Json, known: Known) -> bytes:
    """A `replies.Patch` of `last`, or else the whole message."""
    patch = patch_between(last, message, known)
    return to_json(message if patch is None else {"type": f"+{message['type']}", **patch})


# A member's tabs share an answer, and so do all who watch.
@lru_cache(maxsize=64)
def room_frame(last: bytes, frame: bytes) -> bytes:
    return frame_of(from_json(last), from_json(frame), {})


def patch_between(old: Any, new: Any, known: Known) -> Json | None:
    """Of two objects or two lists, or None if `new` has to be sent whole.

    A key with "+" in front holds a patch of that field or item. Any other holds its new value.
    """
    kind = type(new)
    if type(old) is not kind or len(old) != len(new):
        return None
    if kind is dict and old.keys() != new.keys():
        return None
    patch: dict[Any, Any] = {}
    for key, value in new.items() if kind is dict else enumerate(new):
        if value == old[key]:
            continue
        # A list of numbers is shorter than its patch would be.
        if type(value) is dict or (type(value) is list and value and type(value[0]) is dict):
            pair = id(old[key]), id(value)
            inner = known[pair] = known.get(pair) or patch_between(old[key], value, known)
            if inner:
                patch[f"+{key}"] = inner
                continue
        if kind is dict and str(key).startswith("+"):
            return None
        patch[key] = value
    return patch
