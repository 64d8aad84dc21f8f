"""UNO, as the contract sees it.

`choices` says what a player may do and `effects` what follows; between them they are the rules.
"""

from collections.abc import Sequence
from typing import Any, assert_never, get_args

from yourturn_engine.cards import CardGame
from yourturn_engine.fair import Dice
from yourturn_engine.game import LEVELS, BotTurn, Outcome, Preset, Teams, ViewInParts
from yourturn_engine.games.uno import bot, events, secrets
from yourturn_engine.games.uno.cards import Card, hand_worth
from yourturn_engine.games.uno.choices import choices, must_wait, obstacle
from yourturn_engine.games.uno.effects import Effects, ended
from yourturn_engine.games.uno.models import (
    RULES_VERSION,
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
from yourturn_engine.model import Millis, Seat, Seats
from yourturn_engine.places import opposite_pairs

TURN_ACTIONS = (Play, Draw, Pass, Choose)


class Uno(ViewInParts[UnoState, UnoView], CardGame[UnoOptions, UnoState, UnoView, UnoAction]):
    id = "uno"
    title = "UNO"
    min_seats = 2
    max_seats = 10
    minutes = 10
    bot_levels = LEVELS
    quick_levels = ("easy", "normal")
    rules_version = RULES_VERSION
    presets = (
        Preset(id="standard", options={}),
        Preset(
            id="party",
            options={"stacking": True, "mixed_stacking": True, "seven_zero": True, "jump_in": True},
        ),
    )

    options_model = UnoOptions
    state_model = UnoState
    view_model = UnoView
    action_models = get_args(UnoAction)
    public_events = events.PUBLIC
    event_models = (*events.PRIVATE, *events.PUBLIC)

    def setup(self, points: Sequence[int], starter: Seat, dice: Dice) -> Outcome[UnoState]:
        bare = UnoState(
            seats=len(points), turn=starter, discards=(), color=None, points=tuple(points)
        )
        table = Effects(self.options, bare, dice, self.version_in_force)
        table.deal()
        table.open(starter)
        return table.outcome

    def legal(self, state: UnoState, seat: Seat) -> Sequence[UnoAction]:
        return choices(self.options, state, seat, self.version_in_force)

    def apply(
        self, state: UnoState, seat: Seat, action: UnoAction, dice: Dice
    ) -> Outcome[UnoState]:
        table = Effects(self.options, state, dice, self.version_in_force)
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
        table = Effects(self.options, state, dice, self.version_in_force)
        table.resign(seat)
        return table.outcome

    def cut_short(self, state: UnoState) -> UnoState:
        return ended(state, super().cut_short(state).winner)

    def teams_for(self, seats: int) -> Teams | None:
        return opposite_pairs(seats) if self.options.teams else None

    def nearness(self, state: UnoState, side: Seats) -> tuple[float, ...]:
        points = state.hand_points or [hand_worth(hand) for hand in state.hands]
        return (-sum(points[seat] for seat in side),)

    def public_view(self, state: UnoState) -> dict[str, Any]:
        callers = _callers(state)
        return self.round_fields(state) | {
            "counts": state.counts,
            "top": state.top,
            "color": state.color,
            "direction": state.direction,
            "draw_pile": len(state.pile),
            "exposed": state.exposed,
            "called": state.turn in callers,
            "pending": state.pending,
            "suspect": state.claim.seat if state.claim and not state.claim.answer else None,
            "points": state.points,
            "score": state.score,
            "match_winner": self._match_winner(state),
            "callers": callers,
            "announced": state.announced,
            "hand_points": state.hand_points,
        }

    def private_view(self, state: UnoState, seat: Seat | None) -> dict[str, Any]:
        return {
            "hand": state.hand_of(seat),
            "drawn": state.drawn if seat == state.turn else None,
            "unplayable": self._unplayable(state, seat),
        }

    def _unplayable(self, state: UnoState, seat: Seat | None) -> dict[Card, Obstacle]:
        if seat is None or state.turn is None:
            return {}
        hand = state.hands[seat]
        if must_wait(self.options, state, seat):
            return dict.fromkeys(hand, "not_your_turn")
        return {card: why for card in hand if (why := obstacle(self.options, state, seat, card))}

    def disguised(self, state: UnoState, seat: Seat | None, chance: Dice) -> UnoState:
        return secrets.disguised(state, seat, chance)

    def bot(self, view: UnoView, seat: Seat, legal: Sequence[UnoAction]) -> UnoAction | None:
        return bot.pick(self.options, view, seat, legal)

    def bot_turn(self, turn: BotTurn[UnoView, UnoAction]) -> UnoAction | None:
        return bot.choose(self.options, turn)

    def bot_pause(self, view: UnoView, action: UnoAction) -> Millis:
        return bot.pause(self.options, view, action)

    def _match_winner(self, state: UnoState) -> Seat | None:
        if not (state.is_over and self.ends_match(state)):
            return None
        return max((*self.winners(state), *range(state.seats)), key=state.points.__getitem__)


def _callers(state: UnoState) -> Seats:
    # Under version 1 a call outlasts a draw, though it then covers nothing.
    if state.called and state.turn is not None and len(state.hands[state.turn]) == 2:
        return (state.turn,)
    return state.callers
