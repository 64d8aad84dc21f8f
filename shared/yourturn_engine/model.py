"""The base of every value in the engine."""

from typing import Any, NewType, Self, TypeAlias

from pydantic import BaseModel, ConfigDict

Seat: TypeAlias = int
Seats: TypeAlias = tuple[Seat, ...]
Millis: TypeAlias = int
Json: TypeAlias = dict[str, Any]
# The time of day, in ms since the epoch.
WallTime = NewType("WallTime", int)
# It stands still while no node runs, so that an outage costs a slow turn nothing.
RunningTime = NewType("RunningTime", int)

_set = object.__setattr__


class Model(BaseModel):
    """An immutable value. A change makes a new one, so a refused move cannot leave a trace."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", json_schema_serialization_defaults_required=True
    )

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self.__dict__ == other.__dict__

    def __hash__(self) -> int:
        return hash(tuple(self.__dict__.values()))

    def but(self, **changes: object) -> Self:
        """A copy with some fields changed. Their names are checked, and their values trusted."""
        fields = self.__dict__ | changes
        if len(fields) != len(self.__dict__):
            unknown = ", ".join(sorted(changes.keys() - self.__dict__.keys()))
            raise TypeError(f"{type(self).__name__} has no field named {unknown}")
        # `model_copy` takes three times as long, in copying what a frozen model can share.
        copy = object.__new__(type(self))
        _set(copy, "__dict__", fields)
        _set(copy, "__pydantic_fields_set__", self.__pydantic_fields_set__)
        _set(copy, "__pydantic_extra__", self.__pydantic_extra__)
        _set(copy, "__pydantic_private__", self.__pydantic_private__)
        return copy


def encode(value: Model) -> bytes:
    return value.__pydantic_serializer__.to_json(value)


def plain(value: Model) -> Json:
    """What `encode` would write, as dicts and lists."""
    fields: Json = value.__pydantic_serializer__.to_python(value, mode="json")
    return fields


def is_unset(value: object) -> bool:
    """For a field's `exclude_if`, to leave it out of the JSON while it is None."""
    return value is None
