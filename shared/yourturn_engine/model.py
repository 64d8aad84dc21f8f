"""The base of every value in the engine."""

from typing import Self, TypeAlias

from pydantic import BaseModel, ConfigDict

Seat: TypeAlias = int
Millis: TypeAlias = int

_SLOTS = vars(BaseModel)
_set_fields = _SLOTS["__dict__"].__set__
_set_fields_given = _SLOTS["__pydantic_fields_set__"].__set__
_set_extra = _SLOTS["__pydantic_extra__"].__set__
_set_private = _SLOTS["__pydantic_private__"].__set__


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
        """A copy with some fields changed. The changes are trusted, not validated."""
        # What `model_copy` does, in a third of the time. A move makes several copies.
        copy = object.__new__(type(self))
        _set_fields(copy, self.__dict__ | changes)
        _set_fields_given(copy, self.__pydantic_fields_set__)
        _set_extra(copy, None)
        _set_private(copy, None)
        return copy
