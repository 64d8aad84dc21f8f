"""The base of every value in the engine."""

from typing import Self, TypeAlias

from pydantic import BaseModel, ConfigDict

Seat: TypeAlias = int
Millis: TypeAlias = int


class Model(BaseModel):
    """An immutable value. A change makes a new one, so a refused move cannot leave a trace."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", json_schema_serialization_defaults_required=True
    )

    def but(self, **changes: object) -> Self:
        """A copy with some fields changed. The changes are trusted, not validated."""
        return self.model_copy(update=changes)
