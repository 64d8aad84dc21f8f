"""Where rooms are kept."""

from pathlib import Path

from platformdirs import user_data_path

from yourturn.stores.base import Store, StoreError
from yourturn.stores.redis_url import SCHEMES, read_redis_url
from yourturn.stores.sqlite import SqliteStore

SQLITE = "sqlite:///"


def store_at(url: str | None) -> Store:
    """The store that `--store` names. It is not opened yet."""
    if url is None:
        return SqliteStore(user_data_path("yourturn", appauthor=False) / "rooms.sqlite3")
    url = url.strip()
    if url.lower().startswith(SQLITE) and url[len(SQLITE) :]:
        return SqliteStore(Path(url[len(SQLITE) :]).expanduser())
    if url.lower().startswith(SCHEMES):
        # Imported here, so that a host on SQLite pays neither the time nor the memory.
        from yourturn.stores.redis import RedisStore

        return RedisStore(read_redis_url(url))
    raise StoreError("--store takes sqlite:///PATH, redis://, rediss:// or redis+cluster://")
