"""What the server says on the console about where to play."""

import contextlib
import sys

import segno

from yourturn.settings import Settings
from yourturn.share.providers import Provider
from yourturn.web.addresses import own_site

FAR_AWAY = "To play with someone far away, stop this and start it again with --share."
REACH = {
    "internet": "Anyone with this address can play.",
    "network": "This address works on your own network only. Phones on it can scan the code.",
    "device": "This address works on this computer only.",
}
LASTING = "The address lasts: it will be the same next time."
TEMPORARY = "The address does not last: it changes at each start, and may change in between."
AFTER_A_CHANGE = (
    'Send everyone their room\'s new link. They tap "That is my seat", and the owner lets them in.',
    "An owner who was on the old address gets back in by: yourturn rooms show CODE --owner-link",
)


def print_banner(settings: Settings) -> None:
    site = own_site(settings)
    advice = [] if site.reach == "internet" else [FAR_AWAY]
    _say(f"Your Turn is ready at {site.url}", REACH[site.reach], *advice)
    if site.reach != "device":
        _draw_qr(site.url)


class TunnelBanner:
    """Tells the host of each change in the tunnel, but not of each try at opening it."""

    def __init__(self, settings: Settings, provider: Provider) -> None:
        if settings.host in (None, "0.0.0.0"):
            # Unlike the address on the network, this is the same origin on every Wi-Fi.
            settings = settings.but(host="localhost")
        self._local_url = own_site(settings).url
        self._provider = provider
        self._last_url: str | None = None
        self._trouble_told = False
        self._consent_told = False

    def starting(self) -> None:
        provider = self._provider
        _say(
            f"Your Turn is ready at {self._local_url}",
            "Make your room there: it stays yours whatever becomes of the public address.",
            f"Opening a tunnel to {provider.service} with {provider.program}...",
        )

    def opened(self, url: str) -> None:
        self._trouble_told = False
        previous, self._last_url = self._last_url, url
        if url == previous:
            _say(f"The tunnel is back, at the same address: {url}")
            return
        if previous is None:
            carrier = f"{self._provider.service} carries the traffic."
            lasts = LASTING if self._provider.lasting else TEMPORARY
            _say(f"Friends anywhere can play at {url}", f"{carrier} {lasts}")
        else:
            _say(f"The address has changed. Friends can now play at {url}", *AFTER_A_CHANGE)
        _draw_qr(url)

    def failed(self, cause: str, advice: str) -> None:
        if not self._trouble_told:
            self._trouble_told = True
            what = "The tunnel dropped" if self._last_url else "The tunnel did not open"
            _say(f"{what}: {cause}. Local play goes on, and it will be tried again. {advice}")

    def needs_consent(self, link: str) -> None:
        if not self._consent_told:
            self._consent_told = self._trouble_told = True
            _say(f"The tunnel did not open: {self._provider.service} wants your consent at {link}")


def _say(*lines: str) -> None:
    # The tunnel must outlive a terminal that was closed.
    with contextlib.suppress(OSError):
        print(*lines, sep="\n", flush=True)


def _draw_qr(url: str) -> None:
    # Some consoles cannot show block characters, and the address alone will do.
    with contextlib.suppress(UnicodeEncodeError, OSError):
        segno.make_qr(url).terminal(compact=True, border=2)
        sys.stdout.flush()
