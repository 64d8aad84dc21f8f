"""Which of a member's latest `ref`s have taken effect, so that none does twice.

They are stored with the change itself, as one string of short digests for each member. Those of
moves are kept in their round.
"""

from hashlib import sha256

DIGITS = 10


def receipt_for(ref: str) -> str:
    """It ends in a space, so that a match cannot straddle two."""
    return f"{sha256(ref.encode()).hexdigest()[:DIGITS]} "


def added(receipts: str, receipt: str, kept: int) -> str:
    return (receipts + receipt)[-kept * len(receipt) :]
