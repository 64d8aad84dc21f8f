"""The page and its files. One HTML document serves every address; only its preview differs."""

import re

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from yourturn.stores.base import StoreError
from yourturn.web import room_cookies
from yourturn.web.document import Screen, render
from yourturn.web.edition import Editions
from yourturn.web.files import PageFiles
from yourturn.web.services import services_of
from yourturn_engine.errors import Refusal
from yourturn_engine.games import GAMES

NAME = "Your Turn"
PITCH = "Board games with friends, in the browser. A link is all you need."
BARE = Screen()
# What a mail or a chat sticks on the end of a link.
AFTER_THE_CODE = re.compile(r"(?<=^\w{9})\W.*", re.DOTALL)

router = APIRouter(include_in_schema=False)
router.include_router(room_cookies.router)
editions = Editions()
static_files = PageFiles(editions)


async def _page(
    request: Request,
    title: str = NAME,
    description: str = PITCH,
    screen: Screen = BARE,
    status: int = 200,
) -> Response:
    edition = await editions.latest()
    picture = f"games/{screen.game}/preview.png"
    if picture not in edition.files:
        picture = "preview.png"
    site = services_of(request).invitation_site(request)
    page = render(
        edition,
        screen,
        request.headers.get("accept-language", ""),
        root=_way_to_root(request),
        title=title,
        description=description,
        picture=f"{site.url}static/{picture}",
    )
    return HTMLResponse(page, status, {"Vary": "Accept-Language"})


def _way_to_root(request: Request) -> str:
    """Relative, so that the page works under whichever address it was reached by."""
    # The path has been decoded, but to a browser %2F is no slash.
    encoded_slashes = (request.scope.get("raw_path") or b"").lower().count(b"%2f")
    return "../" * (_own_path(request).count("/") - encoded_slashes - 1) or "./"


def _own_path(request: Request) -> str:
    path: str = request.scope["path"]
    return path.removeprefix(request.scope.get("root_path", ""))


def is_navigation(request: Request) -> bool:
    """Whether a person opened this address in a browser. The API always answers in JSON."""
    wants_page = request.method == "GET" and "text/html" in request.headers.get("accept", "")
    # Under the mount of the static files, the root is theirs and not the page's.
    is_file = request.scope.get("endpoint") is static_files
    return wants_page and not is_file and not _own_path(request).startswith("/api/")


async def not_found(request: Request) -> Response:
    return await _page(request, f"Nothing here · {NAME}", status=404)


@router.get("/")
async def home(request: Request) -> Response:
    return await _page(request, screen=Screen("screens/home.js"))


@router.get("/r/{code}")
async def room(request: Request, code: str) -> Response:
    try:
        async with services_of(request).visit(request, AFTER_THE_CODE.sub("", code)) as live:
            game = GAMES[live.room.first_table.choice.game]
    except (Refusal, StoreError) as failure:
        # The page explains, or keeps trying, by itself.
        unknown = isinstance(failure, Refusal) and failure.code == "room_not_found"
        return await _page(request, status=404 if unknown else 200)
    invitation = "You are invited. Open the link and play: no account, nothing to install."
    screen = Screen(titles=[game.id], game=game.id)
    return await _page(request, f"{game.title} · {NAME}", invitation, screen)


@router.get("/my-seat/{code}")
async def private_link(request: Request) -> Response:
    warning = "This moves one player's seat to another device. It is not an invitation."
    return await _page(request, f"Private link: do not share · {NAME}", warning)


@router.get("/tv")
@router.get("/tv/{code}")
async def display(request: Request) -> Response:
    screen = Screen("screens/display/index.js", too_old="device.tvTooOld")
    return await _page(request, f"Show on a TV · {NAME}", screen=screen)


@router.get("/rules/{game_id}")
async def rules(request: Request, game_id: str) -> Response:
    game = GAMES.get(game_id.lower())
    if game is None:
        return await _page(request, status=404)
    screen = Screen("screens/rules/rules.js", titles=[game.id], game=game.id)
    return await _page(request, f"How to play {game.title} · {NAME}", screen=screen)


@router.get("/service-worker.js")
async def service_worker(request: Request) -> Response:
    """At the root, because a worker looks after only the addresses below its own."""
    return await static_files.get_response("service-worker.js", request.scope)
