"""Reads a Redis address. No error here quotes it, since it may hold a password."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

from yourturn.stores.base import StoreError

TLS_FILES = ("ssl_ca_certs", "ssl_certfile", "ssl_keyfile")
SHAPE = "A Redis address looks like redis://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE]"


@dataclass(frozen=True)
class RedisUrl:
    host: str
    port: int
    database: int
    cluster: bool = field(compare=False)
    tls: bool = field(compare=False)
    # Keyword arguments for redis-py: who we are, and which certificates to use.
    access: dict[str, Any] = field(repr=False, compare=False)

    def __str__(self) -> str:
        return f"Redis at {self.host}:{self.port}"

    def without_password(self, text: str) -> str:
        """A server may quote a command that it refuses, and one of those is AUTH."""
        password = self.access["password"]
        return text.replace(password, "***") if password else text


def read_redis_url(typed: str) -> RedisUrl:
    scheme, _, rest = typed.partition("://")
    # Split by hand, so that a pasted password may hold a slash, a hash or an at sign.
    login, _, place = rest.rpartition("@")
    username, _, password = login.partition(":") if ":" in login else ("", "", login)
    try:
        url = urlsplit(f"//{place}")
        port = url.port or 6379
        database = int(url.path.strip("/") or 0)
    except ValueError:
        raise StoreError(SHAPE) from None
    if not url.hostname:
        raise StoreError(SHAPE)

    tls, cluster = scheme.lower().startswith("rediss"), scheme.lower().endswith("+cluster")
    files = dict(parse_qsl(url.query))
    unchecked = tls and files.get("ssl_cert_reqs") == "none"
    if unchecked:
        del files["ssl_cert_reqs"]
    if files and not (tls and set(files) <= set(TLS_FILES)):
        options = ", ".join(TLS_FILES)
        raise StoreError(f"Only rediss:// takes options, and only {options} or ssl_cert_reqs=none")
    for option, file in files.items():
        if not Path(file).is_file():
            raise StoreError(f"The file that {option} names does not exist: {file}")
    if cluster and database:
        raise StoreError("A Redis cluster has only database 0")
    access: dict[str, Any] = {
        "username": unquote(username) or None,
        "password": unquote(password) or None,
    }
    if unchecked:
        access |= {"ssl_cert_reqs": "none", "ssl_check_hostname": False}
    return RedisUrl(url.hostname, port, database, cluster, tls, access | files)
