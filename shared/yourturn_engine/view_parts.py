"""A view given in three parts, so that what the seats share is built once for them all."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, Generic, TypeAlias, TypeVar, cast

from yourturn_engine.model import Seat
from yourturn_engine.values import State, View

StateT = TypeVar("StateT", bound=State)
ViewT = TypeVar("ViewT", bound=View)
Fields: TypeAlias = dict[str, Any]


class ViewInParts(ABC, Generic[StateT, ViewT]):
    """Put it before `Game` among a game's bases.

    Together, the parts give each field once. `private_view` is sent as it is, without
    `view_model`, and the contract suite checks that this makes no difference.
    """

    view_model: ClassVar[type[View]]

    @abstractmethod
    def public_view(self, state: StateT) -> Fields:
        """What everyone sees, watchers too, starting with `round_fields`."""

    def fixed_view(self, state: StateT) -> Fields:
        """What everyone sees, and no move changes: the board, say."""
        return {}

    def private_view(self, state: StateT, seat: Seat | None) -> Fields:
        """What differs from seat to seat."""
        return {}

    def view(self, state: StateT, seat: Seat | None) -> ViewT:
        public, fixed = self.public_view(state), self.fixed_view(state)
        return cast(ViewT, self.view_model(**public, **fixed, **self.private_view(state, seat)))


def view_parts(game: object) -> ViewInParts[Any, Any] | None:
    """A variant of a game may have a `view` of its own, which then has the last word."""
    is_in_parts = getattr(type(game), "view", None) is ViewInParts.view
    return cast("ViewInParts[Any, Any]", game) if is_in_parts else None
