"""Turns what someone sends or does into a change, or a refusal."""

from collections.abc import Callable, Set
from typing import get_args

from yourturn_engine import messages
from yourturn_engine.errors import refuse
from yourturn_engine.messages import NewRoom, TableId
from yourturn_engine.model import Millis

# Importing the three of these that hold commands declares them.
from yourturn_engine.rooms import (
    alerts,
    invariants,
    membership,
    receipts,
    registry,
    rights,
    room_commands,
    round_commands,
    table_commands,
)
from yourturn_engine.rooms.context import Context
from yourturn_engine.rooms.member import Key, Member, Origin
from yourturn_engine.rooms.room import Change, Room, RoomState
from yourturn_engine.tables import ending, placing, play, seating, settling, setup, timers
from yourturn_engine.tables.table import Table

DECLARING = (room_commands, round_commands, table_commands)
SEEN_PRECISION: Millis = 3_600_000
RECEIPTS_KEPT = 64
# A move's `seq` makes it safe to send twice. Only a race has no such guard.
MOVE_RECEIPTS_KEPT = 4

if undeclared := set(get_args(messages.Command)) - {messages.Act, *registry.RULES}:
    raise TypeError(f"Nothing says who may send {sorted(one.__name__ for one in undeclared)}")


def decide(state: RoomState, rule: Callable[[Change, Context], Change], context: Context) -> Change:
    """Every change is made here: the rule, and then all that follows from it."""
    change = rule(state.unchanged(), context)
    if change.room is not state.room:
        change = settling.settle(change, context)
        invariants.check(change)
    return alerts.after_change(state, change, context.presence)


def new_room(request: NewRoom, code: str, key: Key, origin: Origin, context: Context) -> Change:
    table = setup.first_table(request, context.new_secret())
    return decide(
        RoomState(Room(code=code, tables={table.id: table}), {}),
        lambda empty, _: membership.let_in(empty, request.name, key, origin, request.face, context),
        context,
    )


def handle(change: Change, key: Key | None, command: messages.Command, context: Context) -> Change:
    """Gives `change` back if the command changes nothing."""
    member = change.room.member_with(key)
    if member is None:
        return _from_visitor(change, key, command)
    if type(command) is messages.Act:
        return _act(change, member, command, context)
    receipt = "" if command.ref is None else receipts.receipt_for(command.ref)
    if receipt and receipt in change.room.receipts.get(member.id, ""):
        return change
    change = placing.back_from_stand_in(change, member, context)
    scene = rights.Scene(change, _table_for(change.room, member, command, context), context)
    change = registry.carry_out(change, rights.Sender.at(scene, member), command)
    room = change.room
    if not receipt or member.id not in room.members:
        return change
    latest = receipts.added(room.receipts.get(member.id, ""), receipt, RECEIPTS_KEPT)
    return change.with_room(room.but(receipts={**room.receipts, member.id: latest}))


def may_act(sender: rights.Sender) -> bool:
    """Whether `act` is in `may`. Which actions there are just now is for `legal` to say."""
    checks = (rights.still_playing, rights.not_paused)
    return not any(check(sender) for check in checks)


def arrive(change: Change, key: Key | None, context: Context, awake: Set[Key]) -> Change:
    """A connection opens. `awake` are those who can have been playing just before."""
    room, member = change.room, change.room.member_with(key)
    if member is None:
        return change
    playing = {one.id for one in room.members.values() if one.key in awake}
    for table in room.tables.values():
        round_, attendants = change.running_at(table), placing.attendants(room, table)
        # Seated or not, any of these wakes it, and those who follow no longer find it asleep.
        if round_ and member.id in attendants:
            asleep = playing.isdisjoint(attendants)
            change = change.with_round(timers.after_arrival(round_, context, asleep))
    if room.tournament and room.tournament.awaited_since and not playing:
        change = change.with_room(room.but(tournament=room.tournament.but(awaited_since=None)))
    own = room.table_of(member.id)
    if own and member.id in own.queue and not (own.playing or own.in_tournament):
        change = change.with_table(seating.bring_in(own, [member.id]))
    return placing.back_from_stand_in(change, member, context)


def note_visit(change: Change, key: Key | None, context: Context, newly_here: bool) -> Change:
    """The part of arriving that can wait, or fail, without keeping anyone out."""
    room, member = change.room, change.room.member_with(key)
    if member is None:
        return change
    if member.seen_at is None or abs(context.now - member.seen_at) > SEEN_PRECISION:
        room = room.with_member(member.but(seen_at=context.now))
    if newly_here and (table := room.table_of(member.id)) and not table.playing:
        room = room.with_table(timers.with_new_minute(table, [member.id]))
    return change.with_room(room)


def _act(change: Change, member: Member, request: messages.Act, context: Context) -> Change:
    """It reads the room, and touches its round alone unless that ends."""
    table = change.room.table_of(member.id)
    round_ = change.round_on(table) if table else None
    seat = round_.seat_of(member.id) if round_ else None
    receipt = "" if request.ref is None else receipts.receipt_for(request.ref)
    if round_ is None or seat is None:
        if table is None or table.seat_of(member.id) is None:
            raise refuse("not_seated")
        # An action that is malformed is refused for that first.
        table.choice.rules.read_action(request.action)
        raise refuse("no_round")
    known = round_.receipts.get(seat, "")
    if receipt and receipt in known:
        return change
    moved, entry = play.act(round_, seat, request, context)
    if receipt:
        latest = receipts.added(known, receipt, MOVE_RECEIPTS_KEPT)
        moved = moved.but(receipts={**moved.receipts, seat: latest})
    return ending.with_move(change, moved, entry, context)


def _from_visitor(change: Change, key: Key | None, command: messages.Command) -> Change:
    """All that they can do is stop waiting."""
    if key is None or type(command) is not messages.Leave or not change.room.knows(key):
        raise refuse("not_a_player")
    return change.with_room(membership.revoke(change.room, key, "left"))


def _table_for(room: Room, member: Member, command: messages.Command, context: Context) -> Table:
    named: TableId | None = getattr(command, "table", None)
    if named is not None:
        return room.table(named)
    own = room.table_of(member.id) if registry.RULES[type(command)].at_own_table else None
    return own or room.table_followed(member, context.watching)
