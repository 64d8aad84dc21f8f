"""Ludo.

A turn is a roll and, if any token can use it, a move. A six, a capture or a token brought home
earns one more roll. The third six in a row is not played. A pair is never captured, and bars the
way only with the `blockades` option.
"""

from collections.abc import Sequence

from yourturn_engine.fair import Dice
from yourturn_engine.game import (
    LEVELS,
    BotTurn,
    Event,
    Finished,
    OpenGame,
    Outcome,
    Preset,
    Resigned,
    Roll,
    Rolled,
    RollsAgain,
    Teams,
)
from yourturn_engine.games.ludo.board import (
    SIX,
    YARD,
    Course,
    Token,
    board_for,
    moved,
    placed,
    starts_for,
)
from yourturn_engine.games.ludo.bot import HARD, best_token
from yourturn_engine.games.ludo.models import (
    Arrived,
    Captured,
    LudoOptions,
    LudoState,
    LudoView,
    Move,
    Moved,
    Stuck,
)
from yourturn_engine.model import Millis, Seat, Seats
from yourturn_engine.places import opposite_pairs

TRIES = 3
ONLY_ROLL = (Roll(),)
MOVES = tuple(Move(token=token) for token in range(4))
ALL_IN_YARD = (YARD, YARD, YARD, YARD)
QUICK_START = (0, 0, YARD, YARD)


