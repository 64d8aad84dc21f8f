"""What an operator is shown of a room. Tokens, hands and the dice's secrets are never among it."""

from datetime import UTC, datetime
from typing import Literal

from pydantic import Field

from yourturn.stores.location import RoomDump
from yourturn_engine import storage
from yourturn_engine.errors import Refusal
from yourturn_engine.messages import ChatMode, Door, Role
from yourturn_engine.model import Model, Seat
from yourturn_engine.replies import Status
from yourturn_engine.rooms.room import Room, RoomState


class MemberFacts(Model):
    id: str
    name: str
    role: Role
    seat: Seat | None
    wins: int
    seen_at: datetime | None  # to the hour


class ChatFacts(Model):
    at: datetime | None  # the first release stored none
    member: str | None
    name: str
    text: str


CHAT_FIELDS = set(ChatFacts.model_fields)


class RoomFacts(Model):
    code: str
    status: Status | Literal["unreadable"]
    expires_at: datetime
    problem: str | None = None  # why it is unreadable
    game: str | None = None
    round: int = 0
    door: Door | None = None
    chat_mode: ChatMode | None = None
    active_at: datetime | None = None  # the latest move, chat line or visit that is known
    members: list[MemberFacts] = Field(default_factory=list)
    bots: list[str] = Field(default_factory=list)
    chat: list[ChatFacts] = Field(default_factory=list)


def facts_of(dump: RoomDump) -> RoomFacts:
    expires_at = datetime.fromtimestamp(dump.expires_at, UTC)
    try:
        rounds = {number: one.state for number, one in dump.stored.rounds.items()}
        state = storage.read(dump.stored.parts, rounds)
    except Refusal as refusal:
        problem = refusal.message
        return RoomFacts(
            code=dump.code, status="unreadable", expires_at=expires_at, problem=problem
        )
    room, table = state.room, state.room.first_table
    chat = [
        ChatFacts.model_validate(line.model_dump(include=CHAT_FIELDS))
        for line in room.chat.values()
    ]
    return RoomFacts(
        code=dump.code,
        status=table.status,
        expires_at=expires_at,
        game=table.choice.game,
        round=room.last_round,
        door=room.settings.door,
        chat_mode=room.settings.chat_mode,
        active_at=_last_activity(state, chat),
        members=_members(room),
        bots=[room.person(who).name for one in room.tables.values() for who in one.bots],
        chat=chat,
    )


def _members(room: Room) -> list[MemberFacts]:
    return [
        MemberFacts(
            id=member.id,
            name=member.name,
            role=member.role,
            seat=room.table_followed(member, None).seat_of(member.id),
            wins=room.wins.get(member.id, 0),
            seen_at=_date(member.seen_at),
        )
        for member in room.members.values()
    ]


def _last_activity(state: RoomState, chat: list[ChatFacts]) -> datetime | None:
    members = state.room.members.values()
    stamps: list[int | None] = [stamp for one in members for stamp in (one.seen_at, one.joined_at)]
    stamps += [round_.clock_start for round_ in state.rounds.values()]
    dates = [*map(_date, stamps), *(line.at for line in chat)]
    return max(filter(None, dates), default=None)


def _date(millis: int | None) -> datetime | None:
    return datetime.fromtimestamp(millis // 1000, UTC) if millis else None
