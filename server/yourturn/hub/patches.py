"""What differs between two messages, for clients that would rather not be sent the rest again.

It works on the plain data that would have been sent, so it can show nothing that would not be.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import compress, count
from operator import ne
from typing import Any, TypeAlias

from pydantic_core import from_json

from yourturn_engine.model import Json, encode
from yourturn_engine.replies import Patch

# The patches that have been found, by the ids of the two values, which must outlive it.
Known: TypeAlias = dict[tuple[int, int], Json | None]

PATCH = Patch()


def state_frame(patch: Json) -> bytes:
    return encode(PATCH.but(state=patch))


# A member's tabs share an answer, and so do all who watch.
@lru_cache(maxsize=64)
def room_frame(last: bytes, frame: bytes) -> bytes:
    patch = patch_between(from_json(last), from_json(frame), {})
    return frame if patch is None else encode(PATCH.but(room=patch))


def patch_between(old: Any, new: Any, known: Known) -> Json | None:
    """Of two objects or two lists, or None if `new` has to be sent whole.

    A key with "+" in front holds a patch of that field or item. Any other holds its new value.
    """
    if type(old) is not type(new) or len(old) != len(new):
        return None
    if type(new) is list:
        changed: Iterable[Any] = compress(count(), map(ne, new, old))
    elif new.keys() == old.keys():
        changed = compress(new, map(ne, new.values(), map(old.get, new)))
    else:
        return None
    patch: Json = {}
    for key in changed:
        name, value = str(key), new[key]
        # A list of numbers is shorter than its patch would be.
        if type(value) is dict or (type(value) is list and value and type(value[0]) is dict):
            pair = id(old[key]), id(value)
            inner = known[pair] = known.get(pair) or patch_between(old[key], value, known)
            if inner:
                patch["+" + name] = inner
                continue
        if name[:1] == "+":
            return None
        patch[name] = value
    return patch
