"""A round's log as it is written, and the public record that it becomes."""

from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple, TypeAlias

from pydantic import ConfigDict, Field, SerializeAsAny
from pydantic_core import from_json

from yourturn_engine.game import Action, Event, Options, Places
from yourturn_engine.messages import Entropy, MemberId
from yourturn_engine.model import Model, Seat, is_unset
from yourturn_engine.position import ROOM_ACTIONS
from yourturn_engine.replies import Mover

Hex256: TypeAlias = Annotated[str, Field(pattern=r"^[0-9a-fA-F]{64}$")]


class Opening(Model):
    """A round's first log entry. It holds no name, so erasing one need not touch any log."""

    game: str
    round: int
    options: SerializeAsAny[Options]
    commitment: str
    secret: str
    entropy: tuple[str, ...]
    chained: tuple[bool, ...]
    members: tuple[MemberId, ...]
    points: list[int]
    carry: list[int] | None
    starter: Seat
    first_seq: int
    opening: list[SerializeAsAny[Event]]
    rules_version: int


class Move(Model):
    seat: Seat | None
    action: SerializeAsAny[Action]
    events: list[SerializeAsAny[Event]]
    by: Mover
    link: str | None = Field(None, exclude_if=is_unset)


class Ending(Model):
    """A round's last log entry."""

    winner: Seat | None
    places: Places | None = None
    ended_early: bool = False
    links_digest: str | None = None
    draws: int | None = None


LogEntry: TypeAlias = Opening | Move | Ending


class RecordedMove(Model):
    model_config = ConfigDict(extra="ignore", strict=True)

    seat: Seat | None = Field(description="Null for the clock's move.")
    action: dict[str, Any]
    events: list[dict[str, Any]]
    by: Mover = "player"
    link: str | None = Field(None, exclude_if=is_unset)


class Record(Model):
    """A finished round, as plain data: it reads the same whatever the rules are today."""

    model_config = ConfigDict(extra="ignore", strict=True)

    game: str
    round: int = Field(ge=1)
    options: dict[str, Any]
    commitment: Hex256
    secret: Hex256
    entropy: list[Entropy]
    chained: list[bool] = Field([], description="Whose entropy is the head of a hash chain.")
    links_digest: str | None = Field(None, description="Of all its links, if it had any.")
    draws: int | None = Field(None, description="How many blocks of its stream the round used.")
    rules_version: int = Field(1, ge=1)
    winner: Seat | None
    places: list[list[Seat]] | None = Field(
        None, description="Best first. Null if ended early, or stored without them."
    )
    ended_early: bool = Field(False, description="It was stopped, and counts for nobody.")
    names: list[str] = Field(default_factory=list)
    members: list[MemberId] = Field([], description="Empty if it was stored without them.")
    starter: Seat | None = Field(None, description="If null, it follows from `round`.")
    carry: list[int] | None = Field(None, description="What the game's own match carried.")
    points: list[int] | None = Field(None, description="What each seat brought to the round.")
    first_seq: int = Field(1, description="The opening state's. Move i made first_seq + 1 + i.")
    opening: list[dict[str, Any]] | None = Field(None, description="The events of the setup.")
    moves: list[RecordedMove]


def record_from(log: Sequence[bytes]) -> Record:
    """Join up the stored entries of a finished round."""
    opening, *moves, ending = (from_json(entry) for entry in log)
    return Record.model_validate({**opening, **ending, "moves": moves})


class Links(NamedTuple):
    """How far one seat's hash chain covered its moves."""

    given: int
    stopped_at: int | None  # its first move in person without one, from 1
    automatic: int  # moves that a bot or the timer made for it, which have none


def links_of(record: Record, seat: Seat) -> Links:
    own = [
        (number, move)
        for number, move in enumerate(record.moves, start=1)
        if move.seat == seat and not any(move.action == {"type": one.type} for one in ROOM_ACTIONS)
    ]
    without = (number for number, move in own if move.by == "player" and move.link is None)
    return Links(
        given=sum(move.link is not None for _, move in own),
        stopped_at=next(without, None),
        automatic=sum(move.by != "player" for _, move in own),
    )


def starter_of(record: Record) -> Seat:
    """Where it was not stored, the room had one table, whose start moved on with each round."""
    return (record.round - 1) % len(record.entropy) if record.starter is None else record.starter
