"""Limits on rates and counts, kept by each node.

They are sized so that a class of 40 behind one address never meets one.
"""

import time
from collections import Counter, OrderedDict
from collections.abc import Sequence
from ipaddress import IPv6Address, IPv6Network, ip_address
from typing import NamedTuple

from starlette.requests import HTTPConnection

from yourturn.settings import Network
from yourturn_engine.errors import Refusal, refuse

MAX_FRAME_BYTES = 16 * 1024
MAX_HEAD_BYTES = 64 * 1024
MAX_BODY_BYTES = 64 * 1024
MAX_UNSENT_BYTES = 512 * 1024

COUNTS = {
    "connection_count": 400,
    "seat_connections": 16,
    "watcher_count": 100,
    "server_full": 20_000,
}
# From one address. A browser opens six.
HTTP_CONNECTIONS = 1000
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
ROOMS = Rate("room_rate", limit=300, per_seconds=3600, burst=300)
GUESSES = Rate("guess_rate", limit=60, per_seconds=60, burst=200)


class Limits:
    def __init__(self, enforced: bool, proxies: Sequence[Network] = ()) -> None:
        self._enforced = enforced
        self._proxies = proxies
        self._http: Counter[str] = Counter()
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
        _count_down(self._sockets, address)

    def http_opened(self, host: str) -> None:
        """No header has come yet, so a proxy's connections cannot be told apart, and are spared."""
        address = _household(host)
        if self._enforced and self._http[address] >= HTTP_CONNECTIONS and not self._is_proxy(host):
            raise refuse("connection_count", limit=HTTP_CONNECTIONS)
        self._http[address] += 1

    def http_closed(self, host: str) -> None:
        _count_down(self._http, _household(host))

    def _is_proxy(self, host: str) -> bool:
        return bool(host) and any(ip_address(host) in network for network in self._proxies)


def _count_down(counts: Counter[str], address: str) -> None:
    counts[address] -= 1
    if not counts[address]:
        del counts[address]


def address_of(request: HTTPConnection) -> str:
    """Whom to count against."""
    return _household(request.client.host if request.client else "")


def _household(host: str) -> str:
    """One IPv6 household has a whole /64 to pick addresses from."""
    try:
        address = IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
