"""What clients send, over the socket and over HTTP."""

from datetime import datetime
from itertools import accumulate
from typing import Annotated, Any, Literal, TypeAlias, TypeVar

from pydantic import (
    AfterValidator,
    AwareDatetime,
    ConfigDict,
    Field,
    TypeAdapter,
    ValidationError,
)
from pydantic_core import PydanticCustomError

from yourturn_engine import names
from yourturn_engine.errors import REASONS, refuse, refuse_invalid
from yourturn_engine.model import Model, Seat
from yourturn_engine.values import Level

MAX_NESTING = 8
# For each byte, how it changes the depth of nesting.
DEPTH_STEPS = [(byte in b"[{") - (byte in b"]}") for byte in range(256)]
LONGEST_CHAT = 500
WEEK_SECONDS = 7 * 24 * 3600
LONGEST_PASSWORD = 200
FACES = 40
LONGEST_TITLE = 80
LONGEST_NOTE = 1000
YEARS = range(2000, 2200)
MOST_ROOMS_LISTED = 50

T = TypeVar("T")


def _check_name(typed: str) -> str:
    # Cleaning goes letter by letter, so what is far too long is refused first.
    name = names.cleaned(typed) if len(typed.strip()) <= LONGEST_CHAT else ""
    if len(name) > names.LONGEST_NAME or names.is_blank(name):
        raise PydanticCustomError("bad_name", REASONS["bad_name"][1])
    return name


def _check_chat(typed: str) -> str:
    text = typed.strip()
    if len(text) > LONGEST_CHAT or names.is_blank(text):
        raise PydanticCustomError("bad_chat", REASONS["bad_chat"][1])
    return text


def _check_title(typed: str) -> str:
    title = names.cleaned(typed) if len(typed.strip()) <= LONGEST_CHAT else typed
    if len(title) > LONGEST_TITLE:
        raise PydanticCustomError("bad_title", REASONS["bad_title"][1])
    return "" if names.is_blank(title) else title


def _check_note(typed: str) -> str:
    if len(typed.strip()) > LONGEST_NOTE:
        raise PydanticCustomError("bad_note", REASONS["bad_note"][1])
    note = "\n".join(map(names.cleaned, typed.strip().splitlines()))
    return "" if names.is_blank(note) else note


def _check_date(moment: datetime) -> datetime:
    if moment.year not in YEARS:
        raise PydanticCustomError("bad_date", REASONS["bad_date"][1])
    return moment


Name: TypeAlias = Annotated[str, AfterValidator(_check_name)]
ChatText: TypeAlias = Annotated[str, AfterValidator(_check_chat)]
Entropy: TypeAlias = Annotated[str, Field(pattern=r"^[0-9a-fA-F]{32}$")]
ChosenToken: TypeAlias = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{32,128}$")]
TurnSeconds: TypeAlias = Annotated[int, Field(ge=2, le=WEEK_SECONDS)]
Face: TypeAlias = Annotated[int, Field(ge=0, lt=FACES)]
MemberId: TypeAlias = str
TableId: TypeAlias = int
OfferKind: TypeAlias = Literal["draw", "take_back"]
TournamentFormat: TypeAlias = Literal["knockout", "league"]
Role: TypeAlias = Literal["owner", "cohost", "member"]
Door: TypeAlias = Literal["open", "knock", "closed"]
ChatMode: TypeAlias = Literal["text", "reactions", "off"]
Colour: TypeAlias = Literal["red", "green", "yellow", "blue", "purple", "orange"]


class Request(Model):
    # Unknown fields pass, so that a newer page can talk to an older node during an upgrade.
    model_config = ConfigDict(strict=True, extra="ignore")


class Hello(Request):
    type: Literal["hello"]
    token: str | None = None
    name: Name | None = Field(None, description="What to call a watcher.")
    looking: bool = Field(True, description="False from a page that is hidden.")
    patches: bool = Field(False, description="Send a later `room` or `state` as a patch.")


class Looking(Request):
    """The page has been hidden or shown. Nobody who is looking is sent a notification."""

    type: Literal["looking"]
    looking: bool


class Ping(Request):
    type: Literal["ping"]


class RoomCommand(Request):
    ref: str | None = Field(
        None,
        max_length=64,
        description="Comes back in `ok` or `error`. Sent again, the command takes effect once.",
    )


class Ready(RoomCommand):
    type: Literal["ready"]
    entropy: Entropy
    commitment: str | None = None
    terms: str | None = Field(None, description="Those seen. The `ready` lapses if they change.")
    chained: bool = Field(False, description="`entropy` is the head of this device's hash chain.")


