"""`/ws/{code}`: accepts a websocket, and joins a connection to the best transport on offer."""

from fastapi import APIRouter, WebSocket

from yourturn.sockets.asgi_transport import AsgiTransport
from yourturn.sockets.connection import Connection
from yourturn.sockets.transport import FAST_TRANSPORT

router = APIRouter()


@router.websocket("/ws/{code}")
async def play(websocket: WebSocket, code: str) -> None:
    # Accept first: a refusal before that reaches a browser as a bare 1006.
    await websocket.accept()
    if fast := (websocket.scope.get("extensions") or {}).get(FAST_TRANSPORT):
        # A route that stayed would keep some twenty frames of middleware in memory for each socket.
        fast.spawn(Connection(websocket, fast).run(code))
    else:
        async with AsgiTransport(websocket) as transport:
            await Connection(websocket, transport).run(code)
