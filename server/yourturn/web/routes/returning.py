"""For someone who comes back: which of their rooms wait for them, and what they missed."""

from collections.abc import Iterator
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic_core import to_json

from yourturn.failures import log_seldom
from yourturn.hub.archive import log_pieces
from yourturn.identifiers import key_of
from yourturn.limits import GUESSES, HEAVY, LONGEST_REPLAY, REQUESTS
from yourturn.web.bodies import BoundedBodyRoute
from yourturn.web.dependencies import AppServices, CurrentVisitor
from yourturn.web.errors import declared_errors
from yourturn.web.responses import gzipped, json_response, large_json_response
from yourturn_engine.errors import Refusal, refuse
from yourturn_engine.messages import MyRoomsRequest
from yourturn_engine.model import Seat
from yourturn_engine.records.recap import Recap, recap_steps, span_of
from yourturn_engine.records.replay import Mismatch
from yourturn_engine.rooms.overview import MyRoom, MyRooms, by_urgency, overview_of
from yourturn_engine.tables.round import Round

router = APIRouter(prefix="/api", tags=["rooms"], route_class=BoundedBodyRoute)


@router.post("/my-rooms", response_model=MyRooms, responses=declared_errors(400, 413, 429, 503))
async def list_my_rooms(
    asked: MyRoomsRequest, request: Request, visitor: CurrentVisitor, services: AppServices
) -> Response:
    """Those that wait for you come first. One that cannot be read just now is in neither list."""
    visitor.spend(REQUESTS)
    found: list[MyRoom] = []
    missed: set[str] = set()
    listed: set[str] = set()
    for held in asked.rooms:
        key = key_of(held.token)
        await services.pacer.wait(visitor.address)
        try:
            async with services.visit(request, held.code, key) as live:
                if member := live.room.member_with(key):
                    found.append(overview_of(live.state, member, live.context()))
                    listed.add(held.code)
                elif not live.room.knows(key):
                    visitor.spend(GUESSES)
                    missed.add(held.code)
        except Refusal as refusal:
            if refusal.code == "room_not_found":
                missed.add(held.code)
    return json_response(MyRooms(rooms=by_urgency(found), gone=sorted(missed - listed)))


@router.get(
    "/rooms/{code}/recap",
    response_model=Recap,
    responses=declared_errors(400, 403, 404, 409, 429, 503),
)
async def show_recap(
    code: str,
    visitor: CurrentVisitor,
    services: AppServices,
    since: Annotated[int | None, Query(ge=0, description="The last `seq` that you saw.")] = None,
    table: Annotated[int | None, Query(description="Your own, or the first, if left out.")] = None,
) -> Response:
    """The round on the table as the token's seat saw it, from `since` or its own last move."""
    state = await visitor.visible_room(code, cost=1 + HEAVY)
    member = state.room.member_with(visitor.key)
    round_ = state.round_on(state.room.table_followed(member, table))
    if round_ is None:
        raise refuse("round_not_found")
    moves = round_.seq - round_.setup.first_seq
    if moves > LONGEST_REPLAY:
        raise refuse("round_too_long", limit=LONGEST_REPLAY)
    async with visitor.job(services.round_jobs) as job:
        pieces = log_pieces(services.hub.node.store, state.room.code, round_.setup.number)
        # The log may be ahead of the round as it was read.
        log = [entry async for piece in pieces for entry in piece][: 1 + moves]
        recap = _recap_json(round_, log, round_.seat_of(member.id if member else None), since)
        compressed = b"".join(await job.collect(gzipped(recap)))
    return large_json_response(compressed, visitor.takes_gzip)


def _recap_json(
    round_: Round, log: list[bytes], seat: Seat | None, since: int | None
) -> Iterator[bytes]:
    setup = round_.setup
    first, skipped = span_of(log[1:], seat, None if since is None else since - setup.first_seq)
    yield to_json(Recap(round=setup.number, you=seat, skipped=skipped, steps=[])).removesuffix(
        b"]}"
    )
    separator = b""
    try:
        for step in recap_steps(log[0], log[1:], seat, first):
            if step is None:
                yield b""
            else:
                yield separator + to_json(step)
                separator = b","
    except Exception as failure:
        # What a mismatch says would show the cards of a round that is still being played.
        if not isinstance(failure, Mismatch | Refusal):
            log_seldom("A recap of %s failed", setup.choice.game, trace=True)
        raise refuse("no_replay") from None
    yield b"]}"
