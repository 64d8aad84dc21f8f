"""Hands notifications to push services (RFC 8030), under a key that the store keeps."""

import asyncio
import contextlib
import logging
import math
import re
import time
from collections import defaultdict
from collections.abc import Sequence
from email.utils import parsedate_to_datetime
from enum import Enum, auto
from hashlib import sha256
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

import httpx

from yourturn import metrics
from yourturn.failures import log_seldom
from yourturn.push.notification import Notification
from yourturn.push.services import BROWSERS_SERVICES, service_of
from yourturn.stores.base import Store, StoreError
from yourturn_engine.errors import refuse
from yourturn_engine.messages import NewSubscription
from yourturn_engine.rooms.subscriber import Subscription

if TYPE_CHECKING:
    from yourturn.push.sealing import Sealer

KEY_NAME = "push_key"
SEND_SECONDS = 10
# Counted for each service, so that a slow one holds up no other.
SENDS_AT_ONCE = 16
LONGEST_WAIT_SECONDS = 24 * 3600
LONGEST_REASON = 200
# Anyone may ask whether the services can be reached, so an answer is used for this long.
REACH_SECONDS = 30
# Microsoft's service throttles with 406.
THROTTLED = (httpx.codes.TOO_MANY_REQUESTS, httpx.codes.NOT_ACCEPTABLE)

# It would log each request's URL, and an endpoint is private to its browser.
logging.getLogger("httpx").setLevel(logging.WARNING)


class Outcome(Enum):
    SENT = auto()  # or may have been, so it must not be sent again
    GONE = auto()  # the subscription has ended
    TRY_LATER = auto()
    REFUSED = auto()


class Answer(NamedTuple):
    outcome: Outcome
    wait_seconds: int = 0  # the least that the service asks for, before another try


class Sender:
    def __init__(self, store: Store, services: Sequence[str]) -> None:
        self._store = store
        self._services = services or BROWSERS_SERVICES
        self._places: dict[str, asyncio.Semaphore] = defaultdict(
            lambda: asyncio.Semaphore(SENDS_AT_ONCE)
        )
        self._preparing = asyncio.Lock()
        self._prepared: tuple[Sealer, httpx.AsyncClient] | None = None
        self._trying_services = asyncio.Lock()
        self._reached: dict[str, bool] = {}
        self._reached_until = 0.0

    async def public_key(self) -> str:
        sealer, _ = await self._prepare()
        return sealer.public_key

    async def accept(self, request: NewSubscription, contact: str) -> Subscription:
        """Refuses what could never be sent to."""
        if service_of(request.endpoint, self._services) is None:
            raise refuse("unknown_push_service")
        await self._prepare()
        from yourturn.push.sealing import are_usable_keys

        if not are_usable_keys(request.keys.p256dh, request.keys.auth):
            raise refuse("invalid", problem="keys: these are not a browser's keys for Web Push")
        return Subscription(
            id=sha256(request.endpoint.encode()).hexdigest()[:16],
            endpoint=request.endpoint,
            p256dh=request.keys.p256dh,
            auth=request.keys.auth,
            language=request.language,
            contact=contact,
        )

    async def send(self, subscription: Subscription, notification: Notification) -> Answer:
        # Checked again, since the host may have changed the list.
        service = service_of(subscription.endpoint, self._services)
        if service is None:
            return Answer(Outcome.REFUSED)
        answer = await self._send_in_turn(service, subscription, notification)
        metrics.NOTIFICATIONS.labels(answer.outcome.name.lower()).inc()
        return answer

    async def reachable_services(self) -> dict[str, bool]:
        """Whether each service answers at all. One whose name is a pattern is left out."""
        async with self._trying_services:
            if time.monotonic() >= self._reached_until:
                origins = [service for service in self._services if "*" not in service]
                async with await asyncio.to_thread(_new_client) as client:
                    answers = await asyncio.gather(*(_answers(client, one) for one in origins))
                self._reached = dict(zip(origins, answers, strict=True))
                self._reached_until = time.monotonic() + REACH_SECONDS
            return self._reached

    async def close(self) -> None:
        if self._prepared:
            await self._prepared[1].aclose()
            self._prepared = None

    async def _send_in_turn(
        self, service: str, subscription: Subscription, notification: Notification
    ) -> Answer:
        try:
            sealer, client = await self._prepare()
            await asyncio.wait_for(self._places[service].acquire(), SEND_SECONDS)
        except (StoreError, TimeoutError):
            return Answer(Outcome.TRY_LATER)
        try:
            sealed = await asyncio.to_thread(sealer.seal, subscription, notification.payload)
            headers = {name: str(value) for name, value in sealed.headers.items()}
            headers |= notification.headers
            # Streamed, so that no more than the start of the answer is read.
            request = client.stream(
                "POST", subscription.endpoint, content=sealed.encrypted, headers=headers
            )
            async with asyncio.timeout(2 * SEND_SECONDS), request as response:
                return await _answer_in(response, service)
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            log_seldom("The push service at %s cannot be reached: %r", service, error)
            return Answer(Outcome.TRY_LATER)
        except (httpx.HTTPError, TimeoutError) as error:
            log_seldom("The push service at %s gave no answer: %r", service, error)
            return Answer(Outcome.SENT)
        finally:
            self._places[service].release()

    async def _prepare(self) -> "tuple[Sealer, httpx.AsyncClient]":
        """Loading the cryptography and the certificates would hold the loop, so threads do it."""
        async with self._preparing:
            if self._prepared is None:
                sealing = await asyncio.to_thread(import_module, "yourturn.push.sealing")
                sealer = sealing.Sealer(await self._private_key())
                self._prepared = sealer, await asyncio.to_thread(_new_client)
            return self._prepared

    async def _private_key(self) -> bytes:
        from yourturn.push.sealing import new_private_key

        if await self._store.get_value(KEY_NAME) is None:
            # Of nodes that make one at the same moment, all go on with the first to be stored.
            await self._store.set_value(KEY_NAME, new_private_key(), replace=False)
        return await self._store.get_value(KEY_NAME) or b""


