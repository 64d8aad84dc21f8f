"""What the server sends, over the socket and over HTTP."""

from datetime import datetime
from typing import Any, Literal, Self, TypeAlias

from pydantic import ConfigDict, Field, SerializeAsAny

from yourturn_engine.errors import Code, Details, Refusal
from yourturn_engine.game import Action, Event, Options, Preset, View
from yourturn_engine.messages import (
    ChatMode,
    Colour,
    Door,
    MemberId,
    OfferKind,
    Role,
    TableId,
    TournamentFormat,
)
from yourturn_engine.model import Millis, Model, Seat
from yourturn_engine.values import Level

Status: TypeAlias = Literal["waiting", "playing", "finished"]
Reach: TypeAlias = Literal["internet", "network", "device"]
TunnelState: TypeAlias = Literal["opening", "short_lived", "temporary", "lasting"]
Mover: TypeAlias = Literal["player", "bot", "timer", "clock"]
NoticeKind: TypeAlias = Literal[
    "seat_given",
    "removed",
    "left",
    "role_set",
    "stand_in",
    "sat_out",
    "timer_set",
    "round_ended",
    "round_failed",
    "match_ended",
    "walkover",
    "tournament_ended",
]


class SeatInfo(Model):
    name: str
    online: bool
    ready: bool
    bot: bool
    level: Level | None = Field(None, description="A bot's.")
    stand_in: bool = Field(description="A bot plays here until the player is back.")
    wins: int
    member: MemberId = Field("", description="Whose results these are. A bot has an id too.")
    face: int = 0
    colour: Colour | None = Field(None, description="Null leaves the choice to the game.")
    points: int = Field(0, description="In the match so far.")
    leaving: bool = Field(False, description="They sat out or left, and a bot finishes.")
    may: list[str] = Field([], description="What this connection may do to this seat.")


class MemberInfo(Model):
    id: MemberId
    name: str
    online: bool
    seat: Seat | None
    role: Role
    wins: int
    face: int
    ready: bool
    queue: int | None = Field(description="Their place in the queue for a seat, from 1.")
    table: TableId | None = Field(None, description="Where they sit or queue.")
    crowd: int = Field(0, description="Others who came from their address and have yet to play.")
    may: list[str] = Field(description="What this connection may do to this member.")


class ClaimInfo(Model):
    id: str = Field(description="Four digits, shown to the asker too, to tell askers apart.")
    seat: Seat


class PlaceClaim(Model):
    """A claim with all that is known of it. The member need not have a seat."""

    id: str
    seat: Seat | None
    member: MemberId
    name: str
    may_approve: bool
    approvers: list[MemberId] = Field([], description="Who can approve it. None for an outsider.")


class KnockInfo(Model):
    id: str
    name: str
    check: str = Field(description="Four digits, which the knocker is shown too.")
    member: MemberId | None = Field(description="The namesake whose place you could give them.")


class DisplayInfo(Model):
    id: str = Field(description="Four digits, which a waiting display shows too.")
    online: bool
    waiting: bool = Field(description="The door is shut, and it has not been let in.")


class NoticeInfo(Model):
    """Something to hear of, for those who were away too."""

    id: int
    kind: NoticeKind
    member: MemberId | None
    name: str | None = Field(description="Of `member`, whom it happened to.")
    by: str | None = Field(description="The name of whoever did it.")
    at: str
    unseen: bool = Field(False, description="It concerns you, and stays until `seen_notices`.")


class Played(Model):
    seats: list[SeatInfo]
    you: Seat | None


class TableInfo(Model):
    id: TableId
    number: int = Field(description="What people call it. A closed table's is used again.")
    game: str
    status: Status
    round: int
    members: list[MemberId] = Field(description="The people who are seated.")
    bots: int
    seat_limit: int
    paused: bool
    in_tournament: bool


class SideInfo(Model):
    members: list[MemberId] = Field(description="All who have played for it.")
    points: int


class MatchInfo(Model):
    target: int | None
    standings: list[SideInfo] = Field(description="Best first.")
    winners: list[MemberId] | None = Field(description="Null until the end.")
    last_round: int = Field(description="The latest that counted for it, or 0.")


class EntrantInfo(Model):
    member: MemberId
    points: int
    place: int
    out: bool


class HeatInfo(Model):
    """One table of one stage."""

    members: list[MemberId]
    absent: list[MemberId] = Field(description="Those who lost it by not being there.")
    table: TableId | None = Field(description="While it is to be decided.")
    round: int | None = Field(description="The one that decided it. Null for a bye or walkover.")
    winners: list[MemberId] | None = Field(description="Null until it is decided.")


