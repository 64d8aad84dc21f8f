"""Nothing hidden reaches another seat.

A game says what is hidden with `Game.disguised`. A state and its disguise must then look the same
to the seat concerned, and an event may tell that seat no more than its view goes on to show.
"""

from collections.abc import Sequence

from yourturn_engine.fair import Dice
from yourturn_engine.game import AnyGame, Event, Outcome, State, View
from yourturn_engine.model import Seat
from yourturn_engine.moves import legal_actions, view_of
from yourturn_engine.testing.checks import require
from yourturn_engine.testing.rounds import Moment, SetUp, any_of, open_moves, played, seeded_dice

OPENINGS = 30


def check_secrecy(moment: Moment, chance: Dice) -> None:
    game, _, state, events = moment
    if game.has_secrets:
        for seat in (None, chance.below(state.seats)):
            _check_disguise(moment, seat, chance)
        return
    watched = view_of(game, state, None), _told(game, events, None)
    for seat in range(state.seats):
        seen = view_of(game, state, seat), _told(game, events, seat)
        require(seen == watched, f"The game has no secrets, yet seat {seat} sees it differently")


def hides_something(moment: Moment, chance: Dice) -> bool:
    return bool(moment.game.disguised(moment.state, None, chance) != moment.state)


def check_opening(table: SetUp) -> None:
    """Openings that look the same to a watcher are told in the same words."""
    game, seats, seed = table
    if not game.has_secrets:
        return
    first_told: dict[tuple[str, ...], list[Event]] = {}
    for opening in range(OPENINGS):
        state, events = game.setup([0] * seats, 0, seeded_dice(seed, f"opening {opening}"))
        told = _told(game, events, None)
        look = (view_of(game, state, None).model_dump_json(), *(event.type for event in told))
        require(first_told.setdefault(look, told) == told, "The opening tells a watcher a secret")


def _check_disguise(moment: Moment, seat: Seat | None, chance: Dice) -> None:
    game, number, state, _ = moment
    who = "a watcher" if seat is None else f"seat {seat}"
    twin = game.disguised(state, seat, chance)
    same_view = view_of(game, twin, seat) == view_of(game, state, seat)
    require(same_view, f"The view shows {who} a secret")
    same_legal = list(legal_actions(game, twin, seat)) == list(legal_actions(game, state, seat))
    require(same_legal, f"The legal actions show {who} a secret")

    if not (choices := open_moves(game, state)):
        return
    move = any_of(choices, chance)
    outcome = played(game, state, move, seeded_dice(number))
    alternatives = []
    if move in open_moves(game, twin):
        alternatives.append(played(game, twin, move, seeded_dice(number)))
    # A move is itself secret if another would have led to a disguise of the same state.
    disguise = game.disguised(outcome[0], seat, chance)
    for other in choices:
        if move and other and other[0] == move[0]:
            alternative = played(game, state, other, seeded_dice(number))
            if alternative[0] == disguise:
                alternatives.append(alternative)
    view, told = _seen(game, outcome, seat)
    what = repr(move[1]) if move else "The clock's move"
    for other_view, other_told in (_seen(game, each, seat) for each in alternatives):
        require(other_view != view or other_told == told, f"{what} tells {who} a secret")


def _seen(game: AnyGame, outcome: Outcome[State], seat: Seat | None) -> tuple[View, list[Event]]:
    state, events = outcome
    return view_of(game, state, seat), _told(game, events, seat)


def _told(game: AnyGame, events: Sequence[Event], seat: Seat | None) -> list[Event]:
    return [game.event_for(event, seat) for event in events]
