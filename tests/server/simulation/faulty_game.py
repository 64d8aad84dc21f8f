"""A small game of dice whose code can be made to raise, as a stranger's game might."""

from contextlib import contextmanager
from typing import Literal

from yourturn_engine.game import Action, OpenGame, Options, Rolled, State, View

GOAL = 20
# A round cannot go on past a bug in one of these. It must survive one in the bot.
FATAL_BUGS = ("legal", "apply", "view")


class GameFault(Exception):
    pass


class Bugs:
    """A round's bug lasts as long as that round does. One in `setup` lasts until it is mended."""

    def __init__(self):
        self.in_round = {}
        self.in_setup = 0
        self._active = True

    def strike(self, method, state):
        if self._active and self.in_round.get(state.mark) == method:
            raise GameFault(method)

    def is_fatal(self, state):
        return isinstance(state, FaultyState) and state.mark in self.in_round

    @contextmanager
    def mended(self):
        """For the referee, who needs to know what the game should have done."""
        self._active = False
        try:
            yield
        finally:
            self._active = True


class FaultyState(State):
    mark: str  # tells this round from every other
    scores: tuple[int, ...]


class FaultyView(View):
    scores: tuple[int, ...]


class Roll(Action):
    type: Literal["roll"] = "roll"
    bonus: int  # a choice, or its bot would not be asked


def game_with(bugs):
    class Faulty(OpenGame[Options, FaultyState, FaultyView, Roll]):
        id = "faulty"
        title = "Faulty"
        min_seats = 2
        max_seats = 4

        options_model = Options
        state_model = FaultyState
        view_model = FaultyView
        action_models = (Roll,)
        event_models = (Rolled,)

        def setup(self, points, starter, dice):
            if bugs.in_setup:
                raise GameFault("setup")
            mark = "".join(str(dice.roll()) for _ in range(12))
            scores = (0,) * len(points)
            return FaultyState(seats=len(points), turn=starter, mark=mark, scores=scores), []

        def legal(self, state, seat):
            bugs.strike("legal", state)
            return [Roll(bonus=0), Roll(bonus=1)] if seat == state.turn else []

        def apply(self, state, seat, action, dice):
            bugs.strike("apply", state)
            die, scores = dice.roll(), list(state.scores)
            scores[seat] += die + action.bonus
            state = state.but(scores=tuple(scores), turn=state.seat_after(seat))
            state = state.won_by(seat) if scores[seat] >= GOAL else state
            return state, [Rolled(seat=seat, die=die)]

        def resign(self, state, seat, dice):
            return state.without(seat), []

        def view(self, state, seat):
            bugs.strike("view", state)
            shared = {"turn": state.turn, "winner": state.winner, "out": state.out}
            return FaultyView(**shared, scores=state.scores)

        def bot(self, view, seat, legal):
            if sum(view.scores) % 3 == 0:
                raise GameFault("bot")
            return legal[0]

    return Faulty
