"""What a seat cannot know, for the contract suite to check that it is never told."""

from yourturn_engine.fair import Dice
from yourturn_engine.games.uno.models import UnoState
from yourturn_engine.model import Seat


def disguised(state: UnoState, seat: Seat | None, chance: Dice) -> UnoState:
    """The same to `seat`: all else that is face down changes places, and a bluff may be none."""
    under_top = state.discards[:-1]
    twin = state.but(pile=under_top + state.pile).redealt(seat, chance)
    twin = twin.but(
        pile=twin.pile[len(under_top) :], discards=(*twin.pile[: len(under_top)], state.top)
    )
    if state.drawn and state.turn is not None and state.turn != seat:
        twin = twin.but(drawn=twin.hands[state.turn][-1])
    if state.claim and not state.claim.answer and state.claim.seat != seat:
        twin = twin.but(claim=state.claim.but(bluff=not state.claim.bluff))
    return twin
