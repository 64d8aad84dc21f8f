"""Ludo.

A turn is a roll and, if any token can use it, a move. A six, a capture or a token brought home
earns one more roll. The third six in a row is not played. A pair is never captured, and bars the
way only with the `blockades` option.
"""

from collections.abc import Sequence

from yourturn_engine.fair import Dice
from yourturn_engine.game import Event, OpenGame, Outcome, Roll, Rolled
from yourturn_engine.games.ludo.board import (
    HOME,
    SAFE,
    SIX,
    YARD,
    Course,
    Token,
    moved,
    path_of,
    placed,
    starts_for,
)
from yourturn_engine.games.ludo.bot import best_token
from yourturn_engine.games.ludo.models import (
    Arrived,
    Captured,
    LudoOptions,
    LudoState,
    LudoView,
    Move,
    Moved,
    RollsAgain,
    Stuck,
)
from yourturn_engine.model import Millis, Seat

ONLY_ROLL = (Roll(),)
MOVES = tuple(Move(token=token) for token in range(4))
ALL_IN_YARD = (YARD, YARD, YARD, YARD)
QUICK_START = (0, 0, YARD, YARD)


class Ludo(OpenGame[LudoOptions, LudoState, LudoView, Roll | Move]):
    id = "ludo"
    title = "Ludo"
    min_seats = 2
    max_seats = 4

    options_model = LudoOptions
    state_model = LudoState
    view_model = LudoView
    action_models = (Roll, Move)
    event_models = (Rolled, Moved, Captured, Arrived, Stuck, RollsAgain)

    def setup(self, points: Sequence[int], starter: Seat, dice: Dice) -> Outcome[LudoState]:
        seats = len(points)
        own = QUICK_START if self.options.quick else ALL_IN_YARD
        return LudoState(seats=seats, turn=starter, tokens=(own,) * seats), []

    def legal(self, state: LudoState, seat: Seat) -> Sequence[Roll | Move]:
        if seat != state.turn:
            return ()
        if state.die is None:
            return ONLY_ROLL
        return [MOVES[token] for token in self._course(state, seat).movable(state.die)]

    def apply(
        self, state: LudoState, seat: Seat, action: Roll | Move, dice: Dice
    ) -> Outcome[LudoState]:
        if isinstance(action, Roll):
            return self._roll(state, seat, dice.roll())
        assert state.die is not None
        return self._move(state, seat, action.token, state.die)

    def _roll(self, state: LudoState, seat: Seat, die: int) -> Outcome[LudoState]:
        rolled = Rolled(seat=seat, die=die)
        sixes = state.sixes + 1 if die == SIX else 0
        state = state.but(die=die, sixes=sixes, last_roll=(seat, die))
        if sixes == 3:
            return _finish(state, seat, [rolled, Stuck(seat=seat, reason="third_six")], again=False)
        course = self._course(state, seat)
        if course.movable(die):
            return state, [rolled]
        stuck = Stuck(seat=seat, reason=course.why_stuck(die))
        return _finish(state, seat, [rolled, stuck], again=die == SIX)

    def _move(self, state: LudoState, seat: Seat, token: Token, die: int) -> Outcome[LudoState]:
        start = state.tokens[seat][token]
        landing = self._course(state, seat).landing(token, die)
        tokens = moved(state.tokens, seat, token, landing.end)
        events: list[Event] = [Moved(seat=seat, token=token, start=start, path=path_of(start, die))]
        for victim in landing.captures:
            tokens = moved(tokens, victim.seat, victim.token, YARD)
            events.append(Captured(seat=seat, victim=victim.seat, token=victim.token))
        state = state.but(tokens=tokens)

        if landing.end == HOME:
            home, needed = tokens[seat].count(HOME), self.options.needed_home
            events.append(Arrived(seat=seat, token=token, home=home, needed=needed))
            if home == needed:
                return _without_die(state).won_by(seat), events
        again = die == SIX or bool(landing.captures) or landing.end == HOME
        return _finish(state, seat, events, again)

    def resign(self, state: LudoState, seat: Seat, dice: Dice) -> Outcome[LudoState]:
        after = state.without(seat).but(tokens=placed(state.tokens, seat, ALL_IN_YARD))
        return (after if after.turn == state.turn else _without_die(after)), []

    def view(self, state: LudoState, seat: Seat | None) -> LudoView:
        landings = []
        if state.turn is not None and state.die is not None:
            course = self._course(state, state.turn)
            landings = [course.landing(token, state.die) for token in course.movable(state.die)]
        return LudoView(
            turn=state.turn,
            winner=state.winner,
            out=state.out,
            tokens=state.tokens,
            die=state.die,
            landings=tuple(landings),
            last_roll=state.last_roll,
            needed_home=self.options.needed_home,
            starts=starts_for(state.seats),
            safe=SAFE,
        )

    def bot(self, view: LudoView, seat: Seat, legal: Sequence[Roll | Move]) -> Roll | Move:
        if len(legal) == 1:
            return legal[0]
        return MOVES[best_token(view, seat, self.options.needed_home)]

    def bot_pause(self, view: LudoView, action: Roll | Move) -> Millis:
        # A move waits for the die to settle. A roll waits for the last walk, or for the reason
        # that there was none to be read.
        return 1100 if isinstance(action, Move) else 1800

    def _course(self, state: LudoState, seat: Seat) -> Course:
        return Course(state.tokens, seat, self.options.blockades)


def _without_die(state: LudoState) -> LudoState:
    return state.but(die=None, sixes=0)


def _finish(state: LudoState, seat: Seat, events: list[Event], again: bool) -> Outcome[LudoState]:
    """The die is spent: the same player rolls again, or the turn passes."""
    if again:
        return state.but(die=None), [*events, RollsAgain(seat=seat)]
    return state.but(die=None, sixes=0, turn=state.seat_after(seat)), events
