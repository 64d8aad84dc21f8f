"""Serves the page's files from memory: for good under `static/VERSION/`, and under `static/`."""

import mimetypes
import os
import re
from pathlib import PurePosixPath

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from yourturn.web.edition import VERSION_LENGTH, Editions
from yourturn.web.responses import accepts_gzip

# Before `mimetypes`: Windows takes that from its registry, where these are often wrong.
KINDS = {
    ".js": "text/javascript",
    ".css": "text/css; charset=utf-8",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
    ".png": "image/png",
}
ADDRESS = re.compile(rf"(?:([0-9a-f]{{{VERSION_LENGTH}}})/)?(.*)", re.DOTALL)
FOR_GOOD = "max-age=31536000, immutable"


def _kind_of(name: str) -> str:
    kind = KINDS.get(PurePosixPath(name).suffix) or mimetypes.guess_type(name)[0]
    return kind or "application/octet-stream"


class PageFiles(StaticFiles):
    def __init__(self, editions: Editions) -> None:
        super().__init__()
        self._editions = editions

    async def get_response(self, path: str, scope: Scope) -> Response:
        if scope["method"] not in ("GET", "HEAD"):
            raise HTTPException(405, headers={"Allow": "GET, HEAD"})
        version, name = ADDRESS.findall(path.replace(os.sep, "/"))[0]
        # A page of another version gets nothing, and then reloads.
        edition = await (self._editions.of_version(version) if version else self._editions.latest())
        if edition is None or name not in edition.files:
            raise HTTPException(404)
        file = edition.files[name]
        asked = Headers(scope=scope)
        zipped = file.zipped if accepts_gzip(asked) else None
        # Each encoding has a tag of its own (RFC 9110, section 8.8.3).
        headers = {"etag": f'"{file.digest}{"z" if zipped else ""}"', "vary": "accept-encoding"}
        if version:
            headers["cache-control"] = FOR_GOOD
        if self.is_not_modified(Headers(headers), asked):
            return Response(status_code=304, headers=headers)
        if zipped:
            headers["content-encoding"] = "gzip"
        return Response(zipped or file.plain, headers={**headers, "content-type": _kind_of(name)})