class Ludo(OpenGame[LudoOptions, LudoState, LudoView, Roll | Move]):
    id = "ludo"
    title = "Ludo"
    min_seats = 2
    max_seats = 6
    minutes = 30
    bot_levels = LEVELS
    quick_levels = LEVELS
    allows_take_back = True
    presets = (
        Preset(id="standard", options={}),
        Preset(id="quick", options={"quick": True}),
        Preset(id="must_capture", options={"must_capture": True}),
        Preset(id="no_mercy", options={"three_tries": True, "safe_squares": False}),
    )

    options_model = LudoOptions
    state_model = LudoState
    view_model = LudoView
    action_models = (Roll, Move)
    event_models = (Rolled, Moved, Captured, Arrived, Stuck, RollsAgain, Finished)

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
        misses = state.misses + 1 if die != SIX and self._tries_left(state) else 0
        state = state.but(die=die, sixes=sixes, misses=misses, last_roll=(seat, die))
        if sixes == 3:
            third_six = Stuck(seat=seat, reason="third_six")
            return _spend_die(state, seat, [rolled, third_six], again=False)
        course = self._course(state, seat)
        if course.movable(die):
            return state, [rolled]
        stuck = Stuck(seat=seat, reason=course.why_stuck(die))
        return _spend_die(state, seat, [rolled, stuck], again=die == SIX or 0 < misses < TRIES)

    def _move(self, state: LudoState, seat: Seat, token: Token, die: int) -> Outcome[LudoState]:
        owner, home = self._owner(state, seat), board_for(state.seats).home
        landing = self._course(state, seat).landing(token, die)
        start, helper = state.tokens[owner][token], None if owner == seat else seat
        events: list[Event] = [
            Moved(seat=owner, token=token, start=start, path=list(landing.path), by=helper)
        ]
        tokens = moved(state.tokens, owner, token, landing.end)
        for victim in landing.captures:
            tokens = moved(tokens, victim.seat, victim.token, YARD)
            events.append(Captured(seat=seat, victim=victim.seat, token=victim.token))
        state = state.but(tokens=tokens)
        if landing.captures and seat in self._yet_to_capture(state):
            state = state.but(captors=state.captors + self.side_of(state, seat))

        if landing.end == home:
            arrived, needed = tokens[owner].count(home), self.options.needed_home
            events.append(Arrived(seat=owner, token=token, home=arrived, needed=needed))
            if all(self._is_done(state, player) for player in self.side_of(state, seat)):
                return self._finish(_without_die(state), seat, events)
        again = die == SIX or bool(landing.captures) or landing.end == home
        return _spend_die(state, seat, events, again)

    def _finish(self, state: LudoState, seat: Seat, events: list[Event]) -> Outcome[LudoState]:
        if not self.options.play_on or self.teams_in(state):
            return state.won_by(seat), events
        # In a quick game two tokens are still out, and they leave the board with their player.
        home = board_for(state.seats).home
        own = [home if progress == home else YARD for progress in state.tokens[seat]]
        state = state.but(tokens=placed(state.tokens, seat, own)).finished_by(seat)
        return state, [*events, Finished(seat=seat, place=len(state.finished))]

    def resign(self, state: LudoState, seat: Seat, dice: Dice) -> Outcome[LudoState]:
        side, tokens = self.side_of(state, seat), state.tokens
        for leaver in side:
            tokens = placed(tokens, leaver, ALL_IN_YARD)
        after = state.without_side(side).but(tokens=tokens)
        events: list[Event] = [Resigned(seat=partner) for partner in side[1:]]
        return (after if after.turn == state.turn else _without_die(after)), events

    def cut_short(self, state: LudoState) -> LudoState:
        return _without_die(super().cut_short(state))

    def teams_for(self, seats: int) -> Teams | None:
        return opposite_pairs(seats) if self.options.teams else None

    def nearness(self, state: LudoState, side: Seats) -> tuple[float, ...]:
        tokens = [progress for seat in side for progress in state.tokens[seat]]
        return tokens.count(board_for(state.seats).home), sum(tokens)

    def view(self, state: LudoState, seat: Seat | None) -> LudoView:
        landings = []
        if state.turn is not None and state.die is not None:
            course = self._course(state, state.turn)
            landings = [course.landing(token, state.die) for token in course.movable(state.die)]
        board = board_for(state.seats)
        return LudoView(
            **self.round_fields(state),
            tokens=state.tokens,
            die=state.die,
            landings=tuple(landings),
            last_roll=state.last_roll,
            owner=None if state.turn is None else self._owner(state, state.turn),
            must_capture=self._yet_to_capture(state),
            tries_left=self._tries_left(state),
            needed_home=self.options.needed_home,
            starts=starts_for(state.seats),
            safe=board.safe if self.options.safe_squares else (),
            track=board.track,
        )

    def bot(self, view: LudoView, seat: Seat, legal: Sequence[Roll | Move]) -> Roll | Move:
        if len(legal) == 1:
            return legal[0]
        return MOVES[best_token(view, seat, self.options.needed_home)]

    def bot_turn(self, turn: BotTurn[LudoView, Roll | Move]) -> Roll | Move | None:
        if turn.level == "easy":
            return turn.at_random()
        if turn.level == "hard" and len(turn.legal) > 1:
            return MOVES[best_token(turn.view, turn.seat, self.options.needed_home, HARD)]
        return super().bot_turn(turn)

    def bot_pause(self, view: LudoView, action: Roll | Move) -> Millis:
        # A move waits for the die to settle. A roll waits for the last walk, or for the reason
        # that there was none to be read.
        return 1100 if isinstance(action, Move) else 1800

    def _is_done(self, state: LudoState, seat: Seat) -> bool:
        return state.tokens[seat].count(board_for(state.seats).home) >= self.options.needed_home

    def _owner(self, state: LudoState, seat: Seat) -> Seat:
        """Whose tokens `seat` moves: its own until they are home, and then its partner's."""
        if self.options.teams and self._is_done(state, seat):
            return self.side_of(state, seat)[-1]
        return seat

    def _yet_to_capture(self, state: LudoState) -> Seats:
        if not self.options.must_capture:
            return ()
        return tuple(seat for seat in state.playing if seat not in state.captors)

    def _tries_left(self, state: LudoState) -> int | None:
        """None unless the player on turn is about to roll for a six under `three_tries`."""
        if not self.options.three_tries or state.turn is None or state.die is not None:
            return None
        idle = (YARD, board_for(state.seats).home)
        tokens = state.tokens[self._owner(state, state.turn)]
        return TRIES - state.misses if all(progress in idle for progress in tokens) else None

    def _course(self, state: LudoState, seat: Seat) -> Course:
        owner = self._owner(state, seat)
        partners: Seats = ()
        done: Seats = ()
        if self.options.teams:
            partners = self.side_of(state, owner)[1:]
            done = tuple(player for player in state.playing if self._is_done(state, player))
        return Course(
            state.tokens,
            owner,
            self.options.blockades,
            partners=partners,
            done=done,
            safe_squares=self.options.safe_squares,
            may_go_home=owner not in self._yet_to_capture(state),
        )


def _without_die(state: LudoState) -> LudoState:
    return state.but(die=None, sixes=0, misses=0)


def _spend_die(
    state: LudoState, seat: Seat, events: list[Event], again: bool
) -> Outcome[LudoState]:
    """The same player rolls again, or the turn passes."""
    if again:
        return state.but(die=None), [*events, RollsAgain(seat=seat)]
    return state.but(die=None, sixes=0, misses=0, turn=state.seat_after(seat)), events
