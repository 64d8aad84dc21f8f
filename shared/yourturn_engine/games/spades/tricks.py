"""The cards, who may play which, who takes a trick, and what a deal scores."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

Card: TypeAlias = str  # a suit and then a rank, as in "SQ"
Cards: TypeAlias = tuple[Card, ...]

SUITS, RANKS, TRUMPS = "SHDC", "23456789TJQKA", "S"
DECK: Cards = tuple(suit + rank for suit in SUITS for rank in RANKS)
RANK_OF = {card: RANKS.index(card[1]) for card in DECK}

SEATS, TRICKS = 4, 13
NIL_STAKE = 100
BAG_LIMIT, BAG_PENALTY = 10, 100


def playable(hand: Sequence[Card], trick: Sequence[Card], broken: bool) -> Sequence[Card]:
    """Follow suit if you can. Lead no spade until one has been played, unless you must."""
    if trick:
        return [card for card in hand if card[0] == trick[0][0]] or hand
    return hand if broken else [card for card in hand if card[0] != TRUMPS] or hand


def beats(card: Card, best: Card) -> bool:
    return RANK_OF[card] > RANK_OF[best] if card[0] == best[0] else card[0] == TRUMPS


def best_in(trick: Sequence[Card]) -> int:
    """The place of the card that is taking the trick."""
    best = 0
    for place in range(1, len(trick)):
        if beats(trick[place], trick[best]):
            best = place
    return best


class Reckoning(NamedTuple):
    contract: int  # won or lost on the side's total bid
    nils: int  # won or lost on bids of 0
    bags: int  # taken in this deal, at a point each
    penalty: int  # lost on every tenth bag


def reckon(bids: Sequence[int], tricks: Sequence[int], bags_before: int) -> Reckoning:
    """For one side, given each partner's bid and tricks. The score is the sum."""
    extra = sum(tricks) - sum(bids)
    bags = max(extra, 0)
    nils = (taken for bid, taken in zip(bids, tricks, strict=True) if bid == 0)
    return Reckoning(
        contract=sum(bids) * (10 if extra >= 0 else -10),
        nils=sum(-NIL_STAKE if taken else NIL_STAKE for taken in nils),
        bags=bags,
        penalty=-BAG_PENALTY * ((bags_before + bags) // BAG_LIMIT),
    )
