"""Makes whole messages of the server's patches."""

from typing import Any


class Patches:
    """One for each socket, since a patch is of the last message of its kind there."""

    def __init__(self) -> None:
        self._last: dict[str, dict[str, Any]] = {}

    def whole(self, message: dict[str, Any]) -> dict[str, Any]:
        kind = message["type"].removeprefix("+")
        if kind != message["type"]:
            message = patched(self._last[kind], message | {"type": kind})
        self._last[kind] = message
        return message


def patched(old: Any, patch: dict[str, Any]) -> Any:
    """A copy of an object or a list. It shares what has not changed with `old`."""
    new = old.copy()
    for name, value in patch.items():
        field = name.removeprefix("+")
        key = int(field) if isinstance(old, list) else field
        new[key] = value if field == name else patched(old[key], value)
    return new
