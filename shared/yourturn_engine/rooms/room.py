"""A room: its people, who sits where, and the round on the table.

The rules that change a room are in the files beside this one. `rights` says who may use which, and
`commands` joins the two. Each rule is a function from a room to a new room, and keeps to this:

- `seq` rises by one with each new state of a round, and never otherwise.
- Each member is in exactly one of `seats` and `bench`, and takes their results with them.
- Mid-round every seat is taken, and no seat moves.
- A round's secret was committed to before any of its entropy was given.
- Time, presence and new secrets come in as arguments.
"""

from collections.abc import Callable, Set
from dataclasses import fields
from hashlib import sha256
from operator import attrgetter, is_
from typing import Any, NamedTuple

from pydantic import Field, SerializeAsAny, ValidationInfo, field_validator
from pydantic_core import to_json

from yourturn_engine.errors import refuse
from yourturn_engine.fair import commitment_to
from yourturn_engine.game import AnyGame, Event, Options, State
from yourturn_engine.games import GAMES
from yourturn_engine.messages import ChatMode, Door, MemberId
from yourturn_engine.model import Millis, Model, Seat
from yourturn_engine.records.game_versions import current_round
from yourturn_engine.records.record import LogEntry
from yourturn_engine.replies import ChatMessage, NoticeKind, Status
from yourturn_engine.rooms.member import (
    Claim,
    Display,
    Erasure,
    FormerMember,
    Key,
    Knock,
    Member,
    Notice,
    Revoked,
)
from yourturn_engine.rooms.progress import Progress, Wait
from yourturn_engine.rooms.subscriber import Subscriber

NOTICES_KEPT = 8
IN_PROGRESS = tuple(field.name for field in fields(Progress))
_progress_values = attrgetter(*IN_PROGRESS)


class Round(Model):
    """The latest round, running or finished."""

    secret: str
    entropy: tuple[str, ...]
    first_seq: int
    players: tuple[MemberId, ...] = ()  # for each seat, whose result it is
    rules_version: int = 1

    dice_position: int
    state: SerializeAsAny[State]
    events: list[SerializeAsAny[Event]]  # what led to this state
    seq: int
    fresh_seq: int  # only races have happened since, so an action this old is not stale
    clock_start: Millis  # deadlines count from here
    waits: tuple[Wait, ...] = ()  # the seats for which those two differ, when several are to act
    timed_out: Seat | None = None

    @property
    def progress(self) -> Progress:
        return Progress(*_progress_values(self))

    def at(self, progress: Progress) -> "Round":
        return self.but(**dict(zip(IN_PROGRESS, _progress_values(progress), strict=True)))

    def wait_of(self, seat: Seat) -> Wait:
        return self.progress.wait_of(seat)


