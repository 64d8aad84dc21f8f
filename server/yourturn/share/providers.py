"""The programs that can carry a tunnel: how each is started, and how to read what it prints."""

import re
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from yourturn.settings import TunnelProgram
from yourturn_engine.replies import TunnelState

ORIGIN = r"(https?://[\w.-]+(?::\d{1,5})?)/?"


@dataclass(frozen=True)
class Provider:
    program: str
    service: str  # whose machines carry the traffic
    arguments: Callable[[int, Path], list[str]]  # from the local port and a scratch folder
    announcement: re.Pattern[str]  # the programs print other links too
    if_missing: str
    if_failing: str
    lifetime: TunnelState  # of an address
    # A header in which the service names the visitor, and which a visitor cannot set.
    visitor_header: str | None = None
    # Headers that may be such, and are believed only once `probe` has failed to forge them.
    unproven_headers: tuple[str, ...] = ()
    # A link that the host must open, while the program waits.
    consent_link: re.Pattern[str] | None = None

    def address_in(self, line: str) -> str | None:
        found = self.announcement.search(line)
        return f"{found[1]}/" if found else None


def _cloudflared_arguments(port: int, scratch: Path) -> list[str]:
    # The ingress rules in a host's own config.yml would win over --url, and answer 404.
    config = scratch / "cloudflared.yml"
    config.write_text("no-autoupdate: true\n", encoding="utf-8")
    url = f"http://127.0.0.1:{port}"
    # Left to itself it starts with QUIC, and many networks block UDP.
    over_tcp = ["--protocol", "http2"]
    return ["tunnel", "--config", str(config), "--no-autoupdate", *over_tcp, "--url", url]


SSH_OPTIONS = (
    # Nobody is there to answer a question.
    "BatchMode=yes",
    "StrictHostKeyChecking=accept-new",
    # End when the tunnel is of no use, so that it is opened again.
    "ExitOnForwardFailure=yes",
    "ConnectTimeout=15",
    "ServerAliveInterval=15",
    "ServerAliveCountMax=3",
    # Whatever the host's own configuration says, the relay gets nothing else, and nothing stays.
    "ForwardAgent=no",
    "ForwardX11=no",
    "ControlPath=none",
)


def _ssh_arguments(port: int, _scratch: Path) -> list[str]:
    options = [word for option in SSH_OPTIONS for word in ("-o", option)]
    for_the_relay = ["--", "--inject-http-proxy-headers"]
    return ["-T", *options, "-R", f"80:127.0.0.1:{port}", "nokey@localhost.run", *for_the_relay]


def _tailscale_arguments(port: int, _scratch: Path) -> list[str]:
    # Without --bg, the funnel lasts only as long as the program.
    return ["funnel", str(port)]


CLOUDFLARED = Provider(
    program="cloudflared",
    service="Cloudflare",
    arguments=_cloudflared_arguments,
    announcement=re.compile(rf"\|\s+{ORIGIN}\s+\|"),
    if_missing="Check the internet connection, install it yourself, or try --share-via ssh.",
    if_failing="Check the internet connection, or try --share-via ssh.",
    lifetime="temporary",
    visitor_header="cf-connecting-ip",
)
SSH = Provider(
    program="ssh",
    service="localhost.run",
    arguments=_ssh_arguments,
    announcement=re.compile(rf"tunneled with tls termination, {ORIGIN}(?:\s|$)"),
    if_missing="Install OpenSSH, or use --share alone.",
    if_failing="Check the internet connection. If it blocks ssh, try --share-via cloudflared.",
    lifetime="short_lived",
    # The relay's manual spells it with underscores, and does not say what becomes of a forged one.
    unproven_headers=("x-forwarded-for", "x_forwarded_for"),
)
TAILSCALE = Provider(
    program="tailscale",
    service="Tailscale",
    arguments=_tailscale_arguments,
    announcement=re.compile(rf"^{ORIGIN}$"),
    if_missing="Install it and sign in, or use --share, which needs no account.",
    if_failing="Check that `tailscale funnel 8000` works for this user, or use --share alone.",
    lifetime="lasting",
    visitor_header="x-forwarded-for",
    consent_link=re.compile(r"https://login\.tailscale\.com/\S+"),
)
PROVIDERS = {provider.program: provider for provider in (CLOUDFLARED, SSH, TAILSCALE)}


def providers_for(via: TunnelProgram | None) -> list[Provider]:
    """In the order in which to try them."""
    if via:
        return [PROVIDERS[via]]
    return [CLOUDFLARED, SSH] if shutil.which(SSH.program) else [CLOUDFLARED]
