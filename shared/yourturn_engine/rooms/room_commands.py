"""The commands about people, the door, the chat and the room itself."""

from dataclasses import replace

from yourturn_engine import messages
from yourturn_engine.errors import refuse, require
from yourturn_engine.rooms import chat, displays, door, membership, notices, rights
from yourturn_engine.rooms.registry import command
from yourturn_engine.rooms.rights import Sender, anyone, owner, staff
from yourturn_engine.rooms.room import Change
from yourturn_engine.tables import placing


@command(messages.Say, who=anyone, when=[rights.chat_is_on])
def say(change: Change, sender: Sender, request: messages.Say) -> Change:
    return change.with_room(chat.say(change.room, sender.member, request.text, sender.context))


@command(messages.DeleteChat, who=anyone)
def delete_chat(change: Change, sender: Sender, request: messages.DeleteChat) -> Change:
    return change.with_room(chat.delete(change.room, sender.member, request.id))


@command(messages.Rename, who=anyone, when=[rights.not_in_a_round])
def rename(change: Change, sender: Sender, request: messages.Rename) -> Change:
    return change.with_room(membership.rename(change.room, sender.member, request.name))


@command(messages.SetLook, who=anyone)
def set_look(change: Change, sender: Sender, request: messages.SetLook) -> Change:
    member = sender.member if request.face is None else sender.member.but(face=request.face)
    if request.colour is None:
        return change.with_room(change.room.with_member(member))
    require(rights.not_in_a_round(sender))
    return change.with_room(membership.set_colour(change.room, member, request.colour))


@command(messages.SeenNotices, who=anyone)
def seen_notices(change: Change, sender: Sender, request: messages.SeenNotices) -> Change:
    return change.with_room(notices.mark_seen(change.room, sender.member, request.id))


@command(messages.Leave, who=anyone)
def leave(change: Change, sender: Sender, request: messages.Leave) -> Change:
    member = sender.member
    round_ = change.running_at(sender.own_table)
    seat = round_ and round_.seat_of(member.id)
    if round_ and seat in round_.state.playing and not (seat in round_.leaving or request.erase):
        raise refuse("mid_round")
    if request.erase:
        return membership.erase(change, member)
    change = membership.depart(change, member, "seat_lost")
    return change.with_room(notices.add(change.room, "left", sender.context, None, member))


@command(messages.AnswerClaim, who=anyone, when=[rights.has_claim_to_answer])
def answer_claim(change: Change, sender: Sender, request: messages.AnswerClaim) -> Change:
    room = change.room
    claim = next((one for one in room.claims if one.check == request.id), None)
    if claim is None or claim.member is None or not rights.is_asked(sender, claim):
        raise refuse("no_such_claim")
    if not request.approve:
        return change.with_room(membership.revoke(room, claim.key, "claim_declined"))
    return _give_place(change, sender, claim.member, claim.key)


@command(messages.AnswerKnock, who=staff, when=[rights.has_knocks])
def answer_knock(change: Change, sender: Sender, request: messages.AnswerKnock) -> Change:
    knock = next((one for one in change.room.knocks if one.id == request.id), None)
    if knock is None:
        raise refuse("no_such_knock")
    if not request.approve:
        return change.with_room(membership.revoke(change.room, knock.key, "knock_declined"))
    if request.member is None:
        return door.let_knocker_in(change, knock, sender.context)
    return _give_place(change, sender, request.member, knock.key)


@command(messages.SetDoor, who=staff)
def set_door(change: Change, sender: Sender, request: messages.SetDoor) -> Change:
    return door.set_door(change, request.door, sender.context)


@command(messages.ClearDoor, who=staff, when=[rights.has_visitors_waiting])
def clear_door(change: Change, sender: Sender, request: messages.ClearDoor) -> Change:
    room = change.room
    for visitor, reason in door.waiting_at(room):
        room = membership.revoke(room, visitor.key, reason)
    return change.with_room(room)


@command(messages.AnswerDisplay, who=staff, when=[rights.has_displays])
def answer_display(change: Change, sender: Sender, request: messages.AnswerDisplay) -> Change:
    return change.with_room(displays.answer(change.room, request.id, request.approve))


@command(messages.Remove, who=staff, to_member=rights.to_remove)
def remove(change: Change, sender: Sender, request: messages.Remove) -> Change:
    member = change.room.member(request.member)
    for one in (member, *(membership.crowd_of(change.room, member) if request.crowd else ())):
        change = membership.remove(change, one)
    return change.with_room(
        notices.add(change.room, "removed", sender.context, sender.member, member)
    )


@command(messages.SetRole, who=owner, to_member=rights.to_set_role)
def set_role(change: Change, sender: Sender, request: messages.SetRole) -> Change:
    room, member = change.room, change.room.member(request.member)
    return change.with_room(
        membership.set_role(room, sender.member, member, request.role, sender.context)
    )


@command(messages.SetChat, who=staff)
def set_chat(change: Change, sender: Sender, request: messages.SetChat) -> Change:
    return change.with_room(change.room.with_settings(chat_mode=request.mode))


@command(messages.SetDisplayChat, who=owner)
def set_display_chat(change: Change, sender: Sender, request: messages.SetDisplayChat) -> Change:
    return change.with_room(change.room.with_settings(display_chat=request.on))


@command(messages.SetDetails, who=staff)
def set_details(change: Change, sender: Sender, request: messages.SetDetails) -> Change:
    given = request.model_fields_set - {"type", "ref"}
    room = change.room.with_settings(**{name: getattr(request, name) or None for name in given})
    is_new_date = room.settings.next_at != change.room.settings.next_at
    return change.with_room(room.but(evening_reminded=False) if is_new_date else room)


@command(messages.DeleteRoom, who=owner)
def delete_room(change: Change, sender: Sender, request: messages.DeleteRoom) -> Change:
    return replace(change, deletes_room=True)


def _give_place(change: Change, sender: Sender, who: messages.MemberId, key: str) -> Change:
    member = change.room.member(who)
    require(rights.to_give_place(sender, member))
    context = sender.context
    change = change.with_room(
        membership.give_place(change.room, member, key, sender.member, context)
    )
    # The asker is connected already, so no arrival will tell the table that they are back.
    return placing.back_from_stand_in(change, member, context) if key in context.present else change
