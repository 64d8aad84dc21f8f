"""What differs between two messages, for clients that would rather not be sent the rest again.

It works on the plain data that would have been sent, so it can show nothing that would not be.
"""

from functools import lru_cache
from itertools import compress
from operator import ne
from typing import Any, Literal, TypeAlias

from pydantic_core import from_json, to_json

from yourturn_engine.model import Json

# The patches that have been found, by the ids of the two values, which must outlive it.
Known: TypeAlias = dict[tuple[int, int], Json | None]

NESTED = (dict, list)


def frame_of(kind: Literal["room", "state"], patch: Json) -> bytes:
    """A `replies.Patch`."""
    return to_json({"type": "patch", kind: patch})


# A member's tabs share an answer, and so do all who watch.
@lru_cache(maxsize=64)
def room_frame(last: bytes, frame: bytes) -> bytes:
    patch = patch_between(from_json(last), from_json(frame), {})
    return frame if patch is None else frame_of("room", patch)


def patch_between(old: Any, new: Any, known: Known) -> Json | None:
    """Of two objects or two lists, or None if `new` has to be sent whole.

    A key with "+" in front holds a patch of that field or item. Any other holds its new value.
    """
    kind = type(new)
    if type(old) is not kind or len(old) != len(new):
        return None
    patch: dict[Any, Any]
    if kind is list:
        patch = dict(compress(enumerate(new), map(ne, new, old)))
    elif new.keys() == old.keys():
        patch = dict(compress(new.items(), map(ne, new.values(), map(old.get, new))))
    else:
        return None
    if kind is dict and "+" in "".join(patch):
        return None
    for key, value in list(patch.items()):
        # A list of numbers is shorter than its patch would be.
        if type(value) in NESTED and value and (type(value) is dict or type(value[0]) is dict):
            pair = id(old[key]), id(value)
            inner = known[pair] = known.get(pair) or patch_between(old[key], value, known)
            if inner:
                del patch[key]
                patch[f"+{key}"] = inner
    return patch