class Room(Model):
    code: str
    game: str
    options: SerializeAsAny[Options]
    seats: tuple[Member | None, ...]
    next_secret: str
    turn_seconds: int | None = None
    round: int = 0
    table: Round | None = None
    retired_seq: int = 0  # the last seq of a table that has been cleared

    bench: tuple[Member, ...] = ()  # the members without a seat
    open_seating: bool = False  # then `seats` has no gaps, and a round waits for `start`
    seat_cap: int | None = None  # with open seating, if fewer than the game takes
    match_targets: dict[str, int] = Field(default_factory=dict)  # see `setup.configure_as`
    counter: int = 0  # the next arrival, ticket or notice
    door: Door = "open"
    knocks: tuple[Knock, ...] = ()
    claims: tuple[Claim, ...] = ()
    displays: tuple[Display, ...] = ()
    display_chat: bool = False
    revoked: tuple[Revoked, ...] = ()
    former: tuple[FormerMember, ...] = ()
    notices: tuple[Notice, ...] = ()

    chat: tuple[ChatMessage, ...] = ()
    chat_mode: ChatMode = "text"
    last_chat_id: int = 0
    receipts: dict[MemberId, str] = Field(default_factory=dict)  # see `receipts`
    subscribers: tuple[Subscriber, ...] = ()  # in the order of their ids; see `alerts`
    has_history: bool = False  # a round has been finished here

    # Work that is left for the hub, since it reaches beyond this value.
    unfiled_rounds: int = 0  # those up to this one were stored without a history entry
    erasures: tuple[Erasure, ...] = ()
    deleted: bool = False

    @field_validator("options", mode="before")
    @classmethod
    def _read_options(cls, options: Any, info: ValidationInfo) -> Any:
        if isinstance(options, dict):
            return GAMES[info.data["game"]].read_options(options)
        return options

    @field_validator("table", mode="before")
    @classmethod
    def _read_table(cls, table: Any, info: ValidationInfo) -> Any:
        return read_round(info.data["game"], table) if isinstance(table, dict) else table

    @property
    def rules(self) -> AnyGame:
        """A round keeps the version of the rules that it began under."""
        game, table = GAMES[self.game], self.table
        if table is None or table.rules_version == game.rules_version:
            return game(self.options)
        return game.under(self.options, table.rules_version)

    @property
    def status(self) -> Status:
        if self.table is None:
            return "waiting"
        return "finished" if self.table.state.turn is None else "playing"

    @property
    def seq(self) -> int:
        return self.table.seq if self.table else self.retired_seq

    @property
    def commitment(self) -> str:
        """To the secret of the round being played or, when none is, of the next."""
        playing = self.table if self.status == "playing" else None
        return commitment_to(playing.secret if playing else self.next_secret)

    @property
    def terms(self) -> str:
        """A short name for what a player agrees to by being ready."""
        return sha256(to_json([self.game, self.options, self.turn_seconds])).hexdigest()[:12]

    @property
    def seat_limit(self) -> int:
        if not self.open_seating:
            return len(self.seats)
        most = GAMES[self.game].max_seats
        return min(most, self.seat_cap or most)

    @property
    def players(self) -> dict[Seat, Member]:
        return {seat: player for seat, player in enumerate(self.seats) if player}

    @property
    def members(self) -> list[Member]:
        """The people, in the order in which they came."""
        seated = [player for player in self.seats if player and player.key is not None]
        return sorted([*seated, *self.bench], key=attrgetter("arrival"))

    @property
    def queue(self) -> list[Member]:
        waiting = [member for member in self.bench if member.queued]
        return sorted(waiting, key=lambda member: member.ticket)

    def seat_of(self, key: Key | None) -> Seat | None:
        if key is not None:
            for seat, player in enumerate(self.seats):
                if player and player.key == key:
                    return seat
        return None

    def seat_of_member(self, member: MemberId | None) -> Seat | None:
        for seat, player in enumerate(self.seats):
            if player and player.id == member:
                return seat
        return None

    def seat_at_table(self, key: Key | None) -> Seat | None:
        """Where `key` sits or sat in the round on the table, which decides what it is shown."""
        if self.table is None or not self.table.players or self.status == "playing":
            return self.seat_of(key)
        member = self.member_with(key)
        played = member is not None and member.id in self.table.players
        return self.table.players.index(member.id) if member and played else None

    def member_with(self, key: Key | None) -> Member | None:
        if key is not None:
            for member in self.seats + self.bench:
                if member and member.key == key:
                    return member
        return None

    def find(self, member: MemberId | None) -> Member | None:
        """A member or a seated bot."""
        for one in (*self.seats, *self.bench):
            if one and one.id == member:
                return one
        return None

    def member(self, member: MemberId) -> Member:
        found = self.find(member)
        if found is None:
            raise refuse("no_such_member")
        return found

    def knows(self, key: Key) -> bool:
        """Whether `key` is a member's or a display's, or is waiting to hear if it may be."""
        if self.member_with(key) is not None:
            return True
        others: tuple[Claim | Knock | Display, ...] = (*self.claims, *self.knocks, *self.displays)
        return any(one.key == key for one in others)

    def display_with(self, key: Key | None) -> Display | None:
        return next((one for one in self.displays if one.key == key), None)

    def player_at(self, seat: Seat) -> Member:
        player = self.seats[seat] if 0 <= seat < len(self.seats) else None
        if player is None:
            raise refuse("no_such_player")
        return player

    def host(self, present: Set[Key]) -> Seat | None:
        """Of the seated people who are here, the one who came first."""
        ranked = [
            (player.key not in present or player.stand_in, player.arrival, seat)
            for seat, player in self.players.items()
            if player.key is not None
        ]
        return min(ranked)[-1] if ranked else None

    def with_seat(self, seat: Seat, player: Member | None) -> "Room":
        return self.but(seats=(*self.seats[:seat], player, *self.seats[seat + 1 :]))

    def with_member(self, changed: Member) -> "Room":
        seat = self.seat_of_member(changed.id)
        if seat is not None:
            return self.with_seat(seat, changed)
        return self.but(bench=tuple(changed if one.id == changed.id else one for one in self.bench))

    def with_each(self, change: Callable[[Member], Member]) -> "Room":
        """The same room if `change` gives back every member and bot as it was."""
        seats = tuple([player and change(player) for player in self.seats])
        bench = tuple(map(change, self.bench))
        if all(map(is_, (*seats, *bench), (*self.seats, *self.bench))):
            return self
        return self.but(seats=seats, bench=bench)

    def counted(self) -> tuple["Room", int]:
        """Takes the next number."""
        return self.but(counter=self.counter + 1), self.counter

    def with_notice(
        self, kind: NoticeKind, at: str, member: MemberId | None = None, by: MemberId | None = None
    ) -> "Room":
        room, number = self.counted()
        notice = Notice(id=number, kind=kind, member=member, by=by, at=at)
        return room.but(notices=(*self.notices, notice)[-NOTICES_KEPT:])

    def cleared(self) -> "Room":
        """Back to the lobby: the finished round no longer describes this game or these seats."""
        return self.but(table=None, retired_seq=self.seq)


class Change(NamedTuple):
    """A new room, and what to append to the log of its latest round in the same write."""

    room: Room
    log: tuple[LogEntry, ...] = ()


def read_round(game_id: str, stored: dict[str, Any]) -> Round:
    game = GAMES[game_id]
    stored = current_round(game, stored)
    state = game.state_model.model_validate(stored["state"])
    events = [game.read_event(event) for event in stored["events"]]
    return Round.model_validate({**stored, "state": state, "events": events})