class TournamentInfo(Model):
    format: TournamentFormat
    game: str
    stage: int = Field(description="From 1.")
    last_stage: int | None = Field(description="Of a league.")
    stages: list[list[HeatInfo]]
    standings: list[EntrantInfo] = Field(description="Best first.")
    over: bool
    winner: MemberId | None = Field(description="Null until it is over, or if everyone has gone.")
    last_round: int = Field(description="The latest that counted for it, or 0.")


class OfferInfo(Model):
    kind: OfferKind
    member: MemberId


class Person(Model):
    name: str = Field(description="Empty if they left and took it with them.")
    bot: bool
    face: int
    left: bool = Field(False, description="They are no longer a member.")


class RoomSettings(Model):
    """What the owner and co-hosts choose for the whole room. It is stored and sent as it is."""

    door: Door = "open"
    chat_mode: ChatMode = "text"
    display_chat: bool = Field(False, description="Whether displays are sent the chat.")
    title: str | None = None
    note: str | None = None
    next_at: datetime | None = Field(None, description="When the next evening is.")


class RoomMessage(RoomSettings):
    """What it says of a game, its seats and its round is about `table`."""

    type: Literal["room"] = "room"
    code: str
    url: str
    reach: Reach = Field(description="From where `url` can be opened.")
    tunnel: TunnelState | None = Field(
        None, description="With `--share`: that `url` is not public yet, or whether it will last."
    )
    game: str
    options: SerializeAsAny[Options]
    you: Seat | None
    host: Seat | None
    status: Status
    round: int
    commitment: str
    seats: list[SeatInfo | None]
    turn_seconds: int | None
    watchers: list[str | None] = Field(description="Their names, where they gave one.")
    claims: list[ClaimInfo] = Field(description="Requests for a seat that await an answer.")
    place_claims: list[PlaceClaim] = Field(
        [], description="`claims` in full, and those for no seat."
    )
    me: MemberId | None = None
    members: list[MemberInfo] = Field([])
    chat_limit: ChatMode = Field("text", description="The most that this server allows.")
    terms: str = Field("", description="Changes with the game, its options and the timer.")
    rules_version: int = Field(1, description="Of the round on the table, or else of the next.")
    may: list[str] = Field([], description="The types of message that may be sent now.")
    open_seating: bool = False
    seat_limit: int = Field(0, description="How many play at once, at most.")
    seat_counts: list[int] = Field([], description="How many the game takes, with its options.")
    teams: list[list[Seat]] | None = Field(None, description="Who is partnered, as they now sit.")
    waiting_for: list[MemberId] = Field([], description="Seated, and not ready.")
    knocks: list[KnockInfo] = Field([], description="For the owner and co-hosts.")
    knock: str | None = Field(None, description="This connection's own knock, until answered.")
    knock_check: str | None = Field(None, description="That knock's `check`.")
    displays: list[DisplayInfo] = Field([], description="For members.")
    outside: bool = Field(False, description="The door is shut, so this message is blank.")
    notices: list[NoticeInfo] = Field([])
    played: Played | None = Field(
        None, description="Who sat where in the round on the table, if seats have changed since."
    )
    table: TableId = Field(1, description="The one that this connection follows.")
    tables: list[TableInfo] = Field([])
    paused: MemberId | None = Field(None, description="Whoever paused the round.")
    offer: OfferInfo | None = None
    hints: bool = Field(False, description="Whether you may ask for a hint.")
    match: MatchInfo | None = None
    gained: dict[MemberId, int] = Field({}, description="What the finished round added to it.")
    friendly: bool = Field(False, description="The round on the table is no part of the match.")
    tournament: TournamentInfo | None = None
    people: dict[MemberId, Person] = Field({}, description="Those named here who are no members.")
    saved_options: dict[str, dict[str, Any]] = Field(
        {}, description="What each other game was last played with at this table."
    )


class Timer(Model):
    """Durations, not times of day, so that no device's clock matters."""

    left_ms: Millis
    total_ms: Millis


