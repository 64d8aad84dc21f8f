"""Works out the address to put in an invitation, and from where it can be opened."""

import re
import time
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import quote, urlsplit

import ifaddr
from starlette.requests import HTTPConnection

from yourturn.platforms import current_platform
from yourturn.settings import Settings
from yourturn_engine.replies import Reach
from yourturn_engine.rooms.lobby import Site

# How the adapters of containers, virtual machines and VPNs begin. macOS has bridge100 and vmenet0.
VIRTUAL_ADAPTERS = (
    *("docker", "podman", "br-", "veth", "cni", "flannel", "lxc", "lxd"),
    *("virbr", "vmnet", "vmenet", "vnic", "vbox", "bridge"),
    *("tun", "tap", "utun", "wg", "zt", "tailscale", "ppp", "ipsec"),
)
LOCAL_SUFFIXES = (".local", ".lan", ".home", ".internal", ".home.arpa")
HOST_HEADER = re.compile(r"([\w.-]+|\[[0-9a-f:.]+\])(:\d{1,5})?", re.ASCII | re.IGNORECASE)


def site_for(settings: Settings, request: HTTPConnection) -> Site:
    """The address that this visitor used, unless it would only work on this machine."""
    if settings.public_url:
        return own_site(settings)
    scheme = "https" if request.scope["scheme"] in ("https", "wss") else "http"
    root = quote(request.scope.get("root_path", "").rstrip("/"))
    host = HOST_HEADER.fullmatch(request.headers.get("host", ""))
    reach = reach_of(host[1].strip("[]")) if host else "device"
    # Under someone else's server, we cannot know whether it listens on the network too. In a
    # container, we know neither the computer's address nor the port that was published.
    if host and (reach != "device" or settings.embedded or settings.in_container):
        return Site(f"{scheme}://{host[0]}{root}/", reach)
    if settings.embedded:
        local_host, local_port = request.scope.get("server") or ("", None)
        settings = settings.but(host=local_host, port=local_port) if local_port else settings
    own = own_site(settings)
    return Site(f"{own.url.removesuffix('/')}{root}/", own.reach)


def own_site(settings: Settings) -> Site:
    if settings.public_url:
        return Site(settings.public_url, reach_of(urlsplit(settings.public_url).hostname or ""))
    if (platform := current_platform()) and platform.url:
        return Site(platform.url, "internet")
    host = settings.host
    if host is None or host in ("0.0.0.0", "::"):
        is_unreachable = settings.in_container or platform is not None
        host = "localhost" if is_unreachable else _network_address(int(time.monotonic() / 10))
    bracketed = f"[{host}]" if ":" in host else host
    return Site(f"http://{bracketed}:{settings.port}/", reach_of(host))


def reach_of(host: str) -> Reach:
    host = host.lower().rstrip(".")
    try:
        address: IPv4Address | IPv6Address = ip_address(host)
    except ValueError:
        if host == "localhost" or host.endswith(".localhost"):
            return "device"
        return "network" if "." not in host or host.endswith(LOCAL_SUFFIXES) else "internet"
    if address.is_loopback or address.is_unspecified:
        return "device"
    return "internet" if address.is_global else "network"


@lru_cache(maxsize=1)
def _network_address(_period: int) -> str:
    """Looked up again each period, since a laptop changes networks."""
    return best_address(
        [
            (adapter.nice_name, address.ip)
            for adapter in ifaddr.get_adapters()
            for address in adapter.ips
            if isinstance(address.ip, str)
        ]
    )


def best_address(candidates: list[tuple[str, str]]) -> str:
    """Of (adapter, IPv4 address) pairs, the one that a phone on the same Wi-Fi most likely sees."""
    ranked = [
        (
            adapter.lower().startswith(VIRTUAL_ADAPTERS) or "virtual" in adapter.lower(),
            not address.startswith("192.168."),
            address,
        )
        for adapter, address in candidates
        if not (ip_address(address).is_loopback or ip_address(address).is_link_local)
    ]
    return min(ranked)[-1] if ranked else "127.0.0.1"
