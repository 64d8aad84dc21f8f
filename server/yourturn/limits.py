"""Limits on rates and counts, kept by each node.

They are sized so that a class of 40 behind one address never meets one.
"""

import time
from collections import Counter, OrderedDict
from ipaddress import IPv6Address, IPv6Network
from typing import NamedTuple

from starlette.requests import HTTPConnection

from yourturn_engine.errors import Refusal, refuse

MAX_FRAME_BYTES = 16 * 1024
MAX_BODY_BYTES = 64 * 1024
MAX_UNSENT_BYTES = 512 * 1024

COUNTS = {
    "connection_count": 400,
    "seat_connections": 16,
    "watcher_count": 100,
    "server_full": 20_000,
}
ADDRESSES_REMEMBERED = 50_000


class Rate(NamedTuple):
    reason: str
    limit: int
    per_seconds: int
    burst: int

    def refusal(self) -> Refusal:
        return refuse(self.reason, limit=self.limit)


MESSAGES = Rate("message_rate", limit=50, per_seconds=1, burst=400)
CHAT = Rate("chat_rate", limit=60, per_seconds=60, burst=60)
REQUESTS = Rate("request_rate", limit=1200, per_seconds=60, burst=1200)
ROOMS = Rate("room_rate", limit=300, per_seconds=3600, burst=200)
GUESSES = Rate("guess_rate", limit=60, per_seconds=60, burst=200)


class Limits:
    def __init__(self, enforced: bool) -> None:
        self._enforced = enforced
        # For each bucket, the time at which it will be full again.
        self._full_at: OrderedDict[tuple[str, str], float] = OrderedDict()
        self._sockets: Counter[str] = Counter()
        self._all_sockets = 0

    def allows(self, rate: Rate, who: str) -> bool:
        debt = self._full_at.get((rate.reason, who), 0) - time.monotonic()
        return debt <= (rate.burst - 1) * rate.per_seconds / rate.limit

    def check(self, rate: Rate, who: str) -> None:
        if not self.allows(rate, who):
            raise rate.refusal()

    def spend(self, rate: Rate, who: str, cost: int = 1) -> None:
        if not self._enforced:
            return
        self.check(rate, who)
        bucket = (rate.reason, who)
        start = max(self._full_at.pop(bucket, 0), time.monotonic())
        self._full_at[bucket] = start + cost * rate.per_seconds / rate.limit
        if len(self._full_at) > ADDRESSES_REMEMBERED:
            self._full_at.popitem(last=False)

    def check_count(self, reason: str, already: int) -> None:
        if self._enforced and already >= COUNTS[reason]:
            raise refuse(reason, limit=COUNTS[reason])

    def socket_opened(self, address: str) -> None:
        self.check_count("server_full", self._all_sockets)
        self.check_count("connection_count", self._sockets[address])
        self._sockets[address] += 1
        self._all_sockets += 1

    def socket_closed(self, address: str) -> None:
        self._all_sockets -= 1
        self._sockets[address] -= 1
        if not self._sockets[address]:
            del self._sockets[address]


def address_of(request: HTTPConnection) -> str:
    """Whom to count against. One IPv6 household has a whole /64 to pick addresses from."""
    host = request.client.host if request.client else ""
    try:
        address = IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
