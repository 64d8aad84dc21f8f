"""Puts the routes, the middleware and the errors together into one ASGI app."""

from importlib.metadata import version
from urllib.parse import unquote, urlsplit

from fastapi import FastAPI, Request, Response
from starlette.exceptions import HTTPException

from yourturn.game_packages import load_games
from yourturn.platforms import current_platform
from yourturn.settings import EVERY_ADDRESS
from yourturn.sockets import route as sockets
from yourturn.web import pages, routes
from yourturn.web.cross_origin import CrossOriginApi
from yourturn.web.errors import FAILURES, error_response
from yourturn.web.lifetime import HubLifetime, OpenOnFirstUse
from yourturn.web.middleware import Paced, SiteMiddleware
from yourturn.web.openapi import DescribedApp
from yourturn.web.proxies import ForwardedHeaders, PlatformEdge
from yourturn.web.services import Services
from yourturn.web.tunnel import ThroughTunnel


def create_app(services: Services, lifetime: HubLifetime | None = None) -> FastAPI:
    """Without a `lifetime`, the caller keeps the hub running."""
    load_games()
    app = DescribedApp(
        title=pages.NAME,
        version=version("yourturn"),
        description="Rooms are made and joined here. Play goes over the websocket `/ws/{code}`.",
        lifespan=lifetime.lifespan if lifetime else None,
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.services = services
    for router in (sockets.router, routes.router, pages.router):
        app.include_router(router)
    app.mount("/static", pages.static_files)
    for kind in FAILURES:
        app.add_exception_handler(kind, _answer_failure)

    # A request meets these from the last to the first.
    if lifetime:
        app.add_middleware(OpenOnFirstUse, lifetime)
    if services.settings.allow_origin:
        app.add_middleware(CrossOriginApi, services.settings.allow_origin)
    prefix = unquote(urlsplit(services.settings.public_url or "").path).rstrip("/")
    app.add_middleware(SiteMiddleware, prefix)
    app.add_middleware(Paced, services)
    platform = current_platform()
    if platform and services.settings.trusted_proxies == EVERY_ADDRESS:
        app.add_middleware(PlatformEdge, platform)
    else:
        app.add_middleware(ForwardedHeaders, services)
    if services.tunnel:
        app.add_middleware(ThroughTunnel, services.tunnel)
    return app


async def _answer_failure(request: Request, failure: Exception) -> Response:
    no_such_route = isinstance(failure, HTTPException) and failure.status_code == 404
    if no_such_route and pages.is_navigation(request):
        return await pages.not_found(request)
    return error_response(failure)
