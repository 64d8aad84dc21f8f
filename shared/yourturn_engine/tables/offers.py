"""Draw offers and take-backs. A game only says that it allows them."""

from yourturn_engine.game import AnyGame
from yourturn_engine.messages import OfferKind
from yourturn_engine.model import Seat, Seats
from yourturn_engine.moves import MOST_MOVES
from yourturn_engine.position import AgreeDraw, TakeBack
from yourturn_engine.rooms.context import Context
from yourturn_engine.rooms.room import Change
from yourturn_engine.tables import ending, play
from yourturn_engine.tables.round import Offer, Round


def open_to(round_: Round, rules: AnyGame, seat: Seat) -> list[OfferKind]:
    """What `seat` may offer in this position."""
    kinds: list[OfferKind] = []
    if not (rules.allows_draw or round_.position.undo) or round_.is_over:
        return kinds
    playing = round_.state.playing
    if seat not in playing:
        return kinds
    # A bot plays on.
    others = [other for other in playing if other != seat]
    if rules.allows_draw and others and len(_asked(round_, seat)) == len(others):
        kinds.append("draw")
    if seat in round_.position.undo and round_.seq - round_.setup.first_seq < MOST_MOVES - 1:
        kinds.append("take_back")
    return kinds


def make(change: Change, round_: Round, seat: Seat, kind: OfferKind, context: Context) -> Change:
    """It replaces any other."""
    offer = Offer(kind=kind, seat=seat, awaits=_asked(round_, seat))
    return _settled(change, round_, offer, context)


def answer(change: Change, round_: Round, seat: Seat, approve: bool, context: Context) -> Change:
    offer = round_.offer
    if offer is None or not approve:
        return change.with_round(round_.but(offer=None))
    awaits = tuple(other for other in offer.awaits if other != seat)
    return _settled(change, round_, offer.but(awaits=awaits), context)


def _asked(round_: Round, seat: Seat | None) -> Seats:
    """Someone with a stand-in is asked too, or calling one would get round their answer."""
    silent = (seat, *round_.setup.levels, *round_.leaving)
    return tuple(other for other in round_.state.playing if other not in silent)


def _settled(change: Change, round_: Round, offer: Offer, context: Context) -> Change:
    if offer.awaits:
        return change.with_round(round_.but(offer=offer))
    action = AgreeDraw() if offer.kind == "draw" else TakeBack()
    return ending.with_move(change, *play.move(round_, offer.seat, action, context), context)
