"""Limits on rates and counts, kept by each node.

They are sized so that a class of 40 behind one address never meets one.
"""

import logging
import math
import sys
import time
from collections import Counter, OrderedDict
from collections.abc import Sequence
from ipaddress import IPv6Address, IPv6Network, ip_address
from typing import NamedTuple

from starlette.requests import HTTPConnection

from yourturn.settings import Network
from yourturn_engine.errors import Refusal, refuse

logger = logging.getLogger(__name__)

MAX_FRAME_BYTES = 16 * 1024
MAX_HEAD_BYTES = 64 * 1024
MAX_BODY_BYTES = 64 * 1024
MAX_UNSENT_BYTES = 512 * 1024
# In moves. No round is longer now, but those that the first release stored may be.
LONGEST_REPLAY = 20_000
LONGEST_RECORD = 250_000
# A QR code, a record or a replay counts as this many more requests, besides its time in `WORK`.
HEAVY = 5

COUNTS = {
    "connection_count": 400,
    "seat_connections": 16,
    "watcher_count": 100,
    "server_full": 20_000,
}
# From one address. A browser opens six.
HTTP_CONNECTIONS = 1000
ADDRESSES_REMEMBERED = 50_000
# One customer may hold a whole /56 or /48, and a phone network gives each /64 of one to someone
# else. So a wider network has a few addresses' allowance, and cannot use up the node's.
IPV6_SHARES = {64: 1, 56: 2, 48: 4}

# An address past its share of sockets may be a whole school, or a proxy that nobody named. Those
# who already belong to a room still get in from it, up to this many, if they say so in time.
CROWDED_SOCKETS = 4000
CROWDED_HELLO_SECONDS = 3
CROWDS_LOGGED = 16
CROWD_ADVICE = (
    "The address %s has reached a limit: %s If it is a proxy, all players behind it count as one "
    "until you name it in --trusted-proxies."
)

# Open files that are kept for the store, the page's files and connections being turned away.
SPARE_FILES = 64
# The rest stay free for HTTP, so that a full server can still serve the page that says so.
SOCKET_SHARE = 0.75


class Rate(NamedTuple):
    reason: str
    limit: int
    per_seconds: int
    burst: int

    def refusal(self) -> Refusal:
        return refuse(self.reason, limit=self.limit)


MESSAGES = Rate("message_rate", limit=50, per_seconds=1, burst=400)
# A command that changes the lobby weighs one for each socket in its room. Past these, it waits.
# In the fullest rooms the first is a whole core's work, so the second keeps that pace from lasting.
LOBBIES = (
    Rate("message_rate", limit=1000, per_seconds=1, burst=100),
    Rate("message_rate", limit=15_000, per_seconds=60, burst=4000),
)
CHAT = Rate("chat_rate", limit=60, per_seconds=60, burst=60)
REQUESTS = Rate("request_rate", limit=1200, per_seconds=60, burst=1200)
ROOMS = Rate("room_rate", limit=300, per_seconds=3600, burst=300)
GUESSES = Rate("guess_rate", limit=60, per_seconds=60, burst=200)
PASSWORD_GUESSES = Rate("password_rate", limit=60, per_seconds=3600, burst=60)
# What requests with a token draw on once their address has used up `REQUESTS`.
RESERVE = Rate("request_rate", limit=6000, per_seconds=60, burst=6000)
# Joins, knocks and claims, from one address to one room.
JOINS = Rate("join_rate", limit=120, per_seconds=3600, burst=100)
# In seconds of the server's time, for records, replays, hints and QR codes.
WORK = Rate("work_rate", limit=15, per_seconds=60, burst=30)


class TooSoon(Refusal):
    """A refusal by a rate, which knows when asking again would work."""

    def __init__(self, rate: Rate, wait_seconds: float) -> None:
        plain = rate.refusal()
        super().__init__(plain.code, plain.reason, plain.message, plain.details)
        self.wait_seconds = wait_seconds
        self.retry_after = math.ceil(wait_seconds)


