"""Reading the lines that the real programs print. Nothing here is run or fetched."""

import pytest

from yourturn.settings import BadSetting, Settings
from yourturn.share.providers import CLOUDFLARED, SSH, TAILSCALE

CLOUDFLARED_LINES = """\
2026-01-01T00:00:00Z INF Terms of Use (https://www.cloudflare.com/website-terms/), and Cloudflare
2026-01-01T00:00:00Z INF Requesting new quick Tunnel on trycloudflare.com...
failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": no such host
2026-01-01T00:00:01Z INF |  Your quick Tunnel has been created! Visit it at:  |
2026-01-01T00:00:01Z INF |  https://four-made-up-words.trycloudflare.com      |
2026-01-01T00:00:01Z INF Settings: map[ha-connections:1 url:http://127.0.0.1:40000]"""
SSH_LINES = """\
To set up and manage custom domains go to https://admin.localhost.run/
https://localhost.run/docs/
0123456789abcd.lhr.life tunneled with tls termination, https://0123456789abcd.lhr.life
create an account for a longer lasting domain name. see https://localhost.run/docs/forever-free/"""
TAILSCALE_LINES = """\
https://login.tailscale.com/f/funnel?node=abc
Available on the internet:
https://laptop.tail0123.ts.net/
|-- proxy http://127.0.0.1:40000"""


@pytest.mark.parametrize(
    ("provider", "lines", "address"),
    [
        (CLOUDFLARED, CLOUDFLARED_LINES, "https://four-made-up-words.trycloudflare.com/"),
        (SSH, SSH_LINES, "https://0123456789abcd.lhr.life/"),
        (TAILSCALE, TAILSCALE_LINES, "https://laptop.tail0123.ts.net/"),
    ],
    ids=["cloudflared", "ssh", "tailscale"],
)
def test_only_the_address_is_taken_from_among_a_programs_links(provider, lines, address):
    assert list(filter(None, map(provider.address_in, lines.splitlines()))) == [address]


@pytest.mark.parametrize(
    ("wanted", "via", "share"),
    [
        (False, None, (False, None)),
        (False, "", (False, None)),
        (True, None, (True, None)),
        (False, " SSH ", (True, "ssh")),
    ],
)
def test_either_flag_asks_for_a_tunnel(wanted, via, share):
    settings = Settings(share=wanted, share_via=via)
    assert (settings.share, settings.share_via) == share


def test_flags_that_cannot_work_are_refused_with_the_cause():
    with pytest.raises(BadSetting, match="takes cloudflared, ssh or tailscale, not 'pigeon'"):
        Settings(share_via="pigeon")
    with pytest.raises(BadSetting, match="cannot go with --public-url"):
        Settings(share=True, public_url="https://example.org")
