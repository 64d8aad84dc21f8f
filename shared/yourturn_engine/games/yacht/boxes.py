"""The score card: its thirteen boxes, and what five dice are worth in each."""

from typing import Literal, TypeAlias, get_args

Box: TypeAlias = Literal[
    "ones",
    "twos",
    "threes",
    "fours",
    "fives",
    "sixes",
    "three_alike",
    "four_alike",
    "full_house",
    "small_straight",
    "large_straight",
    "yacht",
    "chance",
]
Faces: TypeAlias = tuple[int, ...]
Card: TypeAlias = dict[Box, int]  # the boxes that are filled

DICE, THROWS = 5, 3
BOXES: tuple[Box, ...] = get_args(Box)
UPPER = {box: face for face, box in enumerate(BOXES[:6], start=1)}
BONUS, BONUS_FROM = 35, 63


def worth(box: Box, dice: Faces) -> int:
    alike = sorted(map(dice.count, set(dice)))
    match box:
        case "three_alike":
            return sum(dice) if alike[-1] >= 3 else 0
        case "four_alike":
            return sum(dice) if alike[-1] >= 4 else 0
        case "full_house":
            return 25 if alike == [2, 3] else 0
        case "small_straight":
            return 30 if _has_run(dice, 4) else 0
        case "large_straight":
            return 40 if _has_run(dice, 5) else 0
        case "yacht":
            return 50 if alike == [5] else 0
        case "chance":
            return sum(dice)
        case _:
            return UPPER[box] * dice.count(UPPER[box])


def _has_run(dice: Faces, length: int) -> bool:
    return any(set(range(low, low + length)) <= set(dice) for low in dice)


def upper_sum(card: Card) -> int:
    return sum(card.get(box, 0) for box in UPPER)


def bonus(card: Card) -> int:
    return BONUS if upper_sum(card) >= BONUS_FROM else 0


def total(card: Card) -> int:
    return sum(card.values()) + bonus(card)
