"""The hosting platforms whose ways are known, so that the defaults are right on them."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from yourturn.settings import EVERY_ADDRESS, BadSetting, Settings

S = TypeVar("S", bound=Settings)

STORE_FILE = "rooms.sqlite3"
SQLITE = "sqlite:///"


@dataclass(frozen=True)
class Platform:
    name: str
    signs: tuple[str, ...]  # variables that it sets, of which one is enough
    host: str  # the name that it gives the app, with a variable's name in braces
    visitor_header: str  # whose last entry its edge writes, whatever the visitor sent
    to_attach: str
    mount_points: tuple[str, ...] = ()  # where to look for a disk
    volume_variable: str = ""  # names the disk's folder, where the platform says that
    self_signed_redis: bool = False

    @property
    def url(self) -> str | None:
        try:
            return f"https://{self.host.format_map(os.environ)}/"
        except KeyError:
            return None

    @property
    def volume(self) -> Path | None:
        mounted = (folder for folder in self.mount_points if os.path.ismount(folder))
        folder = os.environ.get(self.volume_variable) or next(mounted, None)
        return Path(folder) if folder else None

    def keeps(self, store: str) -> bool:
        """Whether the store outlives a restart."""
        if "://" in store and not store.lower().startswith(SQLITE):
            return True
        folders = Path(store[len(SQLITE) :] if "://" in store else store).resolve().parents
        return self.volume in folders or any(map(os.path.ismount, folders[:-1]))


PLATFORMS = (
    Platform(
        "Fly",
        signs=("FLY_APP_NAME",),
        host="{FLY_APP_NAME}.fly.dev",
        # The last entry of X-Forwarded-For is the app's own address.
        visitor_header="fly-client-ip",
        to_attach="a volume at /data",
        mount_points=("/data",),
    ),
    Platform(
        "Render",
        signs=("RENDER", "RENDER_EXTERNAL_HOSTNAME"),
        host="{RENDER_EXTERNAL_HOSTNAME}",
        # It stands behind Cloudflare, and X-Forwarded-For ends in the proxies of both.
        visitor_header="cf-connecting-ip",
        to_attach="a disk at /var/data",
        mount_points=("/var/data", "/data"),
    ),
    Platform(
        "Railway",
        signs=("RAILWAY_PROJECT_ID", "RAILWAY_ENVIRONMENT_NAME", "RAILWAY_PUBLIC_DOMAIN"),
        host="{RAILWAY_PUBLIC_DOMAIN}",
        visitor_header="x-real-ip",
        # It mounts volumes as root, which the image's user is not.
        to_attach="a volume (and set RAILWAY_RUN_UID=0)",
        volume_variable="RAILWAY_VOLUME_MOUNT_PATH",
    ),
    Platform(
        "Heroku",
        signs=("DYNO",),
        host="{HEROKU_APP_DEFAULT_DOMAIN_NAME}",
        visitor_header="x-forwarded-for",
        to_attach="the Key-Value Store add-on, on a plan that persists",
        self_signed_redis=True,
    ),
)


def current_platform() -> Platform | None:
    return next((one for one in PLATFORMS if any(map(os.environ.get, one.signs))), None)


def default_store() -> str | None:
    """None away from a platform. Raises `BadSetting` where nothing lasting is attached."""
    platform = current_platform()
    if platform is None:
        return None
    volume, redis = platform.volume, os.environ.get("REDIS_URL", "").strip()
    # Adding a Redis for something else must not leave the rooms behind.
    if volume and (not redis or (volume / STORE_FILE).exists()):
        return f"{SQLITE}{volume / STORE_FILE}"
    if not redis:
        raise BadSetting(
            f"{platform.name} throws this disk away at each restart, and every room would go with "
            f"it. Attach {platform.to_attach}, or set REDIS_URL. To run here anyway, name a "
            "store: YOURTURN_STORE=/tmp/rooms.sqlite3"
        )
    if platform.self_signed_redis and redis.startswith("rediss://") and "?" not in redis:
        return f"{redis}?ssl_cert_reqs=none"
    return redis


def with_platform_defaults(settings: S) -> S:
    """Whatever the host has named stands."""
    if current_platform() is None:
        return settings
    named_proxies = "trusted_proxies" in settings.model_fields_set
    return settings.but(
        store=settings.store or default_store(),
        # Only the platform's edge can reach the port, from addresses that it does not publish.
        trusted_proxies=settings.trusted_proxies if named_proxies else EVERY_ADDRESS,
    )
