"""A push service that is slow, refuses, and ends subscriptions. It stands in for `Sender.send`."""

import asyncio
import json

from yourturn.push.notification import notification_for
from yourturn.push.sender import SEND_SECONDS, Answer, Outcome
from yourturn_engine.rooms.subscriber import Subscription


def with_its_room(room, *more):
    """In place of `notification_for`, so that the referee knows which turn is being told."""
    return room, notification_for(room, *more)


class PushService:
    def __init__(self, referee, chance):
        self._rules, self._figures, self._chance = referee.push, referee.figures, chance
        self._browsers = {}

    def subscribe(self, person):
        endpoint = self._chance.randbytes(8).hex()
        self._browsers[endpoint] = person, person.key
        fields = dict.fromkeys(Subscription.model_fields, endpoint)
        return Subscription(**fields | {"language": "en"})

    async def send(self, subscription, parcel):
        room, notification = parcel
        person, key = self._browsers[subscription.endpoint]
        self._rules.see_offer(room, key, notification)
        whim = self._chance.random()
        if whim < 0.2:
            self._figures["notifications refused for now"] += 1
            await asyncio.sleep(self._chance.uniform(0, SEND_SECONDS))
            return Answer(Outcome.TRY_LATER)
        if whim < 0.21:
            self._figures["subscriptions ended"] += 1
            self._rules.see_subscription_end(room, key)
            person.subscribed = False
            return Answer(Outcome.GONE)
        kind = json.loads(notification.payload)["kind"]
        self._rules.see_delivery(room, key, kind, subscription.endpoint)
        person.notice(kind)
        await asyncio.sleep(self._chance.uniform(0, 0.3))
        return Answer(Outcome.SENT)
