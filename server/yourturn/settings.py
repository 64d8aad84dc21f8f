"""What the host chose on the command line."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    host: str | None = None  # None is every interface
    port: int = 8000
    store: str | None = None
    public_url: str | None = None  # ends in a slash
    rate_limits: bool = True
    trusted_proxies: str = "127.0.0.1,::1"
    bot_pace: float = 1.0
