"""What the server sends, over the socket and over HTTP."""

from typing import Any, Literal, Self, TypeAlias

from pydantic import Field, SerializeAsAny

from yourturn_engine.errors import Code, Details, Refusal
from yourturn_engine.game import Action, Event, Options, Preset, View
from yourturn_engine.messages import ChatMode, Colour, Door, MemberId, Role
from yourturn_engine.model import Millis, Model, Seat

Status: TypeAlias = Literal["waiting", "playing", "finished"]
Reach: TypeAlias = Literal["internet", "network", "device"]
TunnelState: TypeAlias = Literal["opening", "short_lived", "temporary", "lasting"]
NoticeKind: TypeAlias = Literal[
    "seat_given", "removed", "round_ended", "round_failed", "match_ended"
]


class SeatInfo(Model):
    name: str
    online: bool
    ready: bool
    bot: bool
    stand_in: bool = Field(description="A bot plays here until the player is back.")
    wins: int
    member: MemberId = Field("", description="Whose results these are. A bot has an id too.")
    face: int = 0
    colour: Colour | None = Field(None, description="Null leaves the choice to the game.")
    points: int = Field(0, description="In the match so far.")
    leaving: bool = Field(False, description="They sat out, and get up when the round ends.")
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


class KnockInfo(Model):
    id: str
    name: str


class DisplayInfo(Model):
    id: str = Field(description="Four digits, which a waiting display shows too.")
    online: bool
    waiting: bool = Field(description="The door is shut, and it has not been let in.")


class NoticeInfo(Model):
    """Something that everyone should hear of, those who were away included."""

    id: int
    kind: NoticeKind
    member: MemberId | None
    name: str | None = Field(description="Of `member`, whom it happened to.")
    by: str | None = Field(description="The name of whoever did it.")
    at: str


class Played(Model):
    seats: list[SeatInfo]
    you: Seat | None


class RoomMessage(Model):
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
    door: Door = "open"
    chat_mode: ChatMode = "text"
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
    displays: list[DisplayInfo] = Field([], description="For members.")
    display_chat: bool = Field(False, description="Whether displays are sent the chat.")
    outside: bool = Field(False, description="The door is shut, so this message is blank.")
    notices: list[NoticeInfo] = Field([])
    played: Played | None = Field(
        None, description="Who sat where in the round on the table, if seats have changed since."
    )


class Timer(Model):
    """Durations, not times of day, so that no device's clock matters."""

    left_ms: Millis
    total_ms: Millis


class StateMessage(Model):
    # `rooms/frames.py` writes these fields, in this order.
    type: Literal["state"] = "state"
    round: int
    seq: int
    view: SerializeAsAny[View]
    events: list[SerializeAsAny[Event]]
    timer: Timer | None
    timed_out: Seat | None = Field(description="The seat for which the timer made this move.")
    legal: list[SerializeAsAny[Action]]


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
    RoomMessage | StateMessage | ChatMessage | ChatRemoved | Ok | ErrorMessage | Pong
)


class GameInfo(Model):
    id: str
    title: str
    min_seats: int
    max_seats: int
    one_device: bool = Field(description="Nothing is hidden, so players can share a screen.")
    options: dict[str, Any] = Field(description="A JSON Schema.")
    presets: list[Preset] = Field([], description="Named sets of options, to offer first.")
    own_view_fields: list[str] = Field(
        [], description="Shared fields of a view that this game means something else by."
    )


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


class PastRound(Model):
    round: int
    game: str
    ended_at: str | None = Field(description="ISO 8601, or null if it was stored without one.")
    places: list[list[MemberId]] = Field(description="Best first. Equals share a place.")
    winners: list[MemberId]


class Person(Model):
    name: str = Field(description="Empty if they left and took it with them.")
    bot: bool
    face: int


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
