"""What clients send, over the socket and over HTTP."""

from typing import Annotated, Any, Literal, TypeAlias, TypeVar

from pydantic import AfterValidator, ConfigDict, Field, TypeAdapter, ValidationError
from pydantic_core import PydanticCustomError

from yourturn_engine.errors import REASONS, refuse, refuse_invalid
from yourturn_engine.model import Model, Seat

MAX_NESTING = 8
# Characters that show nothing, though Python does not count them as spaces.
BLANKS = " \u115f\u1160\u200b\u200c\u200d\u200e\u200f\u2060\u2800\u3164\ufeff\uffa0"

T = TypeVar("T")


def _trimmed(reason: str, longest: int) -> AfterValidator:
    def check(text: str) -> str:
        text = text.strip()
        invisible = text.isascii() and not any(letter.isprintable() for letter in text)
        if invisible or len(text) > longest or not text.strip(BLANKS):
            raise PydanticCustomError(reason, REASONS[reason][1])
        return text

    return AfterValidator(check)


Name: TypeAlias = Annotated[str, _trimmed("bad_name", 40)]
ChatText: TypeAlias = Annotated[str, _trimmed("bad_chat", 500)]
Entropy: TypeAlias = Annotated[str, Field(pattern=r"^[0-9a-fA-F]{32}$")]
ChosenToken: TypeAlias = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{32,128}$")]
TurnSeconds: TypeAlias = Annotated[int, Field(ge=2, le=3600)]


class Request(Model):
    # Unknown fields pass, so that a newer page can talk to an older node during an upgrade.
    model_config = ConfigDict(strict=True, extra="ignore")


class Hello(Request):
    type: Literal["hello"]
    token: str | None = None
    name: Name | None = Field(None, description="What to call a watcher.")


class Ping(Request):
    type: Literal["ping"]


class Ready(Request):
    type: Literal["ready"]
    entropy: Entropy
    commitment: str | None = None


class Act(Request):
    type: Literal["act"]
    seq: int
    action: dict[str, Any]


class ResignRound(Request):
    type: Literal["resign"]


class Say(Request):
    type: Literal["chat"]
    text: ChatText


class Rename(Request):
    type: Literal["rename"]
    name: Name


class Leave(Request):
    type: Literal["leave"]


class AddBot(Request):
    type: Literal["add_bot"]
    seat: Seat | None = Field(None, description="The first free seat if left out.")


class FreeSeat(Request):
    type: Literal["free_seat"]
    seat: Seat


class Configure(Request):
    """What is left out stays as it is, but a new game starts from its own default options."""

    type: Literal["configure"]
    game: str | None = None
    options: dict[str, Any] | None = None
    seats: int | None = None


class SetTimer(Request):
    type: Literal["set_timer"]
    turn_seconds: TurnSeconds | None


class StandIn(Request):
    type: Literal["stand_in"]
    seat: Seat


class Resume(Request):
    """Take your seat back from a stand-in without reconnecting."""

    type: Literal["resume"]


class AnswerClaim(Request):
    type: Literal["answer_claim"]
    id: str
    approve: bool


Command: TypeAlias = (
    Ready
    | Act
    | ResignRound
    | Say
    | Rename
    | Leave
    | AddBot
    | FreeSeat
    | Configure
    | SetTimer
    | StandIn
    | Resume
    | AnswerClaim
)
ClientMessage: TypeAlias = Hello | Ping | Command

CLIENT_MESSAGE: TypeAdapter[ClientMessage] = TypeAdapter(
    Annotated[ClientMessage, Field(discriminator="type")]
)


class NewRoom(Request):
    game: str
    name: Name
    seats: int = 2
    options: dict[str, Any] = Field(default_factory=dict)
    turn_seconds: TurnSeconds | None = None


class NewSeat(Request):
    name: Name
    token: ChosenToken | None = Field(
        None, description="Chosen by the client, so that asking twice gives one seat."
    )


class NewClaim(Request):
    seat: Seat


def read(shape: TypeAdapter[T], data: bytes | str) -> T:
    """Parse a frame or a body, or refuse it with the cause."""
    text = data.encode() if isinstance(data, str) else data
    # Counting brackets is quick, and clears nearly every message without the slow scan.
    if text.count(b"{") + text.count(b"[") > MAX_NESTING and _nesting(text) > MAX_NESTING:
        raise refuse("too_deep", limit=MAX_NESTING)
    try:
        return shape.validate_json(text)
    except ValidationError as error:
        raise refuse_invalid(error) from None


def _nesting(text: bytes) -> int:
    unescaped = text.replace(b"\\\\", b"").replace(b'\\"', b"")
    outside_strings = b"".join(unescaped.split(b'"')[::2])
    depth = deepest = 0
    for byte in outside_strings:
        if byte in b"[{":
            depth += 1
            deepest = max(deepest, depth)
        elif byte in b"]}":
            depth -= 1
    return deepest