class Act(RoomCommand):
    type: Literal["act"]
    seq: int
    action: dict[str, Any]
    link: str | None = Field(None, description="The next value of the seat's hash chain.")


class ResignRound(RoomCommand):
    type: Literal["resign"]


class Say(RoomCommand):
    type: Literal["chat"]
    text: ChatText


class Rename(RoomCommand):
    type: Literal["rename"]
    name: Name


class Leave(RoomCommand):
    type: Literal["leave"]
    erase: bool = Field(False, description="Take your name and your chat with you.")


class AddBot(RoomCommand):
    type: Literal["add_bot"]
    seat: Seat | None = Field(None, description="The first free seat if left out.")
    level: Level = "normal"


class SetLevel(RoomCommand):
    """Of the bot in that seat."""

    type: Literal["set_level"]
    seat: Seat
    level: Level


class FreeSeat(RoomCommand):
    type: Literal["free_seat"]
    seat: Seat


class Configure(RoomCommand):
    """What is left out stays as it is, but a new game starts from its own default options."""

    type: Literal["configure"]
    game: str | None = None
    options: dict[str, Any] | None = None
    seats: int | None = Field(None, description="With open seating, the most who play at once.")
    open_seating: bool | None = None


class SetTimer(RoomCommand):
    type: Literal["set_timer"]
    turn_seconds: TurnSeconds | None


class StandIn(RoomCommand):
    type: Literal["stand_in"]
    seat: Seat


class Resume(RoomCommand):
    """Take your seat back from a stand-in without reconnecting."""

    type: Literal["resume"]


class AnswerClaim(RoomCommand):
    type: Literal["answer_claim"]
    id: str
    approve: bool


class Start(RoomCommand):
    type: Literal["start"]
    without_absent: bool = Field(False, description="Sit out whoever is offline and not ready.")


class Sit(RoomCommand):
    type: Literal["sit"]
    member: MemberId | None = Field(None, description="The sender if left out.")
    seat: Seat | None = Field(None, description="Someone seated swaps with whoever is there.")
    table: TableId | None = Field(None, description="The one that is followed if left out.")


class SitOut(RoomCommand):
    type: Literal["sit_out"]
    member: MemberId | None = Field(None, description="The sender if left out.")


class SetLook(RoomCommand):
    type: Literal["set_look"]
    face: Face | None = None
    colour: Colour | None = None


class SetDoor(RoomCommand):
    type: Literal["set_door"]
    door: Door


class AnswerKnock(RoomCommand):
    type: Literal["answer_knock"]
    id: str
    approve: bool
    member: MemberId | None = Field(None, description="The knocker is this member, come back.")


class AnswerDisplay(RoomCommand):
    type: Literal["answer_display"]
    id: str
    approve: bool = Field(description="False sends it away, even if it was let in before.")


class SetDisplayChat(RoomCommand):
    type: Literal["set_display_chat"]
    on: bool


class Remove(RoomCommand):
    type: Literal["remove"]
    member: MemberId
    crowd: bool = Field(False, description="Also those whom their `crowd` counts.")


class SetRole(RoomCommand):
    type: Literal["set_role"]
    member: MemberId
    role: Role


class SetChat(RoomCommand):
    type: Literal["set_chat"]
    mode: ChatMode


class DeleteChat(RoomCommand):
    type: Literal["delete_chat"]
    id: int | None = Field(None, description="Every line if left out.")


class EndRound(RoomCommand):
    type: Literal["end_round"]


class EndMatch(RoomCommand):
    type: Literal["end_match"]


class DeleteRoom(RoomCommand):
    type: Literal["delete_room"]


class ClearDoor(RoomCommand):
    """Sends away everyone who is knocking or asking for a place, and the displays that wait."""

    type: Literal["clear_door"]


class SeenNotices(RoomCommand):
    type: Literal["seen_notices"]
    id: int = Field(description="The latest that you have read.")


class SetDetails(RoomCommand):
    """What is left out stays as it is. Null or an empty text clears it."""

    type: Literal["set_details"]
    title: Annotated[str, AfterValidator(_check_title)] | None = None
    note: Annotated[str, AfterValidator(_check_note)] | None = None
    next_at: Annotated[AwareDatetime, AfterValidator(_check_date)] | None = None


class Watch(RoomCommand):
    """For anyone inside, a watcher or a display too."""

    type: Literal["watch"]
    table: TableId


