"""For a bot that cannot see every card: guess at the rest, try each choice, and do so again."""

from collections.abc import Callable, Container, Mapping, Sequence
from operator import add
from typing import TypeVar

from yourturn_engine.fair import Dice
from yourturn_engine.model import Millis, Seat

T = TypeVar("T")

TIME_TO_ANSWER: Millis = 300


def deal_to_fit(
    unseen: Sequence[T],
    counts: Mapping[Seat, int],
    allowed: Mapping[Seat, Container[T]],
    chance: Dice,
) -> tuple[dict[Seat, list[T]], list[T]]:
    """Hands of these sizes, of cards that each seat may hold while those last, and the rest."""
    rest, hands = chance.shuffled(unseen), {}
    for seat in sorted(counts, key=lambda seat: sum(card in allowed[seat] for card in unseen)):
        rest.sort(key=allowed[seat].__contains__, reverse=True)
        hands[seat], rest = rest[: counts[seat]], chance.shuffled(rest[counts[seat] :])
    return hands, rest


def best_on_average(
    choices: Sequence[T],
    results: Callable[[], Sequence[float]],
    guesses: int,
    time_left: Callable[[], Millis],
) -> T:
    """`results` makes one guess, and says how well each choice does in it."""
    totals = list(results())
    for _ in range(guesses - 1):
        if time_left() < TIME_TO_ANSWER:
            break
        totals = list(map(add, totals, results()))
    return choices[totals.index(max(totals))]
