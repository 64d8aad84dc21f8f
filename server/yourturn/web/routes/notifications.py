"""Subscribing a browser to a room's notifications, by Web Push."""

from urllib.parse import urlsplit

from fastapi import APIRouter, Response

from yourturn.limits import JOINS, REQUESTS
from yourturn.web.bodies import BoundedBodyRoute
from yourturn.web.dependencies import AppServices, CurrentVisitor
from yourturn.web.errors import declared_errors
from yourturn.web.responses import json_response
from yourturn_engine.errors import refuse
from yourturn_engine.messages import NewSubscription
from yourturn_engine.replies import PushInfo, Subscribed, Subscriptions
from yourturn_engine.rooms import alerts
from yourturn_engine.rooms.context import Context
from yourturn_engine.rooms.lobby import Site
from yourturn_engine.rooms.room import Change

# For a server with no public address, since Apple refuses one such as localhost.
NO_CONTACT = "mailto:nobody@example.org"

router = APIRouter(prefix="/api", tags=["notifications"], route_class=BoundedBodyRoute)


@router.get("/push", response_model=PushInfo, responses=declared_errors(429, 503))
async def show_push_key(visitor: CurrentVisitor, services: AppServices) -> Response:
    visitor.spend(REQUESTS)
    return json_response(PushInfo(key=await services.hub.notifier.sender.public_key()))


@router.post(
    "/rooms/{code}/subscriptions",
    status_code=201,
    response_model=Subscribed,
    responses=declared_errors(400, 404, 409, 413, 429, 503),
)
async def subscribe(
    code: str, wanted: NewSubscription, visitor: CurrentVisitor, services: AppServices
) -> Response:
    """For the member whose token this is. Asking again changes nothing but the language."""
    async with visitor.visit(code) as live:
        if live.room.member_with(visitor.key) is None:
            raise refuse("not_a_player")
        subscription = await services.hub.notifier.sender.accept(wanted, _contact_at(visitor.site))

        def add(change: Change, _: Context) -> Change:
            subscribed = alerts.subscribe(change.room, visitor.key, subscription)
            if subscribed is not change.room:
                visitor.spend_in_room(JOINS, live.code)
            return change.with_room(subscribed)

        await live.change(add)
    return json_response(Subscribed(id=subscription.id), 201)


@router.get(
    "/rooms/{code}/subscriptions",
    response_model=Subscriptions,
    responses=declared_errors(400, 404, 409, 429, 503),
)
async def list_subscriptions(code: str, visitor: CurrentVisitor) -> Response:
    """Those of the member whose token this is."""
    async with visitor.visit(code) as live:
        subscriptions = alerts.subscriptions_of(live.room, visitor.key)
    return json_response(Subscriptions(ids=[one.id for one in subscriptions]))


@router.delete(
    "/rooms/{code}/subscriptions/{subscription}",
    response_model=Subscribed,
    responses=declared_errors(400, 404, 409, 429, 503),
)
async def unsubscribe(code: str, subscription: str, visitor: CurrentVisitor) -> Response:
    def drop(change: Change, _: Context) -> Change:
        return change.with_room(alerts.unsubscribe(change.room, visitor.key, subscription))

    async with visitor.visit(code) as live:
        await live.change(drop)
    return json_response(Subscribed(id=subscription))


def _contact_at(site: Site) -> str:
    """The subject of our signature, by which a push service can find whoever runs this server."""
    if site.reach != "internet":
        return NO_CONTACT
    return f"https://{urlsplit(site.url).netloc.rpartition('@')[2]}"
