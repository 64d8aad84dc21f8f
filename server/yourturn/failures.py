"""Turns a failure into the error that a client is sent, and tells the host of it."""

import logging
import time

from yourturn import metrics
from yourturn.stores.base import StoreError
from yourturn_engine.errors import Refusal, refuse
from yourturn_engine.replies import ErrorMessage

logger = logging.getLogger(__name__)

# An outage fails every room at once. One line now and then says as much as thousands.
QUIET_SECONDS = 5
_quiet_until = 0.0


def note_store_error(error: StoreError) -> None:
    global _quiet_until
    metrics.STORE_ERRORS.inc()
    if time.monotonic() >= _quiet_until:
        _quiet_until = time.monotonic() + QUIET_SECONDS
        logger.error("The store failed: %s", error)


def error_for(failure: Refusal | StoreError) -> ErrorMessage:
    if isinstance(failure, StoreError):
        note_store_error(failure)
        failure = refuse("store_down")
    metrics.REFUSALS.labels(failure.code).inc()
    return ErrorMessage.of(failure)
