"""How the `yourturn` command sets uvicorn up for websockets."""

import logging
from typing import Any

from yourturn.limits import MAX_FRAME_BYTES
from yourturn.sockets import liveness

logger = logging.getLogger(__name__)


def websocket_options() -> dict[str, Any]:
    """Arguments for `uvicorn.Config`: picows if it loads, and otherwise uvicorn's own protocol."""
    try:
        from yourturn.sockets.picows_protocol import PicowsProtocol
    except (ImportError, ValueError) as error:
        # A compiled module raises ValueError when it was built against another Python.
        logger.warning(
            "picows cannot load, so websockets use plain ASGI, which is slower, "
            "and does not bound a flood of pings or fragments: %s",
            error,
        )
        return {
            "ws_max_size": MAX_FRAME_BYTES,
            "ws_per_message_deflate": False,
            "ws_ping_interval": liveness.BEAT_SECONDS,
            "ws_ping_timeout": liveness.BEAT_SECONDS * liveness.SILENT_BEATS,
        }
    return {"ws": PicowsProtocol}
