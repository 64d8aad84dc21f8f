"""The people of a room, and those who are asking to be or once were."""

from hashlib import sha256
from typing import TypeAlias

from yourturn_engine.messages import Colour, MemberId, Role
from yourturn_engine.model import Model, Seat, Stored, WallTime
from yourturn_engine.replies import NoticeKind

# The hash of a token. It names a person, whichever seat they are in.
Key: TypeAlias = str
# Tells apart the addresses that people came from, and is too short to give one away.
Origin: TypeAlias = str

# A bot's id is this and its name, so that its results add up over the rounds.
BOT_PREFIX = "bot-"
RANKS: dict[Role, int] = {"member": 0, "cohost": 1, "owner": 2}


def member_id(key: Key, arrival: int) -> MemberId:
    """It says nothing of the token, nor of how many came before."""
    return sha256(f"{arrival}:{key}".encode()).hexdigest()[:10]


def origin_of(address: str, code: str) -> Origin:
    return sha256(f"{code} {address}".encode()).hexdigest()[:4]


def is_bot(who: MemberId) -> bool:
    return who.startswith(BOT_PREFIX)


class Named(Model):
    """Someone in a notice. The name is kept, since they may leave before it is read."""

    id: MemberId
    name: str


class Notice(Model):
    id: int
    kind: NoticeKind
    member: Named | None
    by: Named | None
    at: str


class Member(Stored):
    id: MemberId
    key: Key
    name: str
    arrival: int  # rises with each newcomer
    role: Role = "member"
    face: int = 0
    colour: Colour | None = None
    origin: Origin = ""
    joined_at: WallTime | None = None
    seen_at: WallTime | None = None  # to the hour, and None until they first connect
    first_round: int | None = None  # None until they have played
    sat_out: bool = False  # by their own choice, or the owner's or a co-host's
    unseen: tuple[Notice, ...] = ()

    @property
    def rank(self) -> int:
        return RANKS[self.role]

    @property
    def is_newcomer(self) -> bool:
        return self.first_round is None and not self.rank

    @property
    def named(self) -> Named:
        return Named(id=self.id, name=self.name)

    def can_vouch_for(self, member: "Member") -> bool:
        """Whether they may give `member`'s place to a new token."""
        return self.id == member.id or self.rank > member.rank


class FormerMember(Model):
    """What the history still needs of someone who has gone."""

    id: MemberId
    name: str
    face: int
    left: int  # the room's counter then
    key: Key | None = None  # whoever comes in with it is this person again
    first_round: int | None = None


class Revoked(Model):
    """Why a token no longer counts, so that its holder can be told."""

    key: Key
    reason: str
    by: Named | None = None


class Visitor(Model):
    """Someone with a token who is no member."""

    key: Key
    check: str  # four digits that both they and whoever answers are shown
    origin: Origin = ""


class Claim(Visitor):
    """A request to be given a member's place, from someone who lost their token."""

    seat: Seat | None  # as asked for
    member: MemberId | None = None


class Knock(Visitor):
    id: MemberId  # theirs once they are let in
    name: str
    face: int | None = None


class Display(Visitor):
    """A screen that shows the room; see `displays`."""

    approved: bool = False  # it was let in, so a shut door does not keep it out