def _new_client() -> httpx.AsyncClient:
    limits = httpx.Limits(max_connections=None)
    return httpx.AsyncClient(
        follow_redirects=False, trust_env=False, timeout=SEND_SECONDS, limits=limits
    )


async def _answers(client: httpx.AsyncClient, origin: str) -> bool:
    try:
        async with asyncio.timeout(SEND_SECONDS):
            await client.head(origin)
    except (httpx.HTTPError, TimeoutError):
        return False
    return True


async def _answer_in(response: httpx.Response, service: str) -> Answer:
    status = response.status_code
    if response.is_success:
        return Answer(Outcome.SENT)
    if status in (httpx.codes.NOT_FOUND, httpx.codes.GONE):
        return Answer(Outcome.GONE)
    log_seldom(
        "The push service at %s answered %d: %r", service, status, await _reason_in(response)
    )
    if status in THROTTLED or response.is_server_error:
        return Answer(Outcome.TRY_LATER, _seconds_in(response.headers.get("retry-after", "")))
    return Answer(Outcome.REFUSED)


async def _reason_in(response: httpx.Response) -> str:
    """Microsoft's service gives it in a header, and the others in the body."""
    reason: str = response.headers.get("x-wns-error-description", "")
    with contextlib.suppress(httpx.HTTPError, TimeoutError):
        async with asyncio.timeout(1):
            reason = reason or await anext(response.aiter_text(), "")
    # A service may quote the endpoint, which is private to its browser.
    for private in re.findall(r"[\w-]{12,}", response.url.raw_path.decode()):
        reason = reason.replace(private, "…")
    return reason.strip()[:LONGEST_REASON]


def _seconds_in(retry_after: str) -> int:
    """It is a number of seconds, or a date."""
    try:
        if retry_after.isdecimal():
            seconds = int(retry_after)
        else:
            seconds = math.ceil(parsedate_to_datetime(retry_after).timestamp() - time.time())
    except (ValueError, OverflowError):
        return 0
    return max(0, min(seconds, LONGEST_WAIT_SECONDS))
