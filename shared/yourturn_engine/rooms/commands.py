"""Turns a member's message into a change of the room, or a refusal."""

from typing import assert_never

from yourturn_engine import messages
from yourturn_engine.errors import refuse
from yourturn_engine.model import Millis
from yourturn_engine.moves import Resign
from yourturn_engine.rooms import (
    chat,
    claims,
    displays,
    membership,
    play,
    receipts,
    seating,
    setup,
    timers,
)
from yourturn_engine.rooms.context import Context
from yourturn_engine.rooms.member import Key, Member
from yourturn_engine.rooms.rights import Rights
from yourturn_engine.rooms.room import Change, Room

__all__ = ["Context", "arrive", "handle", "note_visit"]

SEEN_PRECISION: Millis = 3_600_000
# Someone who has sat out mid-round may still chat. Only these take their seat back.
BACK_IN_PLAY = (messages.Act, messages.ResignRound, messages.Resume)


def handle(room: Room, key: Key | None, command: messages.Command, context: Context) -> Change:
    """Gives the same room back if the command changes nothing."""
    member = room.member_with(key)
    if member is None:
        raise refuse("not_a_player")
    if command.ref is None:
        return _carry_out(room, member, command, context)
    receipt = receipts.receipt_for(command.ref)
    if receipts.has(room.receipts, member.id, receipt):
        return Change(room)
    room, log = _carry_out(room, member, command, context)
    if room.find(member.id):
        room = room.but(receipts=receipts.added(room.receipts, member.id, receipt))
    return Change(room, log)


def arrive(room: Room, key: Key | None, now: Millis, asleep: bool) -> Change:
    """A connection opens. `asleep` says that no player can have been here just before."""
    member = room.member_with(key)
    if member is None:
        return Change(room)
    if member.queued and seating.vacancy(room) is not None:
        room = seating.sit(room, member)
    # Seated or not: any member wakes the room, and those who follow no longer find it asleep.
    room = timers.after_arrival(room, now, asleep)
    return Change(room if member.leaving else _back_at_table(room, member, now))


def note_visit(room: Room, key: Key | None, now: Millis, newly_here: bool) -> Change:
    """The part of arriving that can wait, or fail, without keeping anyone out."""
    member = room.member_with(key)
    if member is None:
        return Change(room)
    if member.seen_at is None or abs(now - member.seen_at) > SEEN_PRECISION:
        member = member.but(seen_at=now)
    if newly_here:
        member = member.but(awaited_since=None)
    noted = timers.note_waiting(room.with_member(member), now)
    return Change(room if noted == room else noted)


def _carry_out(room: Room, member: Member, command: messages.Command, context: Context) -> Change:
    if member.stand_in and (not member.leaving or type(command) in BACK_IN_PLAY):
        room = _back_at_table(room, member, context.now)
        member = room.member(member.id)
    if type(command) is messages.Act or type(command) is messages.ResignRound:
        seat = room.seat_of(member.key)
        if seat is None:
            raise refuse("not_seated")
        if type(command) is messages.Act:
            return play.settled(play.act(room, seat, command, context.now), context)
        return play.settled(play.move(room, seat, Resign(), context.now), context)

    rights = Rights(room, context)
    _require(rights.obstacles(member).get(command.type))
    if type(command) is messages.Start:
        return _start(room, command, rights, context)
    if type(command) is messages.EndRound:
        return play.abandon(room, context, by=member.id)
    arranged = _arrange(room, member, command, rights, context)
    if arranged.status == "playing":
        return Change(arranged)
    if type(command) is not messages.Ready:
        arranged = seating.fill_from_queue(play.lapse_readiness(arranged), context.present)
        arranged = timers.note_waiting(arranged, context.now)
    if arranged.open_seating:
        return Change(arranged)
    return play.start_if_ready(arranged, context.now, context.spare_secret)


def _start(room: Room, command: messages.Start, rights: Rights, context: Context) -> Change:
    if command.without_absent:
        for player in [room.player_at(seat) for seat in rights.absent_and_unready]:
            room = seating.sit_out(room, player)
            room = seating.enqueue(room, room.member(player.id))
    if len(room.seats) not in room.rules.seat_counts:
        raise refuse("cannot_start", count=len(room.seats))
    if not play.all_ready(room):
        raise refuse("not_ready")
    return play.start_if_ready(room, context.now, context.spare_secret)


