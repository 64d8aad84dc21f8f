"""Yacht's bots.

`easy` collects its commonest number and takes the most points going. `normal` looks one throw
ahead, and half knows what a box is worth keeping for. `hard` plays the whole turn out, and weighs
each box against its later worth and the bonus.
"""

from functools import cache
from itertools import combinations, combinations_with_replacement

from yourturn_engine.game import Level
from yourturn_engine.games.yacht.boxes import (
    BONUS,
    BONUS_FROM,
    BOXES,
    DICE,
    UPPER,
    Box,
    Card,
    Faces,
    upper_sum,
    worth,
)
from yourturn_engine.games.yacht.models import Score, Throw, YachtAction, YachtView
from yourturn_engine.model import Seat

FACES = range(1, 7)
# What leaving a box free is worth: when it is the last, and when the card is empty.
LATER_WORTH: dict[Box, tuple[float, float]] = {
    **{box: (2.1 * face, 1.5 + 2.4 * face) for box, face in UPPER.items()},
    "three_alike": (15, 21),
    "four_alike": (6, 15),
    "full_house": (9, 21),
    "small_straight": (18, 27),
    "large_straight": (11, 29),
    "yacht": (2, 14),
    "chance": (23, 26),
}
# How often an upper box ends with none to five of its number, when the bonus is played for.
COUNT_ODDS = (0.01, 0.06, 0.2, 0.47, 0.24, 0.02)


def choose(view: YachtView, seat: Seat, level: Level) -> YachtAction:
    if not view.dice:
        return Throw()
    card, dice = view.cards[seat], tuple(sorted(view.dice))
    gains = {box: _gains(box, card, level) for box in view.would_score}
    best_box = max(gains, key=lambda box: gains[box][view.would_score[box]])
    if not view.throws_left:
        return Score(box=best_box)
    if level == "easy":
        commonest = max(reversed(dice), key=dice.count)
        is_content = view.would_score[best_box] >= 25
        kept = dice if is_content else (commonest,) * dice.count(commonest)
    else:
        prospects = _prospects(gains, view.throws_left if level == "hard" else 1)
        kept = max(_ways_to_keep(dice), key=prospects.__getitem__)
    if kept == dice:
        return Score(box=best_box)
    places = combinations(range(DICE), len(kept))
    return Throw(keep=next(at for at in places if sorted(view.dice[i] for i in at) == [*kept]))


def _gains(box: Box, card: Card, level: Level) -> dict[int, float]:
    """For each score that `box` can be filled with, how good that would be."""
    last, first = LATER_WORTH[box]
    other_turns = len(BOXES) - len(card) - 1
    later = last + (first - last) * (other_turns / (len(BOXES) - 1)) ** 0.6
    cost = later * {"easy": 0, "normal": 0.7, "hard": 1}[level]
    scores = set(_worths(box).values())
    if level != "hard":
        return {score: score - cost for score in scores}
    free = tuple(face for other, face in UPPER.items() if other not in card and other != box)
    short = BONUS_FROM - upper_sum(card)
    return {
        score: score - cost + BONUS * _bonus_chance(free, short - score * (box in UPPER))
        for score in scores
    }


def _prospects(gains: dict[Box, dict[int, float]], throws: int) -> dict[Faces, float]:
    """What each set of kept dice gains on average, with so many throws left."""
    by_box = ([gains[box][score] for score in _worths(box).values()] for box in gains)
    values = dict(zip(_sets_of(DICE), map(max, zip(*by_box, strict=True)), strict=True))
    for throw in range(throws):
        if throw:
            values = {
                dice: max(map(values.__getitem__, _ways_to_keep(dice))) for dice in _sets_of(DICE)
            }
        for count in reversed(range(DICE)):
            for kept in _sets_of(count):
                values[kept] = sum(map(values.__getitem__, _with_one_more(kept))) / len(FACES)
    return values


@cache
def _bonus_chance(free: Faces, short: int) -> float:
    if short <= 0 or not free:
        return float(short <= 0)
    return sum(
        odds * _bonus_chance(free[1:], short - count * free[0])
        for count, odds in enumerate(COUNT_ODDS)
    )


@cache
def _sets_of(count: int) -> list[Faces]:
    return list(combinations_with_replacement(FACES, count))


@cache
def _worths(box: Box) -> dict[Faces, int]:
    return {dice: worth(box, dice) for dice in _sets_of(DICE)}


@cache
def _with_one_more(kept: Faces) -> list[Faces]:
    return [tuple(sorted((*kept, face))) for face in FACES]


@cache
def _ways_to_keep(dice: Faces) -> list[Faces]:
    """All five come first, so that a throw that can gain nothing is not made."""
    ways = (kept for count in range(DICE, -1, -1) for kept in combinations(dice, count))
    return list(dict.fromkeys(ways))
