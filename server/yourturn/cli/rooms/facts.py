"""What an operator is shown of a room. Tokens, hands and the dice's secrets are never among it."""

from datetime import UTC, datetime
from typing import Literal

from pydantic import Field

from yourturn.stores.location import RoomDump
from yourturn_engine import storage
from yourturn_engine.errors import Refusal
from yourturn_engine.messages import ChatMode, Door, Role, TableId
from yourturn_engine.model import Model, Seat
from yourturn_engine.replies import Status
from yourturn_engine.rooms import invariants
from yourturn_engine.rooms.member import Member
from yourturn_engine.rooms.room import Room, RoomState


class MemberFacts(Model):
    id: str
    name: str
    role: Role
    table: TableId | None
    seat: Seat | None
    wins: int
    seen_at: datetime | None  # to the hour


class TableFacts(Model):
    id: TableId
    game: str
    status: Status
    round: int


class ChatFacts(Model):
    at: datetime | None  # the first release stored none
    member: str | None
    name: str
    text: str


CHAT_FIELDS = set(ChatFacts.model_fields)


class RoomFacts(Model):
    """`game` and `status` are those of the first table that is playing, or else of the first."""

    code: str
    status: Status | Literal["unreadable"]
    expires_at: datetime
    problem: str | None = None  # why it is unreadable
    game: str | None = None
    round: int = 0
    title: str | None = None
    note: str | None = None
    door: Door | None = None
    chat_mode: ChatMode | None = None
    active_at: datetime | None = None  # the latest move, chat line or visit that is known
    tables: list[TableFacts] = Field(default_factory=list)
    members: list[MemberFacts] = Field(default_factory=list)
    bots: list[str] = Field(default_factory=list)
    chat: list[ChatFacts] = Field(default_factory=list)


def facts_of(dump: RoomDump) -> RoomFacts:
    expires_at = datetime.fromtimestamp(dump.expires_at, UTC)
    try:
        rounds = {number: one.state for number, one in dump.stored.rounds.items()}
        state = storage.read(dump.stored.parts, rounds)
        invariants.check(state)
    except (Refusal, invariants.BrokenModel) as fault:
        problem = f"{str(fault).rstrip('.')}."
        return RoomFacts(
            code=dump.code, status="unreadable", expires_at=expires_at, problem=problem
        )
    room = state.room
    tables = [
        TableFacts(id=one.id, game=one.choice.game, status=one.status, round=one.last_round)
        for one in room.tables.values()
    ]
    table = next((one for one in tables if one.status == "playing"), tables[0])
    chat = [
        ChatFacts.model_validate(line.model_dump(include=CHAT_FIELDS))
        for line in room.chat.values()
    ]
    return RoomFacts(
        code=dump.code,
        status=table.status,
        expires_at=expires_at,
        game=table.game,
        round=room.last_round,
        title=room.settings.title,
        note=room.settings.note,
        door=room.settings.door,
        chat_mode=room.settings.chat_mode,
        active_at=_last_activity(state, chat),
        tables=tables,
        members=[_member(room, member) for member in room.members.values()],
        bots=[room.person(who).name for one in room.tables.values() for who in one.bots],
        chat=chat,
    )


def _member(room: Room, member: Member) -> MemberFacts:
    table = room.table_of(member.id)
    return MemberFacts(
        id=member.id,
        name=member.name,
        role=member.role,
        table=table.id if table else None,
        seat=table.seat_of(member.id) if table else None,
        wins=room.wins.get(member.id, 0),
        seen_at=_date(member.seen_at),
    )


def _last_activity(state: RoomState, chat: list[ChatFacts]) -> datetime | None:
    members = state.room.members.values()
    stamps: list[int | None] = [stamp for one in members for stamp in (one.seen_at, one.joined_at)]
    stamps += [round_.clock_start for round_ in state.rounds.values()]
    dates = [*map(_date, stamps), *(line.at for line in chat)]
    return max(filter(None, dates), default=None)


def _date(millis: int | None) -> datetime | None:
    return datetime.fromtimestamp(millis // 1000, UTC) if millis else None
