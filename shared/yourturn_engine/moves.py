"""One move of any game: the checks and the events that all games share."""

from collections.abc import Callable, Iterable, Sequence
from hashlib import sha256
from typing import Literal

from yourturn_engine.errors import refuse
from yourturn_engine.fair import Dice
from yourturn_engine.game import AnyGame, Outcome
from yourturn_engine.model import Millis, Seat
from yourturn_engine.thinking import BotTurn, countdown
from yourturn_engine.values import Action, Ended, Event, Level, Resigned, State, View, Won

MOST_MOVES = 20_000
FILLED_IN = frozenset(("to_act", "finished", "teams", "places"))


class Resign(Action):
    type: Literal["resign"] = "resign"


def legal_actions(game: AnyGame, state: State, seat: Seat | None) -> Sequence[Action]:
    if seat is None or state.is_over or seat not in state.playing:
        return ()
    return game.legal(state, seat)


def view_of(game: AnyGame, state: State, seat: Seat | None) -> View:
    """The round as `seat` may see it, with the fields that all games share filled in."""
    view: View = game.view(state, seat)
    # A view built from another view's fields has them all set, but only to their defaults.
    if view.model_fields_set >= FILLED_IN and (view.to_act or view.places):
        return view
    fields = game.round_fields(state)
    return view.but(**{name: fields[name] for name in FILLED_IN})


def bot_action(
    game: AnyGame,
    state: State,
    seat: Seat,
    seed: str = "",
    among: Sequence[Action] | None = None,
    level: Level = "normal",
    events: Iterable[Event] = (),
    time_left: Callable[[], Millis] | None = None,
) -> Action | None:
    """What a bot would do in `seat`. It is handed what that seat may know, and nothing more.

    Its chance follows from `seed`, which should differ from move to move and be unknown to players.
    `among` narrows its choice to some of the legal actions. `events` are the round's so far, whole.
    """
    legal = legal_actions(game, state, seat) if among is None else among
    if not legal:
        return None
    turn = BotTurn(
        view=view_of(game, state, seat),
        seat=seat,
        legal=legal,
        level=level if level in game.bot_levels else "normal",
        chance=Dice(sha256(seed.encode()).hexdigest(), ("bot", str(seat))),
        seen=[game.event_for(event, seat) for event in events],
        time_left=time_left or countdown(),
    )
    return game.bot_turn(turn)


def open_round(
    game: AnyGame,
    points: Sequence[int],
    starter: Seat,
    dice: Dice,
    carry: Sequence[int] | None = None,
) -> Outcome[State]:
    """`points` and `carry` are by seat, as `points_after` and `carry_after` last gave them."""
    state, events = game.setup(points, starter, dice)
    return (state if carry is None else game.with_carry(state, carry)), events


def make_move(
    game: AnyGame, state: State, seat: Seat, action: Action, dice: Dice, number: int = 0
) -> Outcome[State]:
    """Play `action` as the round's move `number`, or refuse it before the dice are touched."""
    if state.is_over:
        raise refuse("no_round")
    if seat not in state.playing:
        raise refuse("already_out")
    if type(action) is Resign:
        state, events = game.resign(state, seat, dice)
        events = [Resigned(seat=seat), *events]
    elif action in game.legal(state, seat):
        state, events = game.apply(state, seat, action, dice)
    elif action.is_race:
        raise refuse("too_late")
    else:
        raise refuse("not_allowed" if seat in game.to_act(state) else "not_your_turn")
    return _with_ending(game, state, events, number)


def make_tick(game: AnyGame, state: State, dice: Dice, number: int = 0) -> Outcome[State]:
    """As `make_move`, for the move that the game has asked of the clock."""
    if state.is_over:
        raise refuse("no_round")
    if game.clock_delay(state) is None:
        raise refuse("not_allowed")
    return _with_ending(game, *game.tick(state, dice), number)


def agree_draw(game: AnyGame, state: State) -> Outcome[State]:
    """All who are still playing share a place: the first, unless someone has finished."""
    if state.is_over:
        raise refuse("no_round")
    if not game.allows_draw:
        raise refuse("not_allowed")
    state = game.cut_short(state).but(draw_agreed=True)
    return state, [Ended(reason="agreed"), *_winning(state)]


def _with_ending(game: AnyGame, state: State, events: list[Event], number: int) -> Outcome[State]:
    if not state.is_over:
        if number < MOST_MOVES:
            return state, events
        state, events = game.cut_short(state), [*events, Ended(reason="too_long")]
    elif state.winner is None:
        events = [*events, Ended(reason="draw")]
    return state, [*events, *_winning(state)]


def _winning(state: State) -> list[Event]:
    return [] if state.winner is None else [Won(seat=state.winner)]
