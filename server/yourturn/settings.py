"""What the host chose, by flags or by `YOURTURN_` variables."""

import logging
import os
from collections.abc import Mapping
from difflib import get_close_matches
from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import Annotated, ClassVar, Literal, Self, TypeAlias, get_args
from urllib.parse import urlsplit

import httpx
from pydantic import (
    BeforeValidator,
    Field,
    TypeAdapter,
    ValidationError,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    field_validator,
)
from pydantic_core import PydanticUseDefault
from pydantic_settings import BaseSettings, SettingsConfigDict

from yourturn.push.services import origin_of
from yourturn_engine.messages import LONGEST_PASSWORD, ChatMode

logger = logging.getLogger(__name__)

Network: TypeAlias = IPv4Network | IPv6Network
TunnelProgram: TypeAlias = Literal["cloudflared", "ssh", "tailscale"]

# Behind a proxy that strips the sub-path, one of these could not be told from it.
OWN_FOLDERS = (
    "api",
    "healthz",
    "metrics",
    "my-seat",
    "openapi.json",
    "r",
    "rules",
    "static",
    "tv",
    "ws",
)
VARIABLE_PREFIX = "YOURTURN_"
LOOPBACK_PROXIES = "127.0.0.1,::1"
EVERY_ADDRESS = (ip_network("0.0.0.0/0"), ip_network("::/0"))
USUAL_PORT = 8000
HIGHEST_PORT = 65_535
SLOWEST_BOT_PACE = 10
MOST_KEEP_DAYS = 36_500

Port: TypeAlias = Annotated[int, Field(ge=0, le=HIGHEST_PORT)]
BotPace: TypeAlias = Annotated[float, Field(ge=0, le=SLOWEST_BOT_PACE)]
Days: TypeAlias = Annotated[int, Field(ge=1, le=MOST_KEEP_DAYS)]


class BadSetting(Exception):
    """Names the flag or the variable, and what it takes. Pydantic lets it through as it is."""


def variable_for(flag: str) -> str:
    return VARIABLE_PREFIX + flag.upper().replace("-", "_")


def _refused_as(name: str) -> WrapValidator:
    """Words pydantic's own objection to a number or a switch. A blank one counts as unset."""

    def read(typed: object, validate: ValidatorFunctionWrapHandler) -> object:
        if isinstance(typed, str) and not (typed := typed.strip()):
            raise PydanticUseDefault
        try:
            return validate(typed)
        except ValidationError as error:
            raise BadSetting(f"{name} cannot be {typed!r}. {error.errors()[0]['msg']}") from None

    return WrapValidator(read)


def _blank_if_a_link(typed: object) -> object:
    """Kubernetes and Docker links set NAME_PORT=tcp://... for a service of that name.

    That is where the service is reached from outside, which need not be where we listen.
    """
    return "" if "://" in str(typed) else typed


def _platforms_port() -> int:
    typed = str(_blank_if_a_link(os.environ.get("PORT", ""))).strip()
    return TypeAdapter[int](Annotated[Port, _refused_as("PORT")]).validate_python(
        typed or USUAL_PORT
    )


def _read_host(typed: str | None) -> str | None:
    return (typed or "").strip(" []") or None


def read_public_url(typed: str | None) -> str | None:
    if not typed or typed.isspace():
        return None
    try:
        url = urlsplit(typed.strip())
        usable = url.scheme in ("http", "https") and url.hostname and url.port != 0
    except ValueError:
        usable = False
    if not usable or url.query or url.fragment:
        raise BadSetting(
            f"--public-url needs an address like https://example.org/games, not {typed!r}"
        )
    first_folder = url.path.strip("/").partition("/")[0]
    if first_folder in OWN_FOLDERS:
        raise BadSetting(
            f"--public-url cannot start its path with /{first_folder}, which the server uses"
        )
    return f"{url.scheme}://{url.netloc}{url.path.rstrip('/')}/"


def _read_tunnel_program(typed: str | None) -> str | None:
    program = (typed or "").strip().lower()
    if program and program not in get_args(TunnelProgram):
        raise BadSetting(f"--share-via takes cloudflared, ssh or tailscale, not {typed!r}")
    return program or None


def _read_room_password(typed: str | None) -> str | None:
    """An empty one, as from a shell variable that was never set, must not open the server."""
    if typed is not None and not 0 < len(typed.strip()) <= LONGEST_PASSWORD:
        raise BadSetting(f"--room-password takes 1 to {LONGEST_PASSWORD} characters")
    return typed


def _read_chat(typed: str) -> str:
    mode = typed.strip().lower() or "text"
    if mode not in get_args(ChatMode):
        raise BadSetting(f"--chat takes text, reactions or off, not {typed!r}")
    return mode


def _entries(typed: str | list[str]) -> list[str]:
    """From a repeated flag, or from one text with commas or spaces between them."""
    return (typed if isinstance(typed, str) else " ".join(typed)).replace(",", " ").split()


def _read_origins(typed: str | list[str]) -> list[str]:
    """Each as a browser writes it in `Origin`, so a page's whole address will do."""
    return [one if one == "*" else _read_origin(one) for one in _entries(typed)]


