"""The bots of Spades.

`normal` bids its high cards and long spades, and wins tricks as cheaply as it can. `easy` does so
too, but often plays any card. `hard` remembers every card and who lacks which suit, deals the
unseen cards out to fit, and plays each choice to the end many times.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from yourturn_engine.game import BotTurn
from yourturn_engine.games.spades.models import Bid, Play, Played, SpadesAction, SpadesView
from yourturn_engine.games.spades.tricks import (
    DECK,
    RANK_OF,
    SEATS,
    SUITS,
    TRICKS,
    TRUMPS,
    Card,
    beats,
    best_in,
    playable,
    reckon,
)
from yourturn_engine.guessing import best_on_average, deal_to_fit
from yourturn_engine.model import Seat

Turn: TypeAlias = BotTurn[SpadesView, SpadesAction]

GUESSES = 24
# A bag scores 1, and brings a tenth of the penalty nearer.
BAG_COST = 6
TEN, QUEEN, KING, ACE = (RANK_OF[TRUMPS + rank] for rank in "TQKA")
# Any spade is dearer to part with than any other card.
COST = {card: RANK_OF[card] + TRICKS * (card[0] == TRUMPS) for card in DECK}


def choose(turn: Turn) -> SpadesAction:
    if turn.level == "hard" and len(turn.legal) > 1:
        return _by_trial(turn)
    if turn.level == "easy" and isinstance(turn.legal[0], Play) and turn.chance.below(2):
        return turn.at_random()
    return by_rule_of_thumb(turn.view, turn.seat, turn.legal)


def by_rule_of_thumb(view: SpadesView, seat: Seat, legal: Sequence[SpadesAction]) -> SpadesAction:
    if isinstance(legal[0], Bid):
        return legal[min(_bid_for(view.hand), len(legal) - 1)]
    table = _Table([bid or 0 for bid in view.bids], [*view.tricks], [*view.trick], view.broken)
    return Play(card=table.card_for(seat, sorted(view.hand, key=COST.__getitem__)))


def _bid_for(hand: Sequence[Card]) -> int:
    suits = {suit: [RANK_OF[card] for card in hand if card[0] == suit] for suit in SUITS}
    spades = suits.pop(TRUMPS)
    tricks: float = sum(rank >= QUEEN and len(spades) > ACE - rank for rank in spades)
    tricks += max(0, len(spades) - 3)
    for ranks in suits.values():
        tricks += (ACE in ranks) + 0.7 * (KING in ranks and 1 < len(ranks) < 6)
        tricks += 0.3 * (QUEEN in ranks and 2 < len(ranks) < 5)
        tricks += 0.5 * max(0, 2 - len(ranks)) * (len(spades) > 1)
    can_duck = all(min(ranks, default=0) < 4 for ranks in suits.values())
    if tricks < 1 and can_duck and max(spades, default=0) < TEN:
        return 0
    return max(1, round(tricks))


@dataclass(slots=True)
class _Table:
    """What everyone sees of a deal. A hand is kept cheapest first."""

    bids: list[int]
    tricks: list[int]
    trick: list[Card]
    broken: bool

    def card_for(self, seat: Seat, hand: Sequence[Card]) -> Card:
        cards, partner = playable(hand, self.trick, self.broken), (seat + 2) % SEATS
        ducks = self._is_nil(seat) or not (self._wants_tricks(seat) or self._is_nil(partner))
        if not self.trick:
            highest = max(cards, key=RANK_OF.__getitem__)
            is_bold = not ducks and (RANK_OF[highest] >= KING or self._is_nil(partner))
            return highest if is_bold else cards[0]
        place = best_in(self.trick)
        best, holder = self.trick[place], (seat - len(self.trick) + place) % SEATS
        winning = [card for card in cards if beats(card, best)]
        is_last = len(self.trick) == SEATS - 1
        if ducks or (holder != partner and self._is_nil(holder)):
            losing = [card for card in cards if card not in winning]
            return losing[-1] if losing else cards[-1 if is_last else 0]
        is_ours = holder == partner and not self._is_nil(partner)
        if not winning or (is_ours and (is_last or COST[best] >= QUEEN)):
            return cards[0]
        is_trumping = winning[0][0] != self.trick[0][0]
        return winning[0 if is_last or is_trumping else -1]

    def _is_nil(self, seat: Seat) -> bool:
        return self.bids[seat] == self.tricks[seat] == 0

    def _wants_tricks(self, seat: Seat) -> bool:
        """For its own side's bid, or to break the other's when few tricks are spare."""
        side = slice(seat % 2, None, 2)
        return sum(self.tricks[side]) < sum(self.bids[side]) or sum(self.bids) >= TRICKS - 2

    def play_out(self, dealt: dict[Seat, list[Card]], seat: Seat, card: Card | None) -> None:
        """`seat` plays `card`, if one is given, and everyone then by rule of thumb."""
        hands = [sorted(dealt[holder], key=COST.__getitem__) for holder in range(SEATS)]
        while hands[seat]:
            card = card or self.card_for(seat, hands[seat])
            hands[seat].remove(card)
            self.trick.append(card)
            self.broken = self.broken or card[0] == TRUMPS
            seat, card = (seat + 1) % SEATS, None
            if len(self.trick) == SEATS:
                seat = (seat + best_in(self.trick)) % SEATS
                self.tricks[seat] += 1
                self.trick = []

    def lead_of(self, seat: Seat) -> float:
        """How far ahead `seat`'s side comes out."""
        sides = [reckon(self.bids[side::2], self.tricks[side::2], 0) for side in (0, 1)]
        scores = [side.contract + side.nils + (1 - BAG_COST) * side.bags for side in sides]
        return scores[seat % 2] - scores[1 - seat % 2]


