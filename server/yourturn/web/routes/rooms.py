"""Making a room, and looking at one."""

from fastapi import APIRouter, Response

from yourturn.hub.upgrades import replace_game
from yourturn.identifiers import key_of, new_token, read_code
from yourturn.limits import ROOMS
from yourturn.web.bodies import BoundedBodyRoute
from yourturn.web.dependencies import AppServices, CurrentVisitor
from yourturn.web.errors import declared_errors
from yourturn.web.responses import json_response
from yourturn.web.room_password import check_room_password
from yourturn_engine.errors import Refusal, refuse
from yourturn_engine.messages import NewRoom, OtherGame
from yourturn_engine.replies import RoomMade, RoomMessage

router = APIRouter(
    prefix="/api/rooms",
    tags=["rooms"],
    route_class=BoundedBodyRoute,
    responses=declared_errors(429, 503),
)


@router.post("", status_code=201, response_model=RoomMade, responses=declared_errors(400, 403, 413))
async def make_room(wanted: NewRoom, visitor: CurrentVisitor, services: AppServices) -> Response:
    """Its maker owns it, and sits in seat 0."""
    check_room_password(services, visitor.address, wanted.password)
    visitor.spend(ROOMS)
    token = new_token()
    room = await services.hub.create(wanted, key_of(token), visitor.address)
    url = visitor.site.invitation(room.code)
    return json_response(RoomMade(code=room.code, url=url, seat=0, token=token), 201)


@router.get("/{code}", response_model=RoomMessage, responses=declared_errors(404))
async def show_room(code: str, visitor: CurrentVisitor) -> Response:
    """As the token's holder sees it, or else a watcher. Behind a shut door, that is blank."""
    async with visitor.visit(code) as live:
        return json_response(live.message_for(visitor.key, visitor.site))


@router.post(
    "/{code}/game", response_model=RoomMessage, responses=declared_errors(400, 403, 404, 409, 413)
)
async def go_on_with_another_game(
    code: str, wanted: OtherGame, visitor: CurrentVisitor, services: AppServices
) -> Response:
    """For a member of a room that is refused with `game_missing`. Others use `configure`."""
    try:
        # A visit counts against the limits, and finds out whether the game is missing.
        async with visitor.visit(code):
            raise refuse("not_allowed")
    except Refusal as refusal:
        if refusal.reason != "game_missing":
            raise
    await replace_game(services.hub.node, read_code(code), wanted.game, visitor.key)
    return await show_room(code, visitor)
