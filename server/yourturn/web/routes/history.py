"""A room's past rounds, and who has won the most of them."""

import re
from datetime import UTC, datetime
from typing import Annotated, TypeAlias

from fastapi import APIRouter, Query, Response
from pydantic import BeforeValidator

from yourturn.hub import archive
from yourturn.web.dependencies import AppServices, CurrentVisitor
from yourturn.web.errors import declared_errors
from yourturn.web.responses import json_response
from yourturn_engine.replies import HistoryPage, Leaderboard

ROUNDS_PER_PAGE = 20
MOST_ROUNDS_PER_PAGE = 100

router = APIRouter(
    prefix="/api/rooms/{code}",
    tags=["rounds"],
    responses=declared_errors(400, 403, 404, 429, 503),
)


def _read_moment(typed: str) -> datetime:
    # The plus of an offset arrives as a space unless the client escaped it.
    mended = re.sub(r"(?<=:\d\d)(\.\d+)? (?=\d)", r"\1+", typed.strip().upper())
    try:
        moment = datetime.fromisoformat(mended)
    except ValueError:
        raise ValueError("it must be ISO 8601, such as 2030-01-31T18:00:00Z") from None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


Moment: TypeAlias = Annotated[datetime, BeforeValidator(_read_moment)]


@router.get("/history", response_model=HistoryPage)
async def show_history(
    code: str,
    visitor: CurrentVisitor,
    services: AppServices,
    before: Annotated[int | None, Query(ge=1, description="Only rounds before this one.")] = None,
    limit: Annotated[int, Query(ge=1, le=MOST_ROUNDS_PER_PAGE)] = ROUNDS_PER_PAGE,
) -> Response:
    room = (await visitor.visible_room(code)).room
    if before is not None and before > room.last_round:
        before = None
    async with visitor.job(services.history_jobs) as job:
        page = await job.wait_for(archive.history(services.hub.node.store, room, before, limit))
    return json_response(page)


@router.get("/leaderboard", response_model=Leaderboard)
async def show_leaderboard(
    code: str,
    visitor: CurrentVisitor,
    services: AppServices,
    since: Annotated[Moment | None, Query(description="UTC, unless it has an offset.")] = None,
    game: Annotated[str | None, Query(description="A game's id. Without it, all count.")] = None,
) -> Response:
    room = (await visitor.visible_room(code)).room
    since_ms = int(since.timestamp() * 1000) if since else None
    game = (game or "").strip().lower() or None
    store = services.hub.node.store
    async with visitor.job(services.history_jobs) as job:
        return json_response(await job.wait_for(archive.leaderboard(store, room, since_ms, game)))
