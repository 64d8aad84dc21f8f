"""The records and replays of finished rounds. Both grow with the round, so both run as jobs."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeAlias

from fastapi import APIRouter, Response
from pydantic_core import to_json

from yourturn.failures import log_seldom
from yourturn.hub.archive import log_pieces
from yourturn.limits import HEAVY, LONGEST_RECORD, LONGEST_REPLAY
from yourturn.stores.base import Store
from yourturn.web.dependencies import AppServices, CurrentVisitor, Visitor
from yourturn.web.errors import declared_errors
from yourturn.web.responses import gzipped, large_json_response
from yourturn.web.services import Services
from yourturn_engine.errors import Refusal, refuse
from yourturn_engine.model import Seat
from yourturn_engine.records.record import Record, RecordedMove, record_from
from yourturn_engine.records.replay import Mismatch, replay_steps
from yourturn_engine.replies import ReplayStep
from yourturn_engine.rooms.room import Room

Log: TypeAlias = Sequence[bytes]

# A log has an opening and an ending round its moves.
OTHER_ENTRIES = 2
MOVES_PARSED_AT_ONCE = 50

router = APIRouter(
    prefix="/api/rooms/{code}/rounds/{number}",
    tags=["rounds"],
    responses=declared_errors(400, 403, 404, 409, 429, 503),
)


@router.get("", response_model=Record)
async def show_record(
    code: str, number: int, visitor: CurrentVisitor, services: AppServices
) -> Response:
    """All that is needed to check a finished round's dice. Rounds count from 1."""
    return await _serve(code, number, visitor, services, _record_json, LONGEST_RECORD)


@router.get("/replay", response_model=list[ReplayStep])
async def show_replay(
    code: str, number: int, visitor: CurrentVisitor, services: AppServices, seat: Seat | None = None
) -> Response:
    """The opening and each move, as `seat` or else a watcher saw them."""
    return await _serve(
        code, number, visitor, services, lambda log, _: _replay_json(log, seat), LONGEST_REPLAY
    )


async def _serve(
    code: str,
    number: int,
    visitor: Visitor,
    services: Services,
    json_of: Callable[[Log, Room], Iterator[bytes]],
    most_moves: int,
) -> Response:
    state = await visitor.visible_room(code, cost=1 + HEAVY)
    room = state.room
    if not 1 <= number <= room.last_round:
        raise refuse("round_not_found")
    if number in state.rounds and not state.rounds[number].is_over:
        raise refuse("round_in_progress")
    # Nothing is sent until all is built, so a fault in the last move still gets a proper error.
    async with visitor.job(services.round_jobs) as job:
        log = await _read_log(services.hub.node.store, room.code, number, most_moves)
        compressed = b"".join(await job.collect(gzipped(json_of(log, room))))
    return large_json_response(compressed, visitor.takes_gzip)


async def _read_log(store: Store, code: str, number: int, most_moves: int) -> Log:
    log: list[bytes] = []
    async for piece in log_pieces(store, code, number):
        log += piece
        if len(log) > most_moves + OTHER_ENTRIES:
            raise refuse("round_too_long", limit=most_moves)
    return log


def _record_json(log: Log, room: Room) -> Iterator[bytes]:
    record = _part_of(log, [])
    names = record.names or [room.person(who).name for who in record.members]
    yield to_json(record.but(names=names), exclude={"moves"}).removesuffix(b"}") + b',"moves":'
    yield from _json_array(_moves_in(log))
    yield b"}"


def _replay_json(log: Log, seat: Seat | None) -> Iterator[bytes]:
    record = _part_of(log, [])
    if seat is not None and seat not in range(len(record.entropy)):
        raise refuse("invalid", problem="seat: that round had no such seat")
    try:
        yield from _json_array(replay_steps(record, seat, _moves_in(log)))
    except Exception as failure:
        if isinstance(failure, Refusal) and failure.reason == "room_damaged":
            raise
        if not isinstance(failure, Mismatch | Refusal):
            log_seldom("The code of %s failed in a replay", record.game, trace=True)
        raise refuse("no_replay") from None


def _moves_in(log: Log) -> Iterator[RecordedMove]:
    entries = log[1:-1]
    for start in range(0, len(entries), MOVES_PARSED_AT_ONCE):
        yield from _part_of(log, entries[start : start + MOVES_PARSED_AT_ONCE]).moves


def _part_of(log: Log, moves: Log) -> Record:
    """The round's record, with only these of its moves."""
    try:
        return record_from([log[0], *moves, log[-1]])
    except (IndexError, ValueError, TypeError):
        raise refuse("room_damaged") from None


def _json_array(items: Iterable[object]) -> Iterator[bytes]:
    yield b"["
    separator = b""
    for item in items:
        yield separator + to_json(item)
        separator = b","
    yield b"]"
