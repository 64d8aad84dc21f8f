"""What load balancers, Prometheus and `yourturn doctor` ask."""

from typing import Literal
from urllib.parse import urlsplit

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from pydantic import Field

from yourturn.limits import HEAVY, REQUESTS
from yourturn.platforms import current_platform
from yourturn.settings import Settings
from yourturn.web.addresses import reach_of
from yourturn.web.dependencies import AppServices, CurrentVisitor
from yourturn.web.errors import declared_errors
from yourturn.web.proxies import PROXY_HEADERS, VISITOR_HEADERS
from yourturn.web.responses import json_response
from yourturn.web.tunnel import THROUGH_TUNNEL
from yourturn_engine.model import Model

router = APIRouter(tags=["monitoring"])


class Health(Model):
    status: Literal["ok"] = "ok"


class Checkup(Model):
    url: str = Field(description="How invitations begin.")
    visitor: str = Field(description="The address that this request counts against.")
    named_visitors: list[str] = Field(description="Whom its headers name, believed or not.")
    store_lasts: bool = Field(description="False on a disk that the platform throws away.")
    risky_settings: dict[str, str | None] = Field(
        description="The store's settings that could lose moves. Null for one that it hides."
    )
    push_services: dict[str, bool] = Field(description="Whether the server can reach each.")


@router.get("/healthz", response_model=Health, responses=declared_errors(503))
async def health(services: AppServices) -> Response:
    """Succeeds while the store can take a move."""
    await services.hub.node.store.check()
    return json_response(Health())


@router.get("/api/checkup", response_model=Checkup, responses=declared_errors(429))
async def check_up(request: Request, visitor: CurrentVisitor, services: AppServices) -> Response:
    """What only the server can see of how it is hosted."""
    visitor.spend(REQUESTS, HEAVY)
    platform, store = current_platform(), services.settings.store
    address = request.client.host if request.client else ""
    named = (request.headers.get(name, "").partition(",")[0].strip() for name in VISITOR_HEADERS)
    checkup = Checkup(
        url=visitor.site.url,
        visitor=address,
        named_visitors=sorted(set(filter(None, named))),
        store_lasts=not (platform and store) or platform.keeps(store),
        risky_settings=dict(services.hub.node.store.risky_settings),
        push_services=await services.hub.notifier.sender.reachable_services(),
    )
    return json_response(checkup)


@router.get("/metrics", response_class=PlainTextResponse)
async def show_metrics(request: Request, services: AppServices) -> Response:
    """Only for those who ask the server itself, unless it has `--public-metrics`."""
    if not services.settings.public_metrics and _is_from_outside(request, services.settings):
        raise HTTPException(404)
    return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)


def _is_from_outside(request: Request, settings: Settings) -> bool:
    if request.scope.get(THROUGH_TUNNEL) or any(name in request.headers for name in PROXY_HEADERS):
        return True
    # A proxy may add no header at all.
    public = urlsplit(settings.public_url or "")
    asked_for = request.headers.get("host", "").lower()
    return asked_for == public.netloc.lower() and reach_of(public.hostname or "") == "internet"