def _arrange(
    room: Room, actor: Member, command: messages.Command, rights: Rights, context: Context
) -> Room:
    match command:
        case messages.Ready():
            seat = room.seat_of(actor.key)
            if seat is None:
                return play.give_entropy(room, actor, command)
            return play.ready(room, seat, command)
        case messages.Say():
            return chat.say(room, actor, command.text, context)
        case messages.DeleteChat():
            return chat.delete(room, actor, command.id)
        case messages.SetChat():
            return room.but(chat_mode=command.mode)
        case messages.Rename():
            return membership.rename_member(room, actor, command.name)
        case messages.SetLook():
            return _set_look(room, actor, command)
        case messages.Leave():
            if command.erase:
                return membership.erase(room, actor)
            _require(rights.to_leave(actor))
            return membership.depart(room, actor, "seat_lost")
        case messages.Sit():
            return _sit(room, actor, command, rights, context.now)
        case messages.SitOut():
            member = room.member(command.member or actor.id)
            _require(rights.to_unseat(actor, member))
            return seating.sit_out(room, member)
        case messages.StandIn():
            _require(rights.to_stand_in(command.seat))
            return seating.set_stand_in(room, command.seat, True)
        case messages.AddBot():
            return seating.add_bot(room, command.seat)
        case messages.FreeSeat():
            player = room.player_at(command.seat)
            _require(rights.to_free(actor, player))
            unseat = membership.free_seat if actor.rank > player.rank else seating.get_up
            return unseat(room, command.seat)
        case messages.Configure():
            return setup.configure_as(room, actor, command)
        case messages.SetTimer():
            return timers.after_setting(room, command.turn_seconds, context.now)
        case messages.EndMatch():
            return play.end_match(room).with_notice("match_ended", context.date(), by=actor.id)
        case messages.AnswerClaim():
            return _answer_claim(room, actor, command, rights, context)
        case messages.SetDoor():
            return _set_door(room, command.door, context)
        case messages.AnswerKnock():
            return _answer_knock(room, actor, command, context)
        case messages.AnswerDisplay():
            return displays.answer(room, command.id, command.approve)
        case messages.SetDisplayChat():
            return room.but(display_chat=command.on)
        case messages.Remove():
            member = _person(room, command.member)
            _require(None if actor.rank > member.rank else "outranked")
            removed = membership.remove(room, member)
            return removed.with_notice("removed", context.date(), member.id, actor.id)
        case messages.SetRole():
            return membership.set_role(room, actor, _person(room, command.member), command.role)
        case messages.DeleteRoom():
            return room.but(deleted=True)
        case messages.Resume():
            # It asks for nothing beyond being back at the table.
            return room
        case messages.Act() | messages.ResignRound() | messages.Start() | messages.EndRound():
            raise AssertionError(f"{command.type} writes to the log, and is handled before")
        case _:
            assert_never(command)


def _back_at_table(room: Room, member: Member, now: Millis) -> Room:
    seat = room.seat_of_member(member.id)
    if seat is None or not member.stand_in:
        return room
    return timers.after_return(seating.set_stand_in(room, seat, False), seat, now)


def _sit(room: Room, actor: Member, command: messages.Sit, rights: Rights, now: Millis) -> Room:
    member = room.member(command.member or actor.id)
    _require(rights.to_seat(actor, member))
    if member.leaving and member.key is not None:
        return _back_at_table(room, member, now)
    return seating.sit(room, member, command.seat)


def _set_look(room: Room, actor: Member, command: messages.SetLook) -> Room:
    if command.colour is not None:
        seating.check_between_rounds(room)
        room = seating.set_colour(room, actor, command.colour)
    if command.face is not None:
        room = room.with_member(room.member(actor.id).but(face=command.face))
    return room


def _answer_claim(
    room: Room, actor: Member, answer: messages.AnswerClaim, rights: Rights, context: Context
) -> Room:
    claim = claims.open_claim(room, answer.id)
    if not answer.approve:
        return claims.decline(room, claim)
    _require(rights.to_approve(actor, claim))
    return claims.give_place(room, claims.claimed(room, claim), claim.key, actor, context)


def _set_door(room: Room, door: messages.Door, context: Context) -> Room:
    """Opening it lets in those who are waiting there, and closing it sends them away."""
    if door == "knock":
        return room.but(door=door)
    for knock in room.knocks:
        has_place = len(room.members) < membership.MAX_MEMBERS
        if door == "open" and has_place and knock.key in context.present:
            room = membership.let_in(room, knock.name, knock.key, context.now, knock.face)
        else:
            room = membership.revoke(room, knock.key, "knock_declined")
    return room.but(door=door)


def _answer_knock(
    room: Room, actor: Member, answer: messages.AnswerKnock, context: Context
) -> Room:
    knock = membership.open_knock(room, answer.id)
    if not answer.approve:
        return membership.revoke(room, knock.key, "knock_declined")
    if answer.member is None:
        return membership.let_in(room, knock.name, knock.key, context.now, knock.face)
    member = _person(room, answer.member)
    _require(None if claims.can_vouch_for(actor, member) else "outranked")
    _require("still_here" if member.id != actor.id and member.key in context.present else None)
    return claims.give_place(room, member, knock.key, actor, context)


def _person(room: Room, member_id: messages.MemberId) -> Member:
    member = room.member(member_id)
    _require("no_such_member" if member.key is None else None)
    return member


def _require(obstacle: str | None) -> None:
    if obstacle is not None:
        raise refuse(obstacle)
