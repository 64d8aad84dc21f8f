"""Turns a failure into the error that a client is sent, and tells the host of it."""

import logging
import time

from yourturn import metrics
from yourturn.stores.base import StoreError
from yourturn_engine.errors import Refusal, refuse
from yourturn_engine.replies import ErrorMessage

logger = logging.getLogger(__name__)

# An outage fails every room at once. One line now and then says as much as thousands.
QUIET_SECONDS = 10
STORE_FAILED = "The store failed, so moves are refused. %s"
_quiet_until: dict[str, float] = {}


def log_seldom(template: str, *values: object, trace: bool = False) -> bool:
    """Log an error, unless one of its kind was logged lately. Returns whether it was."""
    if time.monotonic() < _quiet_until.get(template, 0):
        return False
    _quiet_until[template] = time.monotonic() + QUIET_SECONDS
    logger.error(template, *values, exc_info=trace)
    return True


class Outage:
    """What the log has said about the store, so that each failure in it gets its ending."""

    def __init__(self) -> None:
        self._since: float | None = None

    @property
    def ongoing(self) -> bool:
        return self._since is not None

    def note(self, error: StoreError) -> None:
        metrics.STORE_ERRORS.inc()
        if log_seldom(STORE_FAILED, error) and not self.ongoing:
            self._since = time.monotonic()

    def end(self) -> None:
        if self._since is not None:
            logger.info("The store works again, after %.0f s", time.monotonic() - self._since)
            self._since = None
            _quiet_until.pop(STORE_FAILED, None)


OUTAGE = Outage()


def error_for(failure: Refusal | StoreError) -> ErrorMessage:
    if isinstance(failure, StoreError):
        OUTAGE.note(failure)
        failure = refuse("store_down")
    metrics.REFUSALS.labels(failure.code).inc()
    return ErrorMessage.of(failure)
