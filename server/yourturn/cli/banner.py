"""What the server says on the console about where to play."""

import contextlib
import io
import sys
from pathlib import Path

import segno

from yourturn.platforms import current_platform
from yourturn.settings import Settings
from yourturn.share.providers import Provider
from yourturn.web.addresses import own_site

FAR_AWAY = "To play with someone far away, stop this and start it again with --share."
IN_CONTAINER = (
    "A container cannot see its computer's address. For links that a phone can open, start it "
    "with --env YOURTURN_PUBLIC_URL=http://THAT-ADDRESS:PORT, or open the page by that address."
)
REACH = {
    "internet": "Anyone with this address can play.",
    "network": "This address works on your own network only. Phones on it can scan the code.",
    "device": "This address works on this computer only.",
}
LIFETIMES = {
    "lasting": "The address lasts: it will be the same next time.",
    "temporary": "The address does not last: it changes at each start, and may change in between.",
    "short_lived": "The address does not last: it is short-lived, and may change within minutes.",
}
AFTER_A_CHANGE = (
    'Send everyone their room\'s new link. They tap "That is my seat", and the owner lets them in.',
    "An owner who was on the old address gets back in by: yourturn rooms show CODE --owner-link",
)


def print_banner(settings: Settings) -> None:
    site = own_site(settings)
    advice = [] if site.reach == "internet" else [FAR_AWAY]
    if site.reach == "device" and (platform := current_platform()):
        _say(
            f"Your Turn is ready on port {settings.port}, at the app's address on {platform.name}."
        )
        return
    if site.reach == "device" and settings.in_container and not settings.public_url:
        advice = [IN_CONTAINER]
    _say(f"Your Turn is ready at {site.url}", REACH[site.reach], *advice)
    if site.reach != "device":
        _draw_qr(site.url)


class TunnelBanner:
    """Tells the host of each change in the tunnel, but not of each try at opening it."""

    def __init__(self, settings: Settings) -> None:
        if settings.host in (None, "0.0.0.0"):
            # Unlike the address on the network, this is the same origin on every Wi-Fi.
            settings = settings.but(host="localhost")
        self._local_url = own_site(settings).url
        self._last_provider: Provider | None = None
        self._last_url: str | None = None
        # The kinds of news that have been told since the tunnel last opened.
        self._told: set[str] = set()

    def starting(self, provider: Provider) -> None:
        _say(
            f"Your Turn is ready at {self._local_url}",
            "Make your room there: it stays yours whatever becomes of the public address.",
            f"Opening a tunnel to {provider.service} with {provider.program}...",
        )

    def downloading(self, folder: Path) -> None:
        line = f"Fetching cloudflared from Cloudflare into {folder}, and checking its SHA-256..."
        self._say_once("download", line)

    def opened(self, url: str, provider: Provider) -> None:
        self._told.clear()
        previous, self._last_url = self._last_url, url
        if url == previous:
            _say(f"The tunnel is back, at the same address: {url}")
            return
        if previous is None:
            _say(f"Friends anywhere can play at {url}")
        else:
            _say(f"The address has changed. Friends can now play at {url}", *AFTER_A_CHANGE)
        if provider is not self._last_provider:
            self._last_provider = provider
            _say(f"{provider.service} carries the traffic. {LIFETIMES[provider.lifetime]}")
        _draw_qr(url)

    def falling_back(self, cause: str, provider: Provider) -> None:
        self._say_once(
            "fallback", f"Trying {provider.service} with {provider.program}, since {cause}."
        )

    def failed(self, cause: str, advice: str) -> None:
        what = "The tunnel dropped" if self._last_url else "The tunnel did not open"
        line = f"{what}: {cause}. Local play goes on, and it will be tried again. {advice}"
        self._say_once("trouble", line)

    def needs_consent(self, link: str, provider: Provider) -> None:
        line = f"The tunnel did not open: {provider.service} wants your consent at {link}"
        self._say_once("consent", line)
        self._told.add("trouble")

    def _say_once(self, kind: str, line: str) -> None:
        if kind not in self._told:
            self._told.add(kind)
            _say(line)


def _say(*lines: str) -> None:
    # The tunnel must outlive a terminal that was closed.
    with contextlib.suppress(OSError):
        print(*lines, sep="\n", flush=True)


def _draw_qr(url: str) -> None:
    drawing = io.StringIO()
    segno.make_qr(url).terminal(drawing, compact=True, border=2)
    # Where block characters cannot be written, the address alone will do.
    with contextlib.suppress(UnicodeEncodeError):
        drawing.getvalue().encode(sys.stdout.encoding)
        _say(drawing.getvalue().removesuffix("\n"))
