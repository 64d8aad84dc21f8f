"""What the host chose on the command line."""

from dataclasses import dataclass
from ipaddress import IPv4Network, IPv6Network
from typing import TypeAlias

Network: TypeAlias = IPv4Network | IPv6Network


@dataclass(frozen=True)
class Settings:
    host: str | None = None  # None is every interface
    port: int = 8000
    store: str | None = None
    public_url: str | None = None  # ends in a slash
    rate_limits: bool = True
    trusted_proxies: tuple[Network, ...] = ()
    bot_pace: float = 1.0
