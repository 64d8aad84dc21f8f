"""Teams, playing on after the first has finished, and ranking a table."""

from collections.abc import Callable
from functools import cache
from itertools import groupby
from typing import Self, TypeAlias

from yourturn_engine.model import Seat, Seats
from yourturn_engine.values import State, seats_without

# Best first. Those who share a place stand together.
Places: TypeAlias = tuple[Seats, ...]
Teams: TypeAlias = tuple[Seats, ...]


class RaceState(State):
    """The state of a game in which players can finish one by one, or play in teams."""

    finished: Seats = ()  # those who have finished and left the others to play on

    @property
    def playing(self) -> list[Seat]:
        """Who is still in the round. Once it is over, everyone who saw it through."""
        gone = self.out if self.is_over else self.out + self.finished
        return seats_without(self.seats, gone)

    def finished_by(self, seat: Seat, step: int = 1) -> Self:
        """`seat` takes the next place, and the others play on while two or more are left."""
        state = self.but(finished=(*self.finished, seat))
        if len(state.playing) <= 1:
            return state.won_by(state.finished[0])
        return state.but(turn=state.seat_after(seat, step))

    def without(self, seat: Seat, step: int = 1) -> Self:
        return self.without_side((seat,), step)

    def without_side(self, side: Seats, step: int = 1) -> Self:
        """A player or a whole team is out. With one such side left, the round is over."""
        assert not self.is_over, "Nobody can leave a round that is over"
        state = self.but(out=self.out + side)
        if not (state.playing or state.finished):
            return state.ended_with(None)
        if len(state.playing) <= len(side):
            first = state.finished[0] if state.finished else state.seat_after(side[0], step)
            return state.won_by(first)
        if self.turn is not None and self.turn in side:
            return state.but(turn=state.seat_after(self.turn, step))
        return state


@cache
def opposite_pairs(seats: int) -> Teams | None:
    """Partners sit opposite each other. None at a table that does not make two pairs or more."""
    half, odd = divmod(seats, 2)
    if odd or half < 2:
        return None
    return tuple((seat, seat + half) for seat in range(half))


def side_among(teams: Teams | None, seat: Seat) -> Seats:
    """`seat` first, and then its partners."""
    for team in teams or ():
        if seat in team:
            return (seat, *(partner for partner in team if partner != seat))
    return (seat,)


def rank(
    state: State,
    ahead: Seats,
    teams: Teams | None,
    nearness: Callable[[Seats], tuple[float, ...]],
) -> Places:
    """Those `ahead` in their order, the rest by `nearness`, and last those who went out."""
    sides = teams or tuple((seat,) for seat in range(state.seats))
    side_of = {seat: side for side in sides for seat in side}
    first = dict.fromkeys(side_of[seat] for seat in ahead)
    gone = dict.fromkeys(side_of[seat] for seat in reversed(state.out))
    last = [side for side in gone if side not in first]
    rest = [side for side in sides if side not in first and side not in gone]
    if state.draw_agreed:
        return (*first, tuple(sorted(seat for side in rest for seat in side)), *last)
    level = groupby(sorted(rest, key=nearness, reverse=True), key=nearness)
    middle = [tuple(sorted(seat for side in equals for seat in side)) for _, equals in level]
    return (*first, *middle, *last)
