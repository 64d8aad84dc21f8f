"""A push service that is slow, refuses, and ends subscriptions. It stands in for `Sender.send`."""

import asyncio

from yourturn.push.notification import notification_for
from yourturn.push.sender import SEND_SECONDS, Answer, Outcome
from yourturn_engine.rooms.subscriber import Subscription


def with_its_room(state, delivery, *more):
    """In place of `notification_for`, so that the referee knows which turn is being told."""
    return state, delivery, notification_for(state, delivery, *more)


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
        state, delivery, notification = parcel
        person, key = self._browsers[subscription.endpoint]
        self._rules.see_offer(state, key, notification)
        whim = self._chance.random()
        if whim < 0.2:
            self._figures["notifications refused for now"] += 1
            await asyncio.sleep(self._chance.uniform(0, SEND_SECONDS))
            return Answer(Outcome.TRY_LATER)
        if whim < 0.21:
            self._figures["subscriptions ended"] += 1
            self._rules.see_subscription_end(state, delivery.subscriber.id)
            person.subscribed = False
            return Answer(Outcome.GONE)
        self._rules.see_delivery(state, delivery, subscription.endpoint)
        person.notice()
        await asyncio.sleep(self._chance.uniform(0, 0.3))
        return Answer(Outcome.SENT)
