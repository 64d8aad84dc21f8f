"""Dominoes, with the double-six set.

The highest double, or else the heaviest tile, is led. You must play if you can, and otherwise draw
until you can or the boneyard is empty, and only then pass. An empty hand wins, or the fewest pips
if the line is blocked, and scores all the opponents' pips.
"""

from collections.abc import Sequence

from yourturn_engine.cards import CARD_EVENTS, CardGame
from yourturn_engine.fair import Dice
from yourturn_engine.game import LEVELS, BotTurn, Event, Outcome, Preset, Resigned, Teams
from yourturn_engine.games.dominoes import bot
from yourturn_engine.games.dominoes.models import (
    HAND_SIZE,
    TILES,
    Blocked,
    DominoesAction,
    DominoesOptions,
    DominoesState,
    DominoesView,
    Draw,
    Pass,
    Passed,
    Play,
    Played,
    Tile,
    pips,
)
from yourturn_engine.model import Millis, Seat, Seats
from yourturn_engine.places import opposite_pairs


class Dominoes(CardGame[DominoesOptions, DominoesState, DominoesView, DominoesAction]):
    id = "dominoes"
    title = "Dominoes"
    min_seats = 2
    max_seats = 4
    minutes = 5
    bot_levels = LEVELS
    quick_levels = ("easy", "normal")
    presets = (
        Preset(id="standard", options={}),
        Preset(id="block", options={"draw": False}),
        Preset(id="partners", options={"teams": True, "match_points": 100}),
    )

    options_model = DominoesOptions
    state_model = DominoesState
    view_model = DominoesView
    action_models = (Play, Draw, Pass)
    public_events = (Played, Passed, Blocked)
    event_models = (*CARD_EVENTS, *public_events)

    def setup(self, points: Sequence[int], starter: Seat, dice: Dice) -> Outcome[DominoesState]:
        state, events = DominoesState.opening(TILES, HAND_SIZE, points, starter, dice)
        return state.but(turn=_leader(state)), events

    def legal(self, state: DominoesState, seat: Seat) -> Sequence[DominoesAction]:
        if seat != state.turn:
            return ()
        return _plays(state, seat) or [Draw() if self._can_draw(state) else Pass()]

    def apply(
        self, state: DominoesState, seat: Seat, action: DominoesAction, dice: Dice
    ) -> Outcome[DominoesState]:
        if isinstance(action, Pass):
            return state.but(turn=state.seat_after(seat)), [Passed(seat=seat)]
        if isinstance(action, Draw):
            return self._unless_blocked(*state.after_drawing(seat))
        state = _laid(state.without_card(seat, action.tile), action)
        assert state.ends
        events: list[Event] = [Played(seat=seat, tile=action.tile, end=action.end, ends=state.ends)]
        if not state.hands[seat]:
            return self._won(state, seat, events)
        return self._unless_blocked(state.but(turn=state.seat_after(seat)), events)

    def resign(self, state: DominoesState, seat: Seat, dice: Dice) -> Outcome[DominoesState]:
        """The leaver's tiles are out of play, but their pips still count for the winner."""
        side = self.side_of(state, seat)
        state = state.without_side(side)
        events: list[Event] = [Resigned(seat=partner) for partner in side[1:]]
        if state.winner is not None:
            return self._won(state, state.winner, events)
        return self._unless_blocked(state if state.line else state.but(turn=_leader(state)), events)

    def _can_draw(self, state: DominoesState) -> bool:
        return self.options.draw and bool(state.pile)

    def _unless_blocked(self, state: DominoesState, events: list[Event]) -> Outcome[DominoesState]:
        if self._can_draw(state) or any(_plays(state, seat) for seat in state.playing):
            return state, events
        lightest, events = self.places(state)[0], [*events, Blocked()]
        if len(lightest) > len(self.side_of(state, lightest[0])):
            return state.ended_with(None), events
        return self._won(state, lightest[0], events)

    def _won(self, state: DominoesState, seat: Seat, events: list[Event]) -> Outcome[DominoesState]:
        side = self.side_of(state, seat)
        score = sum(pips(hand) for other, hand in enumerate(state.hands) if other not in side)
        state, scored = state.but(score=score).won_by(seat).after_scoring(side, score)
        return state, [*events, *scored]

    def teams_for(self, seats: int) -> Teams | None:
        return opposite_pairs(seats) if self.options.teams else None

    def nearness(self, state: DominoesState, side: Seats) -> tuple[float, ...]:
        return (-sum(pips(state.hands[seat]) for seat in side),)

    def view(self, state: DominoesState, seat: Seat | None) -> DominoesView:
        return DominoesView(
            **self.round_fields(state),
            hand=state.hand_of(seat),
            ends=state.ends,
            line=state.line,
            lead=state.lead,
            last=state.last,
            counts=state.counts,
            boneyard=len(state.pile),
            points=state.points,
            score=state.score,
            hands=state.hands if state.is_over else None,
            pips=tuple(map(pips, state.hands)) if state.is_over else None,
        )

    def bot(
        self, view: DominoesView, seat: Seat, legal: Sequence[DominoesAction]
    ) -> DominoesAction:
        return bot.heaviest(legal)

    def bot_turn(self, turn: BotTurn[DominoesView, DominoesAction]) -> DominoesAction:
        return bot.choose(self.options, turn)

    def bot_pause(self, view: DominoesView, action: DominoesAction) -> Millis:
        return 800 if isinstance(action, Draw) else 1500


def _rank_as_lead(tile: Tile) -> tuple[int, ...]:
    low, high = tile
    return low == high, low + high, high


def _leader(state: DominoesState) -> Seat:
    return max(state.playing, key=lambda seat: max(map(_rank_as_lead, state.hands[seat])))


def _plays(state: DominoesState, seat: Seat) -> list[DominoesAction]:
    hand = state.hands[seat]
    if state.ends is None:
        return [Play(tile=max(hand, key=_rank_as_lead), end="left")]
    left, right = state.ends
    return [
        *(Play(tile=tile, end="left") for tile in hand if left in tile),
        *(Play(tile=tile, end="right") for tile in hand if right in tile),
    ]


def _laid(state: DominoesState, play: Play) -> DominoesState:
    state, weight = state.but(last=play.end), sum(play.tile)
    if state.ends is None:
        return state.but(line=(play.tile,))
    left, right = state.ends
    if play.end == "left":
        return state.but(line=((weight - left, left), *state.line), lead=state.lead + 1)
    return state.but(line=(*state.line, (right, weight - right)))
