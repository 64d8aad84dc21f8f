"""Getting a place back without its token.

Only the member themselves or someone above them can approve a claim. It moves the membership to
the new token.
"""

from yourturn_engine.errors import refuse
from yourturn_engine.messages import MemberId
from yourturn_engine.rooms import membership
from yourturn_engine.rooms.context import Context
from yourturn_engine.rooms.member import Claim, Key, Member
from yourturn_engine.rooms.room import Room

MAX_CLAIMS = 8


def ask_for_seat(room: Room, claim: Claim) -> Room:
    if claim.member is not None:
        member = room.find(claim.member)
    else:
        member = room.players.get(claim.seat) if claim.seat is not None else None
    if member is not None and member.key is not None:
        claim = claim.but(member=member.id)
    elif room.door == "open":
        raise refuse("no_such_player")
    else:
        # It is shown to nobody. A refusal would tell a stranger which seats are taken.
        claim = claim.but(member=None)
    return room.but(claims=(*room.claims, claim)[-MAX_CLAIMS:])


def open_claim(room: Room, claim_id: str) -> Claim:
    matching = [claim for claim in room.claims if claim.id == claim_id and claim.member]
    # Were two askers to show the same digits, an answer could reach the wrong one.
    if len(matching) != 1:
        raise refuse("no_such_claim")
    return matching[0]


def claimed(room: Room, claim: Claim) -> Member:
    if claim.member is None and claim.seat is not None:
        return room.player_at(claim.seat)
    return room.member(claim.member or "")


def decline(room: Room, claim: Claim) -> Room:
    return membership.revoke(room, claim.key, "claim_declined")


def can_vouch_for(approver: Member, member: Member) -> bool:
    return approver.id == member.id or approver.rank > member.rank


def give_place(room: Room, member: Member, key: Key, approver: Member, context: Context) -> Room:
    if approver.id == member.id:
        return _change_key(room, member, key, "seat_lost")
    room = _change_key(room, member, key, "seat_given_away", approver.id)
    return room.with_notice("seat_given", context.date(), member.id, approver.id)


def hand_over(room: Room, claim: Claim) -> Room:
    """The asker's token now owns the place, and the old one owns nothing."""
    return _change_key(room, claimed(room, claim), claim.key, "seat_lost")


def _change_key(
    room: Room, member: Member, key: Key, reason: str, by: MemberId | None = None
) -> Room:
    assert member.key is not None
    room = membership.revoke(membership.without_requests_of(room, key), member.key, reason, by)
    room = room.with_member(member.but(key=key, stand_in=member.leaving))
    return _without_claims_on(room, member)


def _without_claims_on(room: Room, member: Member) -> Room:
    return room.but(claims=tuple(claim for claim in room.claims if claim.member != member.id))
