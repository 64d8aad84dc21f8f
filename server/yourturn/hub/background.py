"""A room's work that no client is waiting for, and so that has nobody to report a failure to."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, TypeAlias

from yourturn.failures import OUTAGE, log_seldom
from yourturn.stores.base import StoreError
from yourturn_engine.errors import Refusal

if TYPE_CHECKING:
    from yourturn.hub.live_room import LiveRoom

Work: TypeAlias = Callable[[], Awaitable[object]]


class Background:
    __slots__ = ("_live", "_waiting")

    def __init__(self, live: "LiveRoom") -> None:
        self._live = live
        self._waiting: list[Work] = []

    def close(self) -> None:
        del self._live

    def soon(self, work: Work) -> None:
        """Unless the same work is waiting already. The room stays in memory until it is done."""
        if work not in self._waiting:
            self._waiting.append(work)
            self._live.hold()
            self._live.node.spawn(self._run_in_turn(work))

    async def run(self, work: Work) -> None:
        try:
            await work()
        except Refusal as refusal:
            self._live.clients.dismiss_all(refusal)
        except StoreError as error:
            OUTAGE.note(error)
        except Exception:
            log_seldom("Room %s met a fault in the server", self._live.code, trace=True)

    async def _run_in_turn(self, work: Work) -> None:
        try:
            await self._live.lock.drain()
            self._waiting.remove(work)
            await self.run(work)
        finally:
            self._live.release()
