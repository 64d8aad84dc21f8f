"""The people of a room, and those who are asking to be or once were."""

from hashlib import sha256
from typing import Any, TypeAlias

from pydantic import Field

from yourturn_engine.messages import Colour, MemberId, Role
from yourturn_engine.model import Millis, Model, Seat
from yourturn_engine.replies import NoticeKind

# The hash of a token. It names a person, whichever seat they are in.
Key: TypeAlias = str

BOT_PREFIX = "bot-"
RANKS: dict[Role, int] = {"member": 0, "cohost": 1, "owner": 2}


def member_id(key: Key, arrival: int) -> MemberId:
    """It says nothing of the token, nor of how many came before."""
    return sha256(f"{arrival}:{key}".encode()).hexdigest()[:10]


def _default_id(fields: dict[str, Any]) -> MemberId:
    """A bot's id is its name, so that its results add up over the rounds."""
    if fields["key"] is None:
        return f"{BOT_PREFIX}{fields['name']}"
    return member_id(fields["key"], fields["arrival"])


class Member(Model):
    """A person, seated or not, with all that is theirs. A bot is one for as long as it sits."""

    name: str
    key: Key | None  # None for a bot
    arrival: int  # rises with each newcomer
    id: MemberId = Field(default_factory=_default_id)
    role: Role = "member"
    face: int = 0
    colour: Colour | None = None
    seen_at: Millis | None = None  # to the hour, and None until they first connect
    joined_at: Millis = 0

    wins: int = 0
    points: int = 0  # in the match of the room's game
    other_points: dict[str, int] = Field(default_factory=dict)  # in other games' matches
    first_round: int | None = None  # None until they have played

    entropy: str | None = None  # given by `ready`, for the next round
    terms: str | None = None  # what that `ready` agreed to, if it said
    awaited_since: Millis | None = None  # between rounds; see `timers.note_waiting`
    stand_in: bool = False
    leaving: bool = False  # a bot finishes this round for them, and then they get up
    queued: bool = False
    ticket: int = 0  # taken on sitting down or on joining the queue; the lowest has waited longest

    @property
    def automated(self) -> bool:
        return self.key is None or self.stand_in

    @property
    def ready(self) -> bool:
        return self.entropy is not None or self.automated

    @property
    def rank(self) -> int:
        return RANKS[self.role]


class FormerMember(Model):
    """What the history still needs of someone who played and has gone."""

    id: MemberId
    name: str
    face: int
    left: int  # the room's counter then


class Erasure(Model):
    """A name that has yet to be taken out of the stored rounds."""

    id: MemberId
    name: str
    first_round: int
    last_round: int


class Revoked(Model):
    """Why a token no longer counts, so that its holder can be told."""

    key: Key
    reason: str
    by: MemberId | None = None


class Claim(Model):
    """A request to be given a member's place, from someone who lost their token."""

    id: str
    seat: Seat | None  # as asked for
    key: Key
    member: MemberId | None = None


class Knock(Model):
    id: MemberId  # theirs once they are let in
    name: str
    key: Key
    face: int | None = None


class Display(Model):
    """A screen that shows the room; see `displays`."""

    id: str
    key: Key
    approved: bool = False  # it was let in, so a shut door does not keep it out


class Notice(Model):
    id: int
    kind: NoticeKind
    member: MemberId | None
    by: MemberId | None
    at: str