class StateMessage(Model):
    type: Literal["state"] = "state"
    table: TableId = 1
    round: int
    seq: int
    view: SerializeAsAny[View]
    events: list[SerializeAsAny[Event]]
    timer: Timer | None
    timed_out: Seat | None = Field(description="The seat for which the timer made this move.")
    by: Mover | None = Field(None, description="What made this move. Null for the opening.")
    mover: Seat | None = Field(None, description="Whose move it was.")
    legal: list[SerializeAsAny[Action]]
    offers: list[OfferKind] = Field([], description="Those that you may make now.")
    chain: str | None = Field(None, description="Your chain's latest value, while it may go on.")


class Patch(Model):
    """Its other fields say how the next `room` or `state` differs from the last on this socket."""

    model_config = ConfigDict(extra="allow")

    type: Literal["+room", "+state"]


class ChatMessage(Model):
    type: Literal["chat"] = "chat"
    id: int = Field(description="Rises by one with each line, so a repeat can be dropped.")
    seat: Seat | None = Field(description="Where the speaker sits now. Prefer `member`.")
    name: str
    text: str
    member: MemberId | None = None
    at: str | None = Field(None, description="ISO 8601.")


class ChatRemoved(Model):
    type: Literal["chat_removed"] = "chat_removed"
    ids: list[int]


class Ok(Model):
    type: Literal["ok"] = "ok"
    ref: str


class ErrorMessage(Model):
    type: Literal["error"] = "error"
    code: Code
    message: str
    reason: str = Field(description="Finer than `code`: the key of a translation.")
    details: Details = Field(description="The values that stand in `message`.")
    ref: str | None = Field(None, exclude_if=lambda ref: ref is None)

    @classmethod
    def of(cls, refusal: Refusal, ref: str | None = None) -> Self:
        return cls(
            code=refusal.code,
            message=refusal.message,
            reason=refusal.reason,
            details=refusal.details,
            ref=ref,
        )


class Pong(Model):
    type: Literal["pong"] = "pong"


ServerMessage: TypeAlias = (
    RoomMessage | StateMessage | Patch | ChatMessage | ChatRemoved | Ok | ErrorMessage | Pong
)


class GameInfo(Model):
    id: str
    title: str
    min_seats: int
    max_seats: int
    one_device: bool = Field(description="Nothing is hidden, so players can share a screen.")
    options: dict[str, Any] = Field(description="A JSON Schema.")
    presets: list[Preset] = Field([], description="Named sets of options, to offer first.")
    minutes: int | None = Field(None, description="How long a round usually takes.")
    live_only: bool = Field(False, description="It cannot be played at a slow pace.")
    bot_levels: list[Level] = Field(["normal"])
    allows_draw: bool = False
    allows_take_back: bool = False


class SeatGranted(Model):
    seat: Seat
    token: str


class RoomMade(SeatGranted):
    code: str
    url: str


class MemberAdmitted(Model):
    id: MemberId
    token: str
    seat: Seat | None


class KnockMade(Model):
    id: str = Field(description="The knock's, and then the member's.")
    token: str = Field(description="A member's once the knock is answered.")


class Result(Model):
    """How a round ended. It is written once."""

    round: int
    game: str
    ended_at: str | None = Field(description="ISO 8601, or null if it was stored without one.")
    places: list[list[MemberId]] = Field(description="Best first. Equals share a place.")
    winners: list[MemberId]
    points: dict[MemberId, int] = Field({}, description="What it added to a match.")
    friendly: bool = Field(False, description="It was played beside a match, not for it.")
    ended_early: bool = Field(False, description="It counts for nobody, so all share a place.")


class PastRound(Result):
    match: MatchInfo | None = Field(None, description="The one whose last round this was.")
    tournament: TournamentInfo | None = Field(None, description="Likewise.")


class HistoryPage(Model):
    rounds: list[PastRound] = Field(description="Newest first.")
    people: dict[MemberId, Person]
    next_before: int | None = Field(description="Pass it as `before` for the next page.")


class Standing(Person):
    member: MemberId
    played: int
    wins: int


class Leaderboard(Model):
    rows: list[Standing] = Field(description="Best first.")
    games: list[str] = Field(description="Those played in this period.")


class Hint(Model):
    seq: int
    action: SerializeAsAny[Action]


class ClaimMade(Model):
    id: str
    token: str = Field(description="Watches the room until the claim is approved.")


class PushInfo(Model):
    key: str = Field(description="The `applicationServerKey` to subscribe with.")


class Subscribed(Model):
    id: str = Field(description="The first 16 hex digits of the endpoint's SHA-256.")


class Subscriptions(Model):
    ids: list[str]


class ReplayStep(Model):
    view: SerializeAsAny[View]
    events: list[SerializeAsAny[Event]]
