"""What an operator is shown of a room. Tokens, hands and the dice's secrets are never among it."""

from datetime import UTC, datetime
from typing import Literal

from pydantic import Field

from yourturn.stores.location import RoomDump
from yourturn_engine.errors import Refusal
from yourturn_engine.messages import ChatMode, Door, Role
from yourturn_engine.model import Model, Seat
from yourturn_engine.records import parts
from yourturn_engine.replies import Status
from yourturn_engine.rooms.room import Room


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
        room = parts.read(dump.stored.snapshot, dump.stored.parts)
    except Refusal as refusal:
        problem = refusal.message
        return RoomFacts(
            code=dump.code, status="unreadable", expires_at=expires_at, problem=problem
        )
    chat = [ChatFacts.model_validate(line.model_dump(include=CHAT_FIELDS)) for line in room.chat]
    return RoomFacts(
        code=dump.code,
        status=room.status,
        expires_at=expires_at,
        game=room.game,
        round=room.round,
        door=room.door,
        chat_mode=room.chat_mode,
        active_at=_last_activity(room, chat),
        members=_members(room),
        bots=[player.name for player in room.players.values() if player.key is None],
        chat=chat,
    )


def _members(room: Room) -> list[MemberFacts]:
    return [
        MemberFacts(
            id=member.id,
            name=member.name,
            role=member.role,
            seat=room.seat_of_member(member.id),
            wins=member.wins,
            seen_at=_date(member.seen_at),
        )
        for member in room.members
    ]


def _last_activity(room: Room, chat: list[ChatFacts]) -> datetime | None:
    stamps = [stamp for member in room.members for stamp in (member.seen_at, member.joined_at)]
    if room.table:
        stamps.append(room.table.clock_start)
    dates = [*map(_date, stamps), *(line.at for line in chat)]
    return max(filter(None, dates), default=None)


def _date(millis: int | None) -> datetime | None:
    return datetime.fromtimestamp(millis // 1000, UTC) if millis else None
