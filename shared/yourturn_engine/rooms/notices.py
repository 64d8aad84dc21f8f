"""Telling people what was done. A notice is kept for those whom it concerns until they see it."""

from collections import Counter
from collections.abc import Iterable

from yourturn_engine.messages import MemberId
from yourturn_engine.replies import NoticeKind
from yourturn_engine.rooms.context import Context
from yourturn_engine.rooms.member import Member, Named, Notice
from yourturn_engine.rooms.room import Room

PUBLIC_KEPT = 8
UNSEEN_KEPT = 16
# These go only to whom they concern.
PRIVATE: tuple[NoticeKind, ...] = ("stand_in", "sat_out", "role_set", "walkover")


def add(
    room: Room,
    kind: NoticeKind,
    context: Context,
    by: Member | None,
    member: Member | None = None,
    concerns: Iterable[MemberId] = (),
) -> Room:
    room, number = room.take_next_id()
    notice = Notice(
        id=number,
        kind=kind,
        member=member.named if member else None,
        by=by.named if by else None,
        at=context.date(),
    )
    for who in concerns:
        if who in room.members and not (by and who == by.id):
            room = room.with_member(_told(room.members[who], notice))
    return room if kind in PRIVATE else room.but(notices=(*room.notices, notice)[-PUBLIC_KEPT:])


def mark_seen(room: Room, member: Member, latest: int) -> Room:
    return room.with_member(member.but(unseen=tuple(n for n in member.unseen if n.id > latest)))


def without_name_of(room: Room, who: MemberId) -> Room:
    def nameless(named: Named | None) -> Named | None:
        return named.but(name="") if named and named.id == who else named

    def cleaned(notices: tuple[Notice, ...]) -> tuple[Notice, ...]:
        return tuple(one.but(member=nameless(one.member), by=nameless(one.by)) for one in notices)

    for member in list(room.members.values()):
        room = room.with_member(member.but(unseen=cleaned(member.unseen)))
    revoked = tuple(one.but(by=nameless(one.by)) for one in room.revoked)
    return room.but(notices=cleaned(room.notices), revoked=revoked)


def _told(member: Member, notice: Notice) -> Member:
    """A flood of one kind pushes out only its own kind."""
    unseen = [one for one in member.unseen if (one.kind, one.by) != (notice.kind, notice.by)]
    if len(unseen) >= UNSEEN_KEPT:
        [(commonest, _)] = Counter(one.kind for one in unseen).most_common(1)
        unseen.remove(next(one for one in unseen if one.kind == commonest))
    return member.but(unseen=(*unseen, notice))
