"""Where rooms are kept. Each kind of store is a folder, whose `locate` reads its addresses."""

import re
from importlib import import_module
from pathlib import Path

from platformdirs import user_data_path

from yourturn.stores.base import Store, StoreError
from yourturn.stores.location import Location
from yourturn_engine.storage import lacks_a_game

# Each is imported only when it is named, so that a host on SQLite does not pay for the others.
FOLDERS_BY_SCHEME = {
    "sqlite": "sqlite",
    "redis": "redis",
    "rediss": "redis",
    "redis+cluster": "redis",
    "rediss+cluster": "redis",
}
STORE_FORMS = "sqlite:///PATH, a .sqlite3 file, redis://, rediss:// or redis+cluster://"
# Of two letters or more, since one is a Windows drive.
HAS_SCHEME = re.compile(r"[a-z][a-z+]+:", re.IGNORECASE)
FILE_ENDINGS = (".sqlite3", ".sqlite", ".db")


def location_of(url: str | None, argument: str = "--store") -> Location:
    """Where a store is. `argument` is what a refusal calls it."""
    if url is None:
        url = str(user_data_path("yourturn", appauthor=False) / "rooms.sqlite3")
    url = url.strip()
    if _names_a_file(url):
        url = f"sqlite:///{url}"
    folder = FOLDERS_BY_SCHEME.get(url.partition("://")[0].lower()) if "://" in url else None
    location: Location | None = None
    if folder:
        location = import_module(f"{__name__}.{folder}").locate(url)
    if location is None:
        # What was typed may hold a password, so it is not repeated.
        raise StoreError(f"{argument} takes {STORE_FORMS}")
    return location


def store_at(url: str | None) -> Store:
    """The store that `--store` names. It is not opened yet."""
    return location_of(url).store(should_keep=lacks_a_game)


def _names_a_file(typed: str) -> bool:
    if HAS_SCHEME.match(typed):
        return False
    path = Path(typed).expanduser() if typed.startswith("~/") else Path(typed)
    return typed.lower().endswith(FILE_ENDINGS) or path.is_file()
