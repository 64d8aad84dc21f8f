"""A view given as dicts of its fields, in place of `Game.view`."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, Generic, TypeVar, cast

from yourturn_engine.model import Seat
from yourturn_engine.values import State, View

StateT = TypeVar("StateT", bound=State)
ViewT = TypeVar("ViewT", bound=View)


class ViewInParts(ABC, Generic[StateT, ViewT]):
    """Put it before `Game` among a game's bases. Only `private_view` is told the seat."""

    view_model: ClassVar[type[View]]

    @abstractmethod
    def public_view(self, state: StateT) -> dict[str, Any]:
        """What everyone sees, watchers too, starting with `round_fields`."""

    def fixed_view(self, state: StateT) -> dict[str, Any]:
        """What everyone sees, and no move changes."""
        return {}

    def private_view(self, state: StateT, seat: Seat | None) -> dict[str, Any]:
        return {}

    def view(self, state: StateT, seat: Seat | None) -> ViewT:
        public, fixed = self.public_view(state), self.fixed_view(state)
        return cast(ViewT, self.view_model(**public, **fixed, **self.private_view(state, seat)))
