"""The ways into a room: a seat, a membership or a knock, and a claim to a place that was lost."""

from collections.abc import Callable
from typing import TypeAlias

from fastapi import APIRouter, Response

from yourturn.identifiers import key_of, new_token
from yourturn.limits import JOINS
from yourturn.web.bodies import BoundedBodyRoute
from yourturn.web.dependencies import CurrentVisitor, Visitor
from yourturn.web.errors import declared_errors
from yourturn.web.responses import json_response
from yourturn_engine.errors import refuse
from yourturn_engine.messages import NewClaim, NewMember, NewSeat
from yourturn_engine.replies import ClaimMade, KnockMade, MemberAdmitted, SeatGranted
from yourturn_engine.rooms import door, member
from yourturn_engine.rooms.context import Context
from yourturn_engine.rooms.room import Change, Room

WayIn: TypeAlias = Callable[[Change, member.Visitor, Context], Change]

router = APIRouter(
    prefix="/api/rooms/{code}",
    tags=["rooms"],
    route_class=BoundedBodyRoute,
    responses=declared_errors(400, 403, 404, 409, 413, 429, 503),
)


@router.post(
    "/members",
    status_code=201,
    response_model=MemberAdmitted,
    responses={202: {"model": KnockMade, "description": "The door has to be answered first."}},
)
async def become_member(code: str, wanted: NewMember, visitor: CurrentVisitor) -> Response:
    """With a seat if one is free. Asking again with the same `token` changes nothing."""
    token = wanted.token or new_token()

    def admit(change: Change, at_door: member.Visitor, context: Context) -> Change:
        return door.admit(change, wanted.name, wanted.face, at_door, context)

    room = await _enter(code, token, visitor, admit)
    if admitted := room.member_with(key_of(token)):
        seat = room.table_followed(admitted, None).seat_of(admitted.id)
        return json_response(MemberAdmitted(id=admitted.id, token=token, seat=seat), 201)
    knock = room.visitor_with(key_of(token))
    assert isinstance(knock, member.Knock)
    return json_response(KnockMade(id=knock.id, token=token), 202)


@router.post("/seats", status_code=201, response_model=SeatGranted)
async def take_seat(code: str, wanted: NewSeat, visitor: CurrentVisitor) -> Response:
    """A seat or a refusal, never a place in the queue."""
    token = wanted.token or new_token()

    def take(change: Change, at_door: member.Visitor, context: Context) -> Change:
        return door.take_seat(change, wanted.name, at_door, context)

    room = await _enter(code, token, visitor, take)
    seated = room.member_with(key_of(token))
    seat = room.table_followed(seated, None).seat_of(seated.id) if seated else None
    assert seat is not None
    return json_response(SeatGranted(seat=seat, token=token), 201)


@router.post("/claims", status_code=202, response_model=ClaimMade)
async def ask_for_seat(code: str, wanted: NewClaim, visitor: CurrentVisitor) -> Response:
    """For someone who lost their token. Those in the room answer."""
    if wanted.seat is None and wanted.member is None:
        raise refuse("invalid", problem="a claim needs a seat or a member")
    token = new_token()

    def ask(change: Change, at_door: member.Visitor, context: Context) -> Change:
        return change.with_room(door.ask_for_place(change.room, wanted, at_door, context))

    claim = (await _enter(code, token, visitor, ask)).visitor_with(key_of(token))
    assert claim is not None
    return json_response(ClaimMade(id=claim.check, token=token), 202)


async def _enter(code: str, token: str, visitor: Visitor, way_in: WayIn) -> Room:
    """The room as this request left it. Only a try that changes it counts against the limit."""

    def enter(change: Change, context: Context) -> Change:
        entered = way_in(change, visitor.at_door(change.room.code, token), context)
        if entered is not change:
            visitor.spend_in_room(JOINS, change.room.code)
        return entered

    async with visitor.visit(code) as live:
        await live.change(enter)
        return live.room
