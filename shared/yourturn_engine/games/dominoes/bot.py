"""The bots of Dominoes.

`easy` plays its lightest tile, and `normal` its heaviest. `hard` remembers who lacked which
numbers, deals the unseen tiles out to fit, and plays each choice to the end many times.
"""

from collections.abc import Sequence
from typing import TypeAlias

from yourturn_engine.cards import Drew
from yourturn_engine.game import BotTurn
from yourturn_engine.games.dominoes.models import (
    TILES,
    DominoesAction,
    DominoesOptions,
    DominoesView,
    Ends,
    Passed,
    Play,
    Played,
    Tile,
    pips,
)
from yourturn_engine.guessing import best_on_average, deal_to_fit
from yourturn_engine.model import Seat
from yourturn_engine.places import side_among

Turn: TypeAlias = BotTurn[DominoesView, DominoesAction]
Hands: TypeAlias = dict[Seat, list[Tile]]

GUESSES = 80
# A win counts as this many pips, beside those that it scores.
WIN = 40


def choose(options: DominoesOptions, turn: Turn) -> DominoesAction:
    plays = [action for action in turn.legal if isinstance(action, Play)]
    if turn.level == "easy" and plays:
        return min(plays, key=lambda play: _urgency(play.tile))
    if turn.level == "normal" or len(plays) < 2:
        return heaviest(turn.legal)

    view, lacking = turn.view, _numbers_lacking(turn)
    known = {*view.hand, *((min(tile), max(tile)) for tile in view.line)}
    unseen = [tile for tile in TILES if tile not in known]
    counts = {seat: count for seat, count in enumerate(view.counts) if seat != turn.seat}
    allowed = {seat: set(filter(lacking[seat].isdisjoint, unseen)) for seat in counts}

    def results() -> list[float]:
        hands, boneyard = deal_to_fit(unseen, counts, allowed, turn.chance)
        hands[turn.seat] = list(view.hand)
        playing = {seat: hand for seat, hand in sorted(hands.items()) if seat not in view.out}
        return [_play_out(turn, play, playing, boneyard * options.draw) for play in plays]

    return best_on_average(plays, results, GUESSES, turn.time_left)


def heaviest(legal: Sequence[DominoesAction]) -> DominoesAction:
    return max(legal, key=lambda action: _urgency(action.tile) if isinstance(action, Play) else 0)


def _urgency(tile: Tile) -> int:
    """A double fits only one number, so it is harder to be rid of."""
    return sum(tile) + 5 * (tile[0] == tile[1])


def _numbers_lacking(turn: Turn) -> list[set[int]]:
    lacking: list[set[int]] = [set() for _ in turn.view.counts]
    ends: Sequence[int] = ()
    for event in turn.seen:
        if isinstance(event, Played):
            ends = event.ends
        elif isinstance(event, Passed):
            lacking[event.seat].update(ends)
        elif isinstance(event, Drew):
            # A new tile may bear any number that was lacking before.
            lacking[event.seat] = set(ends)
    return lacking


def _play_out(turn: Turn, play: Play, dealt: Hands, boneyard: list[Tile]) -> float:
    """How the round ends for the bot, if everyone then plays their heaviest."""
    assert turn.view.ends
    hands = {seat: sorted(hand, key=_urgency, reverse=True) for seat, hand in dealt.items()}
    seats, seat, passes = list(hands), turn.seat, 0
    left, right = turn.view.ends
    ends = _after(play.tile, (left, right) if play.end == "left" else (right, left))
    hands[seat].remove(play.tile)
    while hands[seat] and passes < len(seats):
        seat = seats[(seats.index(seat) + 1) % len(seats)]
        hand, passes = hands[seat], passes + 1
        # The loop reaches each tile that is drawn within it.
        for tile in hand:
            if ends[0] in tile or ends[1] in tile:
                hand.remove(tile)
                ends, passes = _after(tile, ends), 0
                break
            if boneyard and tile == hand[-1]:
                hand.append(boneyard.pop())

    sides = {side_among(turn.view.teams, seat) for seat in seats}
    held = {side: sum(pips(tuple(hands[member])) for member in side) for side in sides}
    winners = min(sorted(held), key=held.__getitem__)
    if not hands[seat]:
        winners = side_among(turn.view.teams, seat)
    score = sum(pips(tuple(hand)) for seat, hand in hands.items() if seat not in winners)
    return (WIN + score) * (1 if turn.seat in winners else -1)


def _after(tile: Tile, ends: Ends) -> Ends:
    """The tile goes on the first end that it fits."""
    matched, other = ends if ends[0] in tile else ends[::-1]
    return sum(tile) - matched, other
