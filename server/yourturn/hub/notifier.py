"""Sends the alerts that a room holds. No move ever waits for it."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress

from yourturn import metrics
from yourturn.hub.live_room import LiveRoom
from yourturn.hub.node import Node
from yourturn.push.notification import notification_for
from yourturn.push.sender import Outcome, Sender
from yourturn.stores.base import StoreError
from yourturn_engine.errors import Refusal
from yourturn_engine.rooms import alerts
from yourturn_engine.rooms.context import Context
from yourturn_engine.rooms.room import Change, RoomState

# What has been taken out of a room exists nowhere else, so a stopping node waits this long for it.
CLOSING_SECONDS = 1


class Notifier:
    def __init__(
        self, node: Node, using: Callable[[str], AbstractContextManager[LiveRoom]]
    ) -> None:
        self.sender = Sender(node.store, node.push_services)
        self._node = node
        self._using = using
        self._sending: set[asyncio.Future[None]] = set()

    async def send_due(self, live: LiveRoom) -> None:
        taken: list[alerts.Delivery] = []

        def take(change: Change, context: Context) -> Change:
            change, taken[:] = alerts.take(change, context, self._node.now())
            return change

        if not live.room.subscribers:
            return
        await live.change(take)
        for delivery in taken:
            task = self._node.spawn(self._deliver(live.state, delivery))
            self._sending.add(task)
            task.add_done_callback(self._forget)
            metrics.NOTIFICATIONS_IN_FLIGHT.inc()

    async def finish(self) -> None:
        if self._sending:
            await asyncio.wait(self._sending, timeout=CLOSING_SECONDS)

    def _forget(self, task: asyncio.Future[None]) -> None:
        self._sending.discard(task)
        metrics.NOTIFICATIONS_IN_FLIGHT.dec()

    async def _deliver(self, state: RoomState, delivery: alerts.Delivery) -> None:
        subscriber, node = delivery.subscriber, self._node
        sending = [
            self.sender.send(
                one, notification_for(state, delivery, one.language, node.context(), node.title_in)
            )
            for one in subscriber.subscriptions
        ]
        answers = await asyncio.gather(*sending)
        outcomes = [answer.outcome for answer in answers]
        pairs = zip(subscriber.subscriptions, outcomes, strict=True)
        gone = {subscription.id for subscription, outcome in pairs if outcome is Outcome.GONE}
        try_again = Outcome.TRY_LATER in outcomes and Outcome.SENT not in outcomes
        wait = 1000 * max(answer.wait_seconds for answer in answers)

        def settle(change: Change, context: Context) -> Change:
            change = change.with_room(alerts.drop(change.room, subscriber.id, gone))
            return alerts.put_back(change, delivery, context.running, wait) if try_again else change

        if gone or try_again:
            with self._using(state.room.code) as live, suppress(Refusal, StoreError):
                await live.read()
                await live.change(settle)
