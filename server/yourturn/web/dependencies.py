"""What a route can ask for through `Depends`."""

from contextlib import AbstractAsyncContextManager
from typing import Annotated, TypeAlias

from fastapi import Depends
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.requests import HTTPConnection

from yourturn.hub.live_room import LiveRoom
from yourturn.identifiers import key_of, new_check
from yourturn.limits import Rate, address_of
from yourturn.web.pacing import Job, JobQueue
from yourturn.web.responses import accepts_gzip
from yourturn.web.services import Services, services_of
from yourturn_engine.errors import refuse
from yourturn_engine.rooms import member
from yourturn_engine.rooms.door import may_see
from yourturn_engine.rooms.lobby import Site
from yourturn_engine.rooms.room import RoomState

MEMBER_TOKEN = HTTPBearer(
    scheme_name="token", description="A member's. Only a shut door needs it.", auto_error=False
)


class Visitor:
    """Whoever sent one request: what they are charged, and the rooms as they may reach them."""

    def __init__(self, request: HTTPConnection, services: Services, token: str | None) -> None:
        self.key = key_of(token) if token else None
        self.address = address_of(request)
        self._request = request
        self._services = services

    @property
    def site(self) -> Site:
        return self._services.invitation_site(self._request)

    @property
    def takes_gzip(self) -> bool:
        return accepts_gzip(self._request.headers)

    def spend(self, rate: Rate, cost: int = 1) -> None:
        self._services.limits.spend(rate, self.address, cost)

    def spend_in_room(self, rate: Rate, code: str) -> None:
        self._services.limits.spend(rate, f"{self.address} {code}")

    def at_door(self, code: str, token: str) -> member.Visitor:
        origin = member.origin_of(self.address, code)
        return member.Visitor(key=key_of(token), check=new_check(), origin=origin)

    def job(self, queue: JobQueue) -> AbstractAsyncContextManager[Job]:
        return queue.job(self.address, self._services.limits)

    def visit(self, code: str) -> AbstractAsyncContextManager[LiveRoom]:
        return self._services.visit(self._request, code, self.key)

    async def visible_room(self, code: str, cost: int = 1) -> RoomState:
        """Refuses a stranger at a shut door, before any other refusal could tell them something."""
        async with self._services.visit(self._request, code, self.key, cost) as live:
            if not may_see(live.room, self.key):
                raise refuse("room_locked")
            return live.state


# These are coroutines because FastAPI would run plain functions on a thread.


async def get_services(request: HTTPConnection) -> Services:
    return services_of(request)


AppServices: TypeAlias = Annotated[Services, Depends(get_services)]


async def get_visitor(
    request: HTTPConnection,
    services: AppServices,
    bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(MEMBER_TOKEN)],
) -> Visitor:
    return Visitor(request, services, bearer.credentials if bearer else None)


CurrentVisitor: TypeAlias = Annotated[Visitor, Depends(get_visitor)]
