"""A room: its people, its door, its chat and its tables. The rounds on them are stored apart.

Each rule is a function from one value to the next, and keeps to `invariants`. Time, presence and
new secrets come in through a `Context`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import repeat
from typing import Self, TypeAlias

from pydantic import Field

from yourturn_engine.errors import refuse
from yourturn_engine.messages import MemberId, TableId
from yourturn_engine.model import Stored
from yourturn_engine.records.record import LogEntry
from yourturn_engine.replies import (
    ChatMessage,
    MatchInfo,
    Person,
    Result,
    RoomSettings,
    TournamentInfo,
)
from yourturn_engine.results.tournament import Tournament
from yourturn_engine.rooms.member import (
    BOT_PREFIX,
    Claim,
    Display,
    FormerMember,
    Key,
    Knock,
    Member,
    Notice,
    Revoked,
    Visitor,
    is_bot,
)
from yourturn_engine.rooms.subscriber import Subscriber
from yourturn_engine.tables.round import Round
from yourturn_engine.tables.table import FIRST_TABLE, Table

HistoryEntry: TypeAlias = Result | MatchInfo | TournamentInfo


class Room(Stored):
    code: str
    settings: RoomSettings = RoomSettings()
    counter: int = FIRST_TABLE + 1  # the next arrival, notice or table
    last_round: int = 0  # numbers are unique in the room
    last_chat_id: int = 0
    wins: dict[MemberId, int] = Field(default_factory=dict)  # a running total of the results
    has_history: bool = False  # a round has been finished here
    tournament: Tournament | None = None
    evening_reminded: bool = False

    knocks: tuple[Knock, ...] = ()
    claims: tuple[Claim, ...] = ()
    displays: tuple[Display, ...] = ()
    revoked: tuple[Revoked, ...] = ()
    notices: tuple[Notice, ...] = ()
    keeper: Key | None = None  # the last to leave, whose token still opens the empty room
    named_logs: int = 0  # the rounds up to this one were stored with names in their logs

    # Each item of these is stored as a part of its own. They are in order of arrival.
    tables: dict[TableId, Table]
    members: dict[MemberId, Member] = Field(default_factory=dict)
    former: dict[MemberId, FormerMember] = Field(default_factory=dict)
    chat: dict[int, ChatMessage] = Field(default_factory=dict)
    receipts: dict[MemberId, str] = Field(default_factory=dict)
    subscribers: dict[MemberId, Subscriber] = Field(default_factory=dict)

    @property
    def first_table(self) -> Table:
        return self.tables[FIRST_TABLE]

    def table(self, table_id: TableId) -> Table:
        if table_id not in self.tables:
            raise refuse("no_such_table")
        return self.tables[table_id]

    def table_of(self, who: MemberId) -> Table | None:
        """Where a person sits or queues."""
        for table in self.tables.values():
            if table.holds(who):
                return table
        return None

    def tables_by_member(self) -> dict[MemberId, Table]:
        """`table_of`, for everyone at once."""
        return {who: one for one in self.tables.values() for who in (*one.people, *one.queue)}

    def table_followed(self, member: Member | None, watching: TableId | None) -> Table:
        if watching in self.tables:
            return self.tables[watching]
        return (member and self.table_of(member.id)) or self.first_table

    def is_playing(self, who: MemberId) -> bool:
        table = self.table_of(who)
        return table is not None and table.playing and table.seat_of(who) is not None

    def member_with(self, key: Key | None) -> Member | None:
        for member in self.members.values():
            if member.key == key:
                return member
        return None

    def member(self, who: MemberId) -> Member:
        if who not in self.members:
            raise refuse("no_such_member")
        return self.members[who]

    def person(self, who: MemberId) -> Person:
        """Anyone who is or was in the room. Someone who took their name with them has none."""
        if is_bot(who):
            return Person(name=who.removeprefix(BOT_PREFIX), bot=True, face=0)
        known = self.members.get(who) or self.former.get(who)
        name, face = (known.name, known.face) if known else ("", 0)
        return Person(name=name, bot=False, face=face, left=who not in self.members)

    def visitor_with(self, key: Key | None) -> Visitor | None:
        visitors: tuple[Visitor, ...] = (*self.claims, *self.knocks, *self.displays)
        return next((one for one in visitors if one.key == key), None)

    def knows(self, key: Key) -> bool:
        """Whether `key` is a member's or a display's, or is waiting to hear if it may be."""
        return (self.member_with(key) or self.visitor_with(key)) is not None

    def with_member(self, member: Member) -> Self:
        if self.members.get(member.id) == member:
            return self
        return self.but(members={**self.members, member.id: member})

    def with_table(self, table: Table) -> Self:
        if self.tables.get(table.id) is table:
            return self
        return self.but(tables={**self.tables, table.id: table})

    def with_settings(self, **changes: object) -> Self:
        return self.but(settings=self.settings.but(**changes))

    def take_next_id(self) -> tuple[Self, int]:
        return self.but(counter=self.counter + 1), self.counter


@dataclass(slots=True)
class RoomState:
    """A room, and by number the rounds that are on its tables. Never change one."""

    room: Room
    rounds: Mapping[int, Round]

    def round_on(self, table: Table) -> Round | None:
        """Running or finished."""
        return self.rounds[table.setup.number] if table.setup else None

    def running_at(self, table: Table | None) -> Round | None:
        return self.round_on(table) if table and table.playing else None

    def unchanged(self) -> "Change":
        return Change(self.room, self.rounds)


@dataclass(slots=True)
class Change(RoomState):
    """The new state, and what is added beside it in the same write."""

    log: tuple[tuple[int, LogEntry], ...] = ()  # each with its round's number
    history: tuple[HistoryEntry, ...] = ()
    openings: tuple[tuple[int, bytes], ...] = ()  # old logs' first entries, less an erased name
    erases: bool = False
    deletes_room: bool = False

    def with_room(self, room: Room) -> "Change":
        return self if room is self.room else replace(self, room=room)

    def with_table(self, table: Table) -> "Change":
        return self.with_room(self.room.with_table(table))

    def with_round(self, round_: Round, *entries: LogEntry) -> "Change":
        number = round_.setup.number
        if self.rounds.get(number) is round_ and not entries:
            return self
        rounds, log = {**self.rounds, number: round_}, (*self.log, *zip(repeat(number), entries))
        # Every move comes this way, and `replace` takes six times as long.
        rest = self.history, self.openings, self.erases, self.deletes_room
        return Change(self.room, rounds, log, *rest)

    def with_history(self, entry: HistoryEntry) -> "Change":
        return replace(self, history=(*self.history, entry))
