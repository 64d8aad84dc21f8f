"""One move of any game: the checks and the events that all games share."""

from collections.abc import Sequence
from typing import Literal

from yourturn_engine.errors import refuse
from yourturn_engine.fair import Dice
from yourturn_engine.game import Action, AnyGame, Outcome, Resigned, State, Won
from yourturn_engine.model import Seat


class Resign(Action):
    type: Literal["resign"] = "resign"


def legal_actions(game: AnyGame, state: State, seat: Seat | None) -> Sequence[Action]:
    if seat is None or state.turn is None or seat in state.out:
        return ()
    return game.legal(state, seat)


def bot_action(game: AnyGame, state: State, seat: Seat) -> Action | None:
    """What a bot would do in `seat`. It is handed that seat's view and nothing more."""
    legal = legal_actions(game, state, seat)
    return game.bot(game.view(state, seat), seat, legal) if legal else None


def make_move(
    game: AnyGame, state: State, seat: Seat, action: Action, dice: Dice
) -> Outcome[State]:
    """Play `action`, or refuse it before the dice are touched."""
    if state.turn is None:
        raise refuse("no_round")
    if seat in state.out:
        raise refuse("already_out")
    if type(action) is Resign:
        state, events = game.resign(state, seat, dice)
        events = [Resigned(seat=seat), *events]
    elif action in game.legal(state, seat):
        state, events = game.apply(state, seat, action, dice)
    elif action.is_race:
        raise refuse("too_late")
    else:
        raise refuse("not_allowed" if state.turn == seat else "not_your_turn")
    if state.winner is not None:
        events = [*events, Won(seat=state.winner)]
    return state, events
