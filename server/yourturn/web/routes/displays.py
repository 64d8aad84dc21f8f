"""Showing a room on a TV: short codes, and the tokens of displays."""

from fastapi import APIRouter, Response
from pydantic import Field

from yourturn.identifiers import new_token
from yourturn.limits import JOINS, REQUESTS
from yourturn.web import short_codes
from yourturn.web.bodies import BoundedBodyRoute
from yourturn.web.dependencies import AppServices, CurrentVisitor, Visitor
from yourturn.web.errors import declared_errors
from yourturn.web.responses import json_response
from yourturn_engine import messages
from yourturn_engine.model import Model
from yourturn_engine.rooms import displays
from yourturn_engine.rooms.context import Context
from yourturn_engine.rooms.room import Change

router = APIRouter(
    prefix="/api",
    tags=["rooms"],
    route_class=BoundedBodyRoute,
    responses=declared_errors(404, 429, 503),
)


class ShortCode(Model):
    digits: str
    seconds: int = Field(description="For how long they work.")
    url: str = Field(description="Where to type them.")


class TypedCode(messages.Request):
    digits: str = Field(max_length=40, description="In any script. Other characters are ignored.")


class DisplayMade(Model):
    code: str = Field(description="The room's.")
    id: str = Field(description="Four digits, by which the owner tells displays apart.")
    token: str


@router.post(
    "/rooms/{code}/short-codes",
    status_code=201,
    response_model=ShortCode,
    responses=declared_errors(403),
)
async def make_short_code(code: str, visitor: CurrentVisitor, services: AppServices) -> Response:
    """For anyone who can see the room."""
    room = (await visitor.visible_room(code)).room
    visitor.spend(short_codes.NEW_CODES)
    digits = await short_codes.issue(services.hub.node.store, room.code)
    url = f"{visitor.site.url}tv"
    return json_response(
        ShortCode(digits=digits, seconds=short_codes.LIFETIME_SECONDS, url=url), 201
    )


@router.post(
    "/displays", status_code=201, response_model=DisplayMade, responses=declared_errors(400, 413)
)
async def add_display_by_short_code(
    typed: TypedCode, visitor: CurrentVisitor, services: AppServices
) -> Response:
    """Behind a shut door, it then waits to be let in."""
    visitor.spend(REQUESTS)
    store = services.hub.node.store
    code = await short_codes.look_up(store, services.limits, visitor.address, typed.digits)
    return await _add(code, visitor, invited=True)


@router.post(
    "/rooms/{code}/displays",
    status_code=201,
    response_model=DisplayMade,
    responses=declared_errors(403),
)
async def add_display(code: str, visitor: CurrentVisitor) -> Response:
    """At a `knock` door it then waits to be let in. A `closed` door takes a short code."""
    return await _add(code, visitor, invited=False)


async def _add(code: str, visitor: Visitor, invited: bool) -> Response:
    token = new_token()

    def add(change: Change, context: Context) -> Change:
        at_door = visitor.at_door(change.room.code, token)
        return change.with_room(displays.add(change.room, at_door, context, invited))

    async with visitor.visit(code) as live:
        visitor.spend_in_room(JOINS, live.code)
        await live.change(add)
        made = DisplayMade(code=live.code, id=live.room.displays[-1].check, token=token)
    return json_response(made, 201)
