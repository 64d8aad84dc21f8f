"""The commands about a running round."""

from yourturn_engine import messages
from yourturn_engine.errors import require
from yourturn_engine.model import Seat
from yourturn_engine.moves import Resign
from yourturn_engine.rooms import notices, rights
from yourturn_engine.rooms.registry import command
from yourturn_engine.rooms.rights import (
    Sender,
    in_round_or_staff,
    mid_round,
    not_paused,
    seated,
    still_playing,
)
from yourturn_engine.rooms.room import Change
from yourturn_engine.tables import ending, offers, play, timers
from yourturn_engine.tables.round import Round


@command(messages.ResignRound, who=seated, when=[mid_round, still_playing], at_own_table=True)
def resign(change: Change, sender: Sender, request: messages.ResignRound) -> Change:
    moved = play.move(*_place_of(sender), Resign(), sender.context)
    return ending.with_move(change, *moved, sender.context)


@command(messages.Resume, who=rights.anyone, at_own_table=True)
def resume(change: Change, sender: Sender, request: messages.Resume) -> Change:
    """It may cross with a round's end or a new `hello`, so having no stand-in is no fault."""
    if sender.scene.round is None or sender.seat is None:
        return change
    return change.with_round(play.with_player_back(*_place_of(sender), sender.context))


@command(messages.StandIn, who=in_round_or_staff, when=[mid_round], to_seat=rights.to_stand_in)
def stand_in(change: Change, sender: Sender, request: messages.StandIn) -> Change:
    round_ = _round_of(sender)
    member = change.room.member(round_.setup.roster[request.seat])
    room = notices.add(change.room, "stand_in", sender.context, sender.member, member, [member.id])
    return change.with_room(room).with_round(play.with_stand_in(round_, request.seat))


@command(messages.EndRound, who=rights.staff_unless_only_bots_play, when=[mid_round])
def end_round(change: Change, sender: Sender, request: messages.EndRound) -> Change:
    return ending.abandon(change, _round_of(sender), sender.context, by=sender.member)


@command(messages.Pause, who=in_round_or_staff, when=[mid_round, rights.staff_if_slow, not_paused])
def pause(change: Change, sender: Sender, request: messages.Pause) -> Change:
    return change.with_round(timers.paused(_round_of(sender), sender.member.id, sender.context))


@command(messages.Unpause, who=in_round_or_staff, when=[mid_round, rights.is_paused])
def unpause(change: Change, sender: Sender, request: messages.Unpause) -> Change:
    return change.with_round(timers.unpaused(_round_of(sender), sender.context))


@command(
    messages.MakeOffer,
    who=seated,
    when=[mid_round, still_playing, not_paused, rights.game_has_offers],
    at_own_table=True,
)
def offer(change: Change, sender: Sender, request: messages.MakeOffer) -> Change:
    round_, seat = _place_of(sender)
    is_open = request.kind in offers.open_to(round_, round_.rules, seat)
    require(None if is_open else "offer_not_allowed")
    return offers.make(change, round_, seat, request.kind, sender.context)


@command(
    messages.AnswerOffer,
    who=seated,
    when=[rights.has_offer_to_answer, not_paused],
    at_own_table=True,
)
def answer_offer(change: Change, sender: Sender, request: messages.AnswerOffer) -> Change:
    return offers.answer(change, *_place_of(sender), request.approve, sender.context)


def _round_of(sender: Sender) -> Round:
    assert sender.scene.round is not None
    return sender.scene.round


def _place_of(sender: Sender) -> tuple[Round, Seat]:
    assert sender.seat is not None
    return _round_of(sender), sender.seat
