"""Which of a member's latest `ref`s have taken effect, so that none does twice.

They are stored with the change itself, as one string of short digests for each member.
"""

from collections.abc import Mapping
from hashlib import sha256

from yourturn_engine.messages import MemberId

KEPT = 64
DIGITS = 10


def receipt_for(ref: str) -> str:
    """It ends in a space, so that a match cannot straddle two."""
    return f"{sha256(ref.encode()).hexdigest()[:DIGITS]} "


def has(receipts: Mapping[MemberId, str], member: MemberId, receipt: str) -> bool:
    return receipt in receipts.get(member, "")


def added(receipts: Mapping[MemberId, str], member: MemberId, receipt: str) -> dict[MemberId, str]:
    latest = receipts.get(member, "") + receipt
    return {**receipts, member: latest[-KEPT * len(receipt) :]}