def _read_origin(typed: str) -> str:
    try:
        url = httpx.URL(typed.lower())
    except httpx.InvalidURL:
        url = httpx.URL()
    if not url.scheme or not url.host or "*" in typed or (url.port or 0) > HIGHEST_PORT:
        raise BadSetting(
            f"--allow-origin takes an address like https://example.org, or * alone, not {typed!r}"
        )
    return f"{url.scheme}://{url.netloc.decode()}"


def _read_push_services(typed: str | list[str]) -> list[str]:
    origins = [one.lower().rstrip("/") for one in _entries(typed)]
    plain = [one.replace("*.", "", 1) for one in origins]
    if any(origin_of(f"{one}/") != one for one in plain):
        raise BadSetting(
            f"--push-services takes origins like https://push.example.org, not {typed!r}"
        )
    return origins


def _read_proxies(typed: str) -> list[Network]:
    entries = _entries(typed.replace("*", ",".join(map(str, EVERY_ADDRESS))))
    try:
        return [ip_network(entry.strip("[]"), strict=False) for entry in entries]
    except ValueError:
        raise BadSetting(
            f"--trusted-proxies takes IP addresses and networks like 10.0.0.0/8, not {typed!r}"
        ) from None


class Settings(BaseSettings):
    """Each field is a flag and a variable. Arguments, as typed, win over the variables."""

    model_config = SettingsConfigDict(
        frozen=True,
        env_prefix=VARIABLE_PREFIX,
        alias_generator=variable_for,
        validate_by_name=True,
        case_sensitive=True,
        env_ignore_empty=True,
        enable_decoding=False,
    )
    # Someone else's server runs the app, so `host` and `port` say nothing.
    embedded: ClassVar[bool] = False

    # None is every interface.
    host: Annotated[str | None, BeforeValidator(_read_host)] = None
    port: Annotated[Port, _refused_as("YOURTURN_PORT"), BeforeValidator(_blank_if_a_link)] = Field(
        default_factory=_platforms_port
    )
    store: Annotated[str | None, BeforeValidator(lambda typed: typed or None)] = Field(
        default=None, repr=False
    )
    # It ends in a slash.
    public_url: Annotated[str | None, BeforeValidator(read_public_url)] = None
    no_rate_limits: Annotated[bool, _refused_as("YOURTURN_NO_RATE_LIMITS")] = False
    trusted_proxies: Annotated[tuple[Network, ...], BeforeValidator(_read_proxies)] = Field(
        default=LOOPBACK_PROXIES  # type: ignore[arg-type]
    )
    bot_pace: Annotated[BotPace, _refused_as("YOURTURN_BOT_PACE")] = 1.0
    # Empty means the browsers' own.
    push_services: Annotated[tuple[str, ...], BeforeValidator(_read_push_services)] = ()
    share_via: Annotated[TunnelProgram | None, BeforeValidator(_read_tunnel_program)] = None
    share: Annotated[bool, _refused_as("YOURTURN_SHARE")] = False
    room_password: Annotated[str | None, BeforeValidator(_read_room_password)] = Field(
        default=None, repr=False
    )
    # The most that any room may allow.
    chat: Annotated[ChatMode, BeforeValidator(_read_chat)] = "text"
    # None is 30, or a year once a round has been finished.
    keep_days: Annotated[Days | None, _refused_as("--keep-days")] = None
    # Other sites whose pages may use the API.
    allow_origin: Annotated[tuple[str, ...], BeforeValidator(_read_origins)] = ()
    public_metrics: Annotated[bool, _refused_as("YOURTURN_PUBLIC_METRICS")] = False
    # This computer's addresses are then the container's own, which no phone can reach.
    in_container: Annotated[bool, _refused_as("YOURTURN_IN_CONTAINER")] = False

    @field_validator("share")
    @classmethod
    def _naming_a_program_asks_for_a_tunnel(cls, asked: bool, others: ValidationInfo) -> bool:
        wanted = asked or others.data["share_via"] is not None
        if wanted and others.data["public_url"]:
            raise BadSetting("--share finds its own address, so it cannot go with --public-url")
        return wanted

    @property
    def rate_limits(self) -> bool:
        return not self.no_rate_limits

    def but(self, **changes: object) -> Self:
        return self.model_copy(update=changes)


class EmbeddedSettings(Settings):
    """For the app under another ASGI server, which chooses where to listen and opens no tunnel."""

    embedded: ClassVar[bool] = True

    def __init__(self) -> None:
        super().__init__(host=None, port=USUAL_PORT, share=False, share_via=None)


def warn_of_misspelt_variables(variables: Mapping[str, str] = os.environ) -> None:
    """Only of near misses, since Kubernetes and games' packages use the prefix too."""
    known = [variable_for(name) for name in Settings.model_fields]
    for name, value in variables.items():
        if name in known or not name.upper().startswith(VARIABLE_PREFIX):
            continue
        typed = name[len(VARIABLE_PREFIX) :].lower()
        meant = get_close_matches(typed, Settings.model_fields, n=1, cutoff=0.7)
        if meant and not value.startswith("tcp://"):
            logger.warning("%s is ignored. Did you mean %s?", name, variable_for(meant[0]))
