"""Six digits that stand for a room for a few minutes, to be typed with a remote control."""

import secrets
import unicodedata

from yourturn.limits import Limits, Rate
from yourturn.stores.base import Store
from yourturn_engine.errors import refuse

DIGITS = 6
LIFETIME_SECONDS = 600
# Every try hits a code that is in use only if nearly all of them are.
TRIES = 8

NEW_CODES = Rate("short_code_rate", limit=60, per_seconds=3600, burst=60)
WRONG_CODES = Rate("short_code_guesses", limit=1, per_seconds=60, burst=10)
# Many addresses together would soon try a million codes, so the node has an allowance too.
ALL_WRONG_CODES = Rate("short_code_guesses", limit=30, per_seconds=60, burst=200)
EVERYONE = ""


async def issue(store: Store, room_code: str) -> str:
    for _ in range(TRIES):
        digits = f"{secrets.randbelow(10**DIGITS):0{DIGITS}}"
        if await store.set_value(
            f"tv:{digits}", room_code.encode(), replace=False, seconds=LIFETIME_SECONDS
        ):
            return digits
    raise refuse("store_down")


async def look_up(store: Store, limits: Limits, address: str, typed: str) -> str:
    """The room's code. Past a limit a right guess is refused too, or it would stand out."""
    allowances = ((WRONG_CODES, address), (ALL_WRONG_CODES, EVERYONE))
    for rate, who in allowances:
        limits.check(rate, who)
    # Paid in advance, so that guesses sent all at once cannot pass the check together.
    for rate, who in allowances:
        limits.charge(rate, who, 1)
    digits = "".join(str(unicodedata.digit(sign, "")) for sign in typed)
    is_wrong = False
    try:
        if room_code := await store.get_value(f"tv:{digits}"):
            return room_code.decode()
        is_wrong = True
        raise refuse("short_code_unknown")
    finally:
        for rate, who in () if is_wrong else allowances:
            limits.charge(rate, who, -1)
