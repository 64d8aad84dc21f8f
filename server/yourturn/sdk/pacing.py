"""When to send, so as to stay inside the server's limits, and when to try again."""

import logging
import time
from random import SystemRandom

from yourturn.sdk.errors import Refused, Unreachable

logger = logging.getLogger(__name__)

# A little under the server's limit for one socket, since a network can bunch messages up.
MESSAGES_PER_SECOND = 48
MESSAGE_BURST = 350
FIRST_DELAY_SECONDS = 0.1
LONGEST_DELAY_SECONDS = 3.0


class Pacer:
    """A token bucket for one socket."""

    def __init__(self) -> None:
        self._full_at = 0.0

    def wait(self) -> None:
        now = time.monotonic()
        self._full_at = max(self._full_at, now) + 1 / MESSAGES_PER_SECOND
        early = self._full_at - now - MESSAGE_BURST / MESSAGES_PER_SECOND
        if early > 0:
            time.sleep(early)


class Backoff:
    """The waits between the tries at one thing. Each is about twice the last."""

    def __init__(self, site: str, deadline: float) -> None:
        self._site = site
        self._deadline = deadline
        self._delay = FIRST_DELAY_SECONDS
        self._failing_since: float | None = None

    def wait(self, cause: Exception, patience: float, at_least: float = 0) -> None:
        """Raises instead if the next try would come over `patience` seconds after the first."""
        now = time.monotonic()
        if self._failing_since is None:
            self._failing_since = now
        # With jitter, so that clients which were cut off together do not return together.
        delay = max(at_least, self._delay * SystemRandom().uniform(0.5, 1))
        self._delay = min(2 * self._delay, LONGEST_DELAY_SECONDS)
        why = str(cause) or type(cause).__name__
        if now + delay - self._failing_since > patience:
            if isinstance(cause, Refused):
                raise cause
            raise Unreachable(f"The server at {self._site} cannot be reached: {why}") from None
        if now + at_least >= self._deadline:
            raise TimeoutError(f"Time ran out while waiting for {self._site}: {why}") from None
        delay = min(delay, self._deadline - now)
        logger.info("Trying %s again in %.1f s: %s", self._site, delay, why)
        time.sleep(delay)
