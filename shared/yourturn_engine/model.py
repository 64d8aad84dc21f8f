"""The base of every value in the engine."""

from typing import Any, ClassVar, NewType, Self, TypeAlias, TypeVar, dataclass_transform

from pydantic import BaseModel, ConfigDict, Field
from pydantic.dataclasses import dataclass
from pydantic_core import SchemaSerializer, SchemaValidator

Seat: TypeAlias = int
Seats: TypeAlias = tuple[Seat, ...]
Millis: TypeAlias = int
Json: TypeAlias = dict[str, Any]
# The time of day, in ms since the epoch.
WallTime = NewType("WallTime", int)
# It stands still while no node runs, so that an outage costs a slow turn nothing.
RunningTime = NewType("RunningTime", int)

T = TypeVar("T")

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
        # `model_copy` takes three times as long, in copying what a frozen model can share.
        copy = _copy(self, changes)
        _set(copy, "__pydantic_fields_set__", self.__pydantic_fields_set__)
        _set(copy, "__pydantic_extra__", self.__pydantic_extra__)
        _set(copy, "__pydantic_private__", self.__pydantic_private__)
        return copy


@dataclass_transform(kw_only_default=True, frozen_default=True, field_specifiers=(Field,))
class Stored:
    """As `Model`, for the parts of a room that stay in the server's memory.

    Each is a dataclass, which takes less memory than a model and whose fields are read faster.
    """

    __pydantic_validator__: ClassVar[SchemaValidator]
    __pydantic_serializer__: ClassVar[SchemaSerializer]

    def __init_subclass__(cls) -> None:
        dataclass(cls, frozen=True, kw_only=True, eq=False, config=ConfigDict(extra="forbid"))

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self.__dict__ == other.__dict__

    @classmethod
    def read(cls, fields: object) -> Self:
        value: Self = cls.__pydantic_validator__.validate_python(fields)
        return value

    def but(self, **changes: object) -> Self:
        return _copy(self, changes)


def _copy(value: T, changes: Json) -> T:
    fields = value.__dict__ | changes
    if len(fields) != len(value.__dict__):
        unknown = ", ".join(sorted(changes.keys() - value.__dict__.keys()))
        raise TypeError(f"{type(value).__name__} has no field named {unknown}")
    copy = object.__new__(type(value))
    _set(copy, "__dict__", fields)
    return copy


def encode(value: Model | Stored) -> bytes:
    return value.__pydantic_serializer__.to_json(value)


def plain(value: Model) -> Json:
    """What `encode` would write, as dicts and lists."""
    fields: Json = value.__pydantic_serializer__.to_python(value, mode="json")
    return fields


def is_unset(value: object) -> bool:
    """For a field's `exclude_if`, to leave it out of the JSON while it is None."""
    return value is None