def _by_trial(turn: Turn) -> SpadesAction:
    view, seat = turn.view, turn.seat
    played = [event for event in turn.seen if isinstance(event, Played)]
    known = {*view.hand, *view.trick, *(event.card for event in played)}
    unseen = [card for card in DECK if card not in known]
    counts = {other: count for other, count in enumerate(view.counts) if other != seat}
    lacking = {
        (event.seat, led)
        for number, event in enumerate(played)
        if event.card[0] != (led := played[number - number % SEATS].card[0])
    }
    allowed = {
        other: {card for card in unseen if (other, card[0]) not in lacking} for other in counts
    }
    # Of choices that do equally well, the first is taken.
    usual = by_rule_of_thumb(view, seat, turn.legal)
    choices = sorted(turn.legal, key=lambda action: action != usual)
    if isinstance(usual, Bid):
        choices = [bid for bid in choices if isinstance(bid, Bid) and _is_near(bid, usual)]
    starter = (seat + view.bids.count(None)) % SEATS

    def results() -> list[float]:
        hands = deal_to_fit(unseen, counts, allowed, turn.chance)[0] | {seat: list(view.hand)}
        bids = [_bid_for(hands[at]) if bid is None else bid for at, bid in enumerate(view.bids)]
        return [result(choice, hands, bids) for choice in choices]

    def result(choice: SpadesAction, hands: dict[Seat, list[Card]], bids: list[int]) -> float:
        table = _Table([*bids], [*view.tricks], [*view.trick], view.broken)
        if isinstance(choice, Bid):
            table.bids[seat] = choice.tricks
            table.play_out(hands, starter, None)
        else:
            table.play_out(hands, seat, choice.card)
        return table.lead_of(seat)

    return best_on_average(choices, results, GUESSES, turn.time_left)


def _is_near(bid: Bid, usual: Bid) -> bool:
    return abs(bid.tricks - usual.tricks) <= 1 or (bid.tricks == 0 and usual.tricks <= 2)