class OpenTable(RoomCommand):
    type: Literal["open_table"]
    game: str | None = None
    options: dict[str, Any] | None = None


class Split(RoomCommand):
    type: Literal["split"]
    game: str | None = None
    options: dict[str, Any] | None = None
    size: int | None = Field(None, description="The most at one table.")


class MergeTables(RoomCommand):
    type: Literal["merge_tables"]


class StartTournament(RoomCommand):
    type: Literal["start_tournament"]
    format: TournamentFormat
    game: str
    options: dict[str, Any] | None = None
    size: int | None = Field(None, description="The most at one table.")


class EndTournament(RoomCommand):
    type: Literal["end_tournament"]


class Pause(RoomCommand):
    type: Literal["pause"]


class Unpause(RoomCommand):
    type: Literal["unpause"]


class MakeOffer(RoomCommand):
    type: Literal["offer"]
    kind: OfferKind


class AnswerOffer(RoomCommand):
    type: Literal["answer_offer"]
    approve: bool


Command: TypeAlias = (
    Ready
    | Act
    | ResignRound
    | Say
    | Rename
    | Leave
    | AddBot
    | SetLevel
    | FreeSeat
    | Configure
    | SetTimer
    | StandIn
    | Resume
    | AnswerClaim
    | Start
    | Sit
    | SitOut
    | SetLook
    | SetDoor
    | AnswerKnock
    | AnswerDisplay
    | SetDisplayChat
    | Remove
    | SetRole
    | SetChat
    | DeleteChat
    | EndRound
    | EndMatch
    | DeleteRoom
    | ClearDoor
    | SeenNotices
    | SetDetails
    | Watch
    | OpenTable
    | Split
    | MergeTables
    | StartTournament
    | EndTournament
    | Pause
    | Unpause
    | MakeOffer
    | AnswerOffer
)
ClientMessage: TypeAlias = Hello | Looking | Ping | Command

CLIENT_MESSAGE: TypeAdapter[ClientMessage] = TypeAdapter(
    Annotated[ClientMessage, Field(discriminator="type")]
)


class NewRoom(Request):
    game: str
    name: Name
    seats: int | None = Field(None, description="Left out: 2, or the fewest that the game takes.")
    options: dict[str, Any] = Field(default_factory=dict)
    turn_seconds: TurnSeconds | None = None
    open_seating: bool = Field(False, description="Seats follow who comes, and `seats` is unused.")
    face: Face | None = None
    password: str | None = Field(
        None, max_length=LONGEST_PASSWORD, repr=False, description="If the server asks for one."
    )


class NewSeat(Request):
    name: Name
    token: ChosenToken | None = Field(
        None,
        description="Chosen by the client, so that asking twice gives one seat. Someone "
        "who has left gives their old one, and is the same person again.",
    )


class NewMember(NewSeat):
    face: Face | None = None


class OtherGame(Request):
    """For a room whose own game is not installed."""

    game: str


class NewClaim(Request):
    """Names a seat, or a member who may have none."""

    seat: Seat | None = None
    member: MemberId | None = None


class PushKeys(Request):
    p256dh: str = Field(max_length=100)
    auth: str = Field(max_length=32)


class NewSubscription(Request):
    """A browser's `PushSubscription` as JSON, and the language to write in."""

    endpoint: str = Field(max_length=2048)
    keys: PushKeys
    language: str = Field("en", max_length=35)


class RoomToken(Request):
    code: str = Field(max_length=200)
    token: str = Field(max_length=200)


class MyRoomsRequest(Request):
    rooms: list[RoomToken] = Field(max_length=MOST_ROOMS_LISTED)


def read(shape: TypeAdapter[T], data: bytes | str) -> T:
    """Parse a frame or a body, or refuse it with the cause."""
    text = data.encode() if isinstance(data, str) else data
    # Counting brackets is quick, and clears nearly every message without the slow scan.
    if text.count(b"{") + text.count(b"[") > MAX_NESTING and _nesting(text) > MAX_NESTING:
        raise refuse("too_deep", limit=MAX_NESTING)
    try:
        message: T = shape.validator.validate_json(text)
    except ValidationError as error:
        raise refuse_invalid(error) from None
    return message


def _nesting(text: bytes) -> int:
    unescaped = text.replace(b"\\\\", b"").replace(b'\\"', b"")
    outside_strings = b"".join(unescaped.split(b'"')[::2])
    steps = map(DEPTH_STEPS.__getitem__, outside_strings)
    return max(accumulate(steps, initial=0))
