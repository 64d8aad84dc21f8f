"""What the server sends, over the socket and over HTTP."""

from typing import Any, Literal, Self, TypeAlias

from pydantic import Field, SerializeAsAny

from yourturn_engine.errors import Code, Details, Refusal
from yourturn_engine.game import Action, Event, Options, View
from yourturn_engine.model import Millis, Model, Seat

Status: TypeAlias = Literal["waiting", "playing", "finished"]
Reach: TypeAlias = Literal["internet", "network", "device"]


class SeatInfo(Model):
    name: str
    online: bool
    ready: bool
    bot: bool
    stand_in: bool = Field(description="A bot plays here until the player is back.")
    wins: int


class ClaimInfo(Model):
    id: str = Field(description="Four digits, shown to the asker too, to tell askers apart.")
    seat: Seat


class RoomMessage(Model):
    type: Literal["room"] = "room"
    code: str
    url: str
    reach: Reach = Field(description="From where `url` can be opened.")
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


class Timer(Model):
    """Durations, not times of day, so that no device's clock matters."""

    left_ms: Millis
    total_ms: Millis


class StateMessage(Model):
    type: Literal["state"] = "state"
    round: int
    seq: int
    view: SerializeAsAny[View]
    events: list[SerializeAsAny[Event]]
    timer: Timer | None
    timed_out: Seat | None = Field(description="The seat for which the timer made this move.")
    legal: list[SerializeAsAny[Action]]  # last, since `state_frames` reuses all before it


class ChatMessage(Model):
    type: Literal["chat"] = "chat"
    id: int = Field(description="Rises by one with each line, so a repeat can be dropped.")
    seat: Seat
    name: str
    text: str


class ErrorMessage(Model):
    type: Literal["error"] = "error"
    code: Code
    message: str
    reason: str = Field(description="Finer than `code`: the key of a translation.")
    details: Details = Field(description="The values that stand in `message`.")

    @classmethod
    def of(cls, refusal: Refusal) -> Self:
        return cls(
            code=refusal.code,
            message=refusal.message,
            reason=refusal.reason,
            details=refusal.details,
        )


class Pong(Model):
    type: Literal["pong"] = "pong"


ServerMessage: TypeAlias = RoomMessage | StateMessage | ChatMessage | ErrorMessage | Pong


class GameInfo(Model):
    id: str
    title: str
    min_seats: int
    max_seats: int
    one_device: bool = Field(description="Nothing is hidden, so players can share a screen.")
    options: dict[str, Any] = Field(description="A JSON Schema.")


class SeatGranted(Model):
    seat: Seat
    token: str


class RoomMade(SeatGranted):
    code: str
    url: str


class ClaimMade(Model):
    id: str
    token: str = Field(description="Watches the room until the claim is approved.")


class ReplayStep(Model):
    view: SerializeAsAny[View]
    events: list[SerializeAsAny[Event]]
