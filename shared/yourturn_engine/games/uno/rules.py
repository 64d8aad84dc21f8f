"""UNO, as the contract sees it.

`choices` says what a player may do and `effects` what follows; between them they are the rules.
Hands and the pile leave the state only through `view` here and `as_seen_by` in `events`.
"""

from collections.abc import Sequence
from typing import assert_never, get_args

from yourturn_engine.fair import Dice
from yourturn_engine.game import Event, Game, Outcome
from yourturn_engine.games.uno import bot, events
from yourturn_engine.games.uno.cards import Card
from yourturn_engine.games.uno.choices import choices, obstacle
from yourturn_engine.games.uno.effects import Effects
from yourturn_engine.games.uno.models import (
    CallUno,
    Catch,
    Challenge,
    Choose,
    Draw,
    Obstacle,
    Pass,
    Play,
    UnoAction,
    UnoOptions,
    UnoState,
    UnoView,
)
from yourturn_engine.model import Millis, Seat

TURN_ACTIONS = (Play, Draw, Pass, Choose)


class Uno(Game[UnoOptions, UnoState, UnoView, UnoAction]):
    id = "uno"
    title = "UNO"
    min_seats = 2
    max_seats = 10

    options_model = UnoOptions
    state_model = UnoState
    view_model = UnoView
    action_models = get_args(UnoAction)
    event_models = (*events.PRIVATE, *events.PUBLIC)

    def setup(self, points: Sequence[int], starter: Seat, dice: Dice) -> Outcome[UnoState]:
        bare = UnoState(
            seats=len(points),
            turn=starter,
            hands=(),
            pile=(),
            discards=(),
            color=None,
            points=tuple(points),
        )
        table = Effects(self.options, bare, dice)
        table.deal()
        table.open(starter)
        return table.outcome

    def legal(self, state: UnoState, seat: Seat) -> Sequence[UnoAction]:
        return choices(self.options, state, seat)

    def apply(
        self, state: UnoState, seat: Seat, action: UnoAction, dice: Dice
    ) -> Outcome[UnoState]:
        table = Effects(self.options, state, dice)
        if type(action) in TURN_ACTIONS:
            table.note_turn_action(seat)
        match action:
            case Play():
                table.play(seat, action)
            case Draw():
                table.draw_on_turn(seat)
            case Pass():
                table.pass_turn(seat)
            case Choose():
                table.choose(seat, action.color)
            case Challenge():
                table.challenge(seat)
            case CallUno():
                table.call_uno(seat)
            case Catch():
                table.catch(seat, action.seat)
            case _:
                assert_never(action)
        return table.outcome

    def resign(self, state: UnoState, seat: Seat, dice: Dice) -> Outcome[UnoState]:
        table = Effects(self.options, state, dice)
        table.resign(seat)
        return table.outcome

    def view(self, state: UnoState, seat: Seat | None) -> UnoView:
        return UnoView(
            turn=state.turn,
            winner=state.winner,
            out=state.out,
            hand=() if seat is None else state.hands[seat],
            counts=tuple(map(len, state.hands)),
            top=state.top,
            color=state.color,
            direction=state.direction,
            draw_pile=len(state.pile),
            exposed=state.exposed,
            called=state.called,
            pending=state.pending,
            suspect=state.claim.seat if state.claim and not state.claim.answer else None,
            drawn=state.drawn if seat == state.turn else None,
            unplayable=self._unplayable(state, seat),
            points=state.points,
            score=state.score,
            match_winner=self._match_winner(state),
        )

    def _unplayable(self, state: UnoState, seat: Seat | None) -> dict[Card, Obstacle]:
        if seat is None or state.turn is None:
            return {}
        hand = state.hands[seat]
        return {card: why for card in hand if (why := obstacle(self.options, state, seat, card))}

    def event_for(self, event: Event, seat: Seat | None) -> Event:
        return events.as_seen_by(event, seat)

    def bot(self, view: UnoView, seat: Seat, legal: Sequence[UnoAction]) -> UnoAction:
        return bot.pick(self.options, view, seat, legal)

    def bot_pause(self, view: UnoView, action: UnoAction) -> Millis:
        return bot.pause(self.options, view, action)

    def points_after(self, state: UnoState) -> Sequence[int]:
        match_goes_on = self.options.match_points and self._match_winner(state) is None
        return state.points if match_goes_on else [0] * state.seats

    def _match_winner(self, state: UnoState) -> Seat | None:
        winner, goal = state.winner, self.options.match_points
        return winner if winner is not None and 0 < goal <= state.points[winner] else None
