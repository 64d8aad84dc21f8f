"""Fetches cloudflared from Cloudflare as its own updater does, into the user's cache.

Each copy is named after its SHA-256, and is given out only while it still matches that name.
"""

import asyncio
import contextlib
import hashlib
import platform
import shutil
import sys
import tarfile
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import httpx
from platformdirs import user_cache_path
from pydantic import BaseModel, ValidationError

from yourturn.share.probe import REQUEST_ERRORS

UPDATE_URL = "https://update.argotunnel.com/"
QUIET_SECONDS = 20
# Cloudflare supports a release for a year.
FRESH_SECONDS = 90 * 24 * 3600
SUFFIX = ".exe" if sys.platform == "win32" else ".bin"
# Go's names, which the updater takes.
ARCHITECTURES = {
    "x86_64": "amd64",
    "aarch64": "arm64",
    "armv6l": "arm",
    "armv7l": "arm",
    "i686": "386",
    "x86": "386",
}


class NotFetched(Exception):
    """The message says why."""


class Release(BaseModel):
    url: str = ""
    checksum: str = ""  # of the program itself, not of an archive that it comes in
    compressed: bool = False
    error: str = ""


async def cached_cloudflared(on_download: Callable[[Path], None]) -> Path:
    """`on_download` is given the folder, just before a download begins."""
    folder = user_cache_path("yourturn", appauthor=False) / "cloudflared"
    kept = await asyncio.to_thread(_intact_copy_in, folder)
    if kept and time.time() - kept.stat().st_mtime < FRESH_SECONDS:
        return kept
    try:
        fetched = await _fetch(folder, on_download)
    except NotFetched:
        if kept:
            return kept
        raise
    for older in set(folder.glob(f"*{SUFFIX}")) - {fetched}:
        # Windows refuses while another server is running it.
        with contextlib.suppress(OSError):
            older.unlink()
    return fetched


def _intact_copy_in(folder: Path) -> Path | None:
    return next((one for one in folder.glob(f"*{SUFFIX}") if one.stem == _sha256_of(one)), None)


async def _fetch(folder: Path, on_download: Callable[[Path], None]) -> Path:
    try:
        # Loading the root certificates would hold up play.
        client = await asyncio.to_thread(
            httpx.AsyncClient, follow_redirects=True, timeout=QUIET_SECONDS
        )
        async with client:
            release = await _latest_release(client)
            on_download(folder)
            folder.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=folder) as scratch:
                download = Path(scratch, "download")
                await _download(client, release.url, download)
                return await asyncio.to_thread(_check_and_keep, download, release, folder)
    except httpx.HTTPStatusError as error:
        raise NotFetched(
            f"HTTP {error.response.status_code} from {error.request.url.host}"
        ) from None
    except ValidationError:
        raise NotFetched("the updater's answer is not one that it is known to give") from None
    except (*REQUEST_ERRORS, tarfile.TarError, EOFError) as error:
        raise NotFetched(str(error) or type(error).__name__) from None


async def _latest_release(client: httpx.AsyncClient) -> Release:
    system, machine = platform.system().lower(), platform.machine().lower()
    architecture = ARCHITECTURES.get(machine, machine)
    if (system, architecture) == ("windows", "arm64"):
        architecture = "amd64"  # there is no build for it, and Windows can run this one
    response = await client.get(UPDATE_URL, params={"os": system, "arch": architecture})
    release = Release.model_validate_json(response.raise_for_status().content)
    if release.error or not (release.url and release.checksum):
        raise NotFetched(f"the updater has none for {system} on {architecture}: {release.error!r}")
    return release


async def _download(client: httpx.AsyncClient, url: str, target: Path) -> None:
    async with client.stream("GET", url) as response:
        response.raise_for_status()
        with target.open("wb") as file:
            async for piece in response.aiter_bytes():
                file.write(piece)


def _check_and_keep(download: Path, release: Release, folder: Path) -> Path:
    is_archive = release.compressed or httpx.URL(release.url).path.endswith(".tgz")
    program = _unpacked(download) if is_archive else download
    checksum = _sha256_of(program)
    if checksum != release.checksum.lower():
        raise NotFetched("the download has the wrong SHA-256, so it was thrown away")
    program.chmod(0o755)
    return program.replace(folder / f"{checksum}{SUFFIX}")


def _unpacked(archive: Path) -> Path:
    """The program is the first entry. The name that the archive gives it is never used."""
    program = archive.with_name("unpacked")
    with tarfile.open(archive, "r:gz") as entries, program.open("wb") as file:
        first = entries.next()
        if first and first.isfile() and (content := entries.extractfile(first)):
            shutil.copyfileobj(content, file)
    return program


def _sha256_of(file: Path) -> str:
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()
