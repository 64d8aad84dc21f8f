"""Where each command is declared, with who may send it and when. One that is not cannot be sent."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias, TypeVar, get_args

from yourturn_engine.errors import require
from yourturn_engine.messages import MemberId, RoomCommand
from yourturn_engine.model import Seat
from yourturn_engine.rooms.member import Member
from yourturn_engine.rooms.rights import Check, Sender
from yourturn_engine.rooms.room import Change

CommandT = TypeVar("CommandT", bound=RoomCommand)
Handler: TypeAlias = Callable[[Change, Sender, CommandT], Change]


class Rule(NamedTuple):
    name: str
    handler: Handler[Any]
    checks: tuple[Check, ...]
    to_seat: Callable[[Sender, Seat], str | None] | None
    to_member: Callable[[Sender, Member], str | None] | None
    needs_target: bool
    at_own_table: bool


class Offers(NamedTuple):
    """What one member may send: at all, about each seat, and about each member."""

    may: list[str]
    to_seats: dict[Seat, list[str]]
    to_members: dict[MemberId, list[str]]


RULES: dict[type[RoomCommand], Rule] = {}


def command(
    kind: type[CommandT],
    *,
    who: Check,
    when: Sequence[Check] = (),
    to_seat: Callable[[Sender, Seat], str | None] | None = None,
    to_member: Callable[[Sender, Member], str | None] | None = None,
    at_own_table: bool = False,
) -> Callable[[Handler[CommandT]], Handler[CommandT]]:
    """`to_seat` judges the command's `seat`, and `to_member` its `member` if it has one.

    One that is `at_own_table` goes there even while its sender looks in on another.
    """

    def declare(handler: Handler[CommandT]) -> Handler[CommandT]:
        [name] = get_args(kind.model_fields["type"].annotation)
        target = "seat" if to_seat else "member" if to_member else None
        needs_target = target is not None and kind.model_fields[target].is_required()
        checks = (who, *when)
        RULES[kind] = Rule(name, handler, checks, to_seat, to_member, needs_target, at_own_table)
        return handler

    return declare


def carry_out(change: Change, sender: Sender, request: Any) -> Change:
    rule = RULES[type(request)]
    for check in rule.checks:
        require(check(sender))
    if rule.to_seat:
        require(rule.to_seat(sender, request.seat))
    if rule.to_member and request.member not in (None, sender.member.id):
        require(rule.to_member(sender, sender.room.member(request.member)))
    elif rule.to_member and rule.needs_target:
        require(rule.to_member(sender, sender.member))
    return rule.handler(change, sender, request)


def offers_to(looking: Sender, at_home: Sender) -> Offers:
    """One member, at the table that they follow and at their own."""
    offers = Offers([], {}, {})
    for name, _, checks, to_seat, to_member, needs_target, at_own_table in RULES.values():
        sender = at_home if at_own_table else looking
        for check in checks:
            if check(sender):
                break
        else:
            has_target = False
            for seat in sender.table.sitters if to_seat else ():
                if to_seat and not to_seat(sender, seat):
                    offers.to_seats.setdefault(seat, []).append(name)
                    has_target = True
            for member in sender.room.members.values() if to_member else ():
                if to_member and not to_member(sender, member):
                    offers.to_members.setdefault(member.id, []).append(name)
                    has_target = True
            if has_target or not needs_target:
                offers.may.append(name)
    return offers