class Limits:
    def __init__(
        self, enforced: bool, proxies: Sequence[Network] = (), open_files: int | None = None
    ) -> None:
        """`open_files` is the system's limit for this process, which holds even if not enforced."""
        self._enforced = enforced
        self._proxies = proxies
        self._http = _Connections()
        # For each bucket, the time at which it will be full again.
        self._full_at: OrderedDict[tuple[Rate, str], float] = OrderedDict()
        self._sockets = _Connections()
        self._all_sockets = 0
        self._logged_crowds: set[str] = set()
        self.max_connections = max((open_files or sys.maxsize) - SPARE_FILES, 2)
        self.max_sockets = int(self.max_connections * SOCKET_SHARE)

    def check(self, rate: Rate, who: str) -> None:
        now = time.monotonic()
        for holder, shares in _holders(who):
            debt = self._full_at.get((rate, holder), now) - now
            wait = debt - (rate.burst - 1 / shares) * rate.per_seconds / rate.limit
            if wait > 0:
                refusal = TooSoon(rate, wait)
                if rate is REQUESTS:
                    self._log_crowd(holder, refusal)
                raise refusal

    def spend(self, rate: Rate, who: str, cost: int = 1) -> None:
        """A refused request costs nothing, so retries cannot keep an allowance empty."""
        if self._enforced:
            self.check(rate, who)
            self.charge(rate, who, cost)

    def reserve(self, rates: Sequence[Rate], who: str, cost: int) -> float:
        """Gives the seconds to wait before going on."""
        wait = 0.0
        for rate in rates:
            try:
                self.check(rate, who)
            except TooSoon as refusal:
                wait = max(wait, refusal.wait_seconds)
            self.charge(rate, who, cost)
        return wait

    def charge(self, rate: Rate, who: str, cost: float) -> None:
        """For work that is already done, so it may leave a debt."""
        if not self._enforced:
            return
        for holder, shares in _holders(who):
            start = max(self._full_at.pop((rate, holder), 0), time.monotonic())
            self._full_at[rate, holder] = start + cost / shares * rate.per_seconds / rate.limit
            if len(self._full_at) > ADDRESSES_REMEMBERED:
                self._full_at.popitem(last=False)

    def check_count(self, reason: str, already: int) -> None:
        if self._enforced and already >= COUNTS[reason]:
            raise refuse(reason, limit=COUNTS[reason])

    def admit_socket(self, address: str) -> Refusal | None:
        """Count a new socket until `socket_closed`, or raise.

        If the address is past its share, returns the refusal that stands unless a token is shown.
        """
        self.check_count("server_full", self._all_sockets)
        if self._all_sockets >= self.max_sockets:
            raise refuse("server_full", limit=self.max_sockets)
        held, objection = self._sockets.held_by(address), None
        try:
            self.check_count("connection_count", held)
            self.spend(REQUESTS, address)
        except Refusal as refusal:
            self._log_crowd(address, refusal)
            if held >= CROWDED_SOCKETS:
                raise
            objection = refusal.with_traceback(None)
        self._sockets.add(address, 1)
        self._all_sockets += 1
        return objection

    def socket_closed(self, address: str) -> None:
        self._all_sockets -= 1
        self._sockets.add(address, -1)

    def http_opened(self, host: str) -> None:
        """No header has come yet, so a proxy's connections cannot be told apart, and are spared."""
        address = _household(host)
        is_crowded = self._http.held_by(address) >= HTTP_CONNECTIONS
        if self._enforced and is_crowded and not self.is_proxy(host):
            refusal = refuse("connection_count", limit=HTTP_CONNECTIONS)
            self._log_crowd(address, refusal)
            raise refusal
        self._http.add(address, 1)

    def http_closed(self, host: str) -> None:
        self._http.add(_household(host), -1)

    def is_proxy(self, host: str) -> bool:
        try:
            address = ip_address(host)
        except ValueError:
            return False
        return any(address in network for network in self._proxies)

    def _log_crowd(self, address: str, refusal: Refusal) -> None:
        if address not in self._logged_crowds and len(self._logged_crowds) < CROWDS_LOGGED:
            self._logged_crowds.add(address)
            logger.warning(CROWD_ADVICE, ascii(address), refusal.message)


class _Connections:
    """How many are open from each address, and from each network around one."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()

    def add(self, address: str, change: int) -> None:
        for holder, _ in _holders(address):
            self._counts[holder] += change
            if not self._counts[holder]:
                del self._counts[holder]

    def held_by(self, address: str) -> int:
        """Its own, or those in each share of a network around it, whichever is more."""
        return max(self._counts[holder] // shares for holder, shares in _holders(address))


def _holders(who: str) -> Sequence[tuple[str, int]]:
    """Whose allowances `who` draws on, and how many shares each has.

    `who` may go on after an address, as with a room's code.
    """
    if "/64" not in who:
        return ((who, 1),)
    prefix, _, rest = who.partition("/64")
    return [
        (f"{IPv6Network((prefix, length), strict=False)}{rest}", shares)
        for length, shares in IPV6_SHARES.items()
    ]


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
