"""`yourturn doctor`, against real servers behind a stand-in proxy that ends TLS."""

import os
import re
import ssl
import sys

import pytest
import trustme

from tests.support.commands import refusal_of, yourturn
from tests.support.push import PushService
from tests.support.server import Server
from tests.support.tunnels import edge
from tests.support.waiting import free_port

# Only ever written in headers. The doctor needs a visitor and a name that are not this computer's.
PHONE = "8.0.0.1"
AUTHORITY = trustme.CA()


def as_good_proxy(headers, _visitor):
    return edge.as_heroku(headers, PHONE)


def without(name):
    return lambda *given: [header for header in as_good_proxy(*given) if header[0] != name]


@pytest.fixture(scope="module")
async def service():
    started = await PushService().start()
    yield started
    started.close()


@pytest.fixture(scope="module")
async def healthy(service, tmp_path_factory):
    flags = ("--public-url", "https://games.example.org", *service.flags)
    server = await Server(tmp_path_factory.mktemp("healthy"), *flags).start()
    yield server
    await server.close()


@pytest.fixture
async def examine(tmp_path, monkeypatch):
    """Gives each subject's verdict, fact and remedy, from the public side of a new proxy."""
    AUTHORITY.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))

    async def run(server, rewrite=as_good_proxy, source="127.0.0.1", name="127.0.0.1", path=""):
        tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        AUTHORITY.issue_cert(name).configure_cert(tls)
        proxy = await edge.Edge(server.port, rewrite).start(tls=tls, source=source)
        try:
            return await findings_at(proxy.url + path)
        finally:
            proxy.stop_accepting()

    return run


async def findings_at(address):
    result = await yourturn("doctor", address)
    found = re.findall(r"^(\w+) +([^:/]+): (.*(?:\n {6}.*)?)", result.stdout, re.MULTILINE)
    assert result.exit_code == any(verdict == "FAIL" for verdict, _, _ in found)
    return {subject: f"{verdict} {words}" for verdict, subject, words in found}


def failures_in(findings):
    return {subject: words for subject, words in findings.items() if words.startswith("FAIL")}


async def test_a_healthy_server_passes_every_check_from_a_rooms_link(examine, healthy):
    findings = await examine(healthy, path="/r/ABCDEFGHJ")
    subjects = ["page", "https", "websocket", "invitations", "visitor's address", "store"]
    assert list(findings) == [*subjects, "notifications"]
    assert {words.split()[0] for words in findings.values()} == {"ok"}
    assert PHONE in findings["visitor's address"]


async def test_plain_http_on_your_own_computer_is_only_noted(healthy):
    findings = await findings_at(f"127.0.0.1:{healthy.port}")
    assert failures_in(findings) == {}
    assert findings["https"].startswith("note")


@pytest.mark.parametrize(
    ("proxy", "subject", "remedy"),
    [
        ({"name": "other.test"}, "https", "public certificate"),
        ({"rewrite": without("upgrade")}, "websocket", "Upgrade and Connection"),
        ({"source": "127.0.0.9"}, "visitor's address", "add 127.0.0.9 to --trusted-proxies"),
        (
            {"source": "127.0.0.9", "rewrite": edge.as_plain_relay},
            "visitor's address",
            "set X-Forwarded-For",
        ),
        ({"path": "/games"}, "page", "sub-path"),
    ],
)
async def test_each_mistake_in_a_proxy_gets_its_remedy(examine, healthy, proxy, subject, remedy):
    failures = failures_in(await examine(healthy, **proxy))
    assert list(failures) == [subject]
    assert remedy in failures[subject]


async def test_each_mistake_in_the_server_gets_its_remedy(examine, start_server):
    failures = failures_in(await examine(await start_server("--trusted-proxies", "*")))
    assert list(failures) == ["visitor's address", "notifications"]
    assert "Name only your proxy" in failures["visitor's address"]
    assert "outgoing https" in failures["notifications"]


async def test_invitations_that_lead_elsewhere_are_a_failure(healthy, monkeypatch):
    monkeypatch.setattr("yourturn.cli.doctor.reach_of", lambda _: "internet")
    failures = failures_in(await findings_at(healthy.url))
    assert list(failures) == ["https", "invitations"]
    assert f"--public-url {healthy.url}/" in failures["invitations"]


async def test_a_store_that_is_down_or_will_be_thrown_away(start_server, start_redis, service):
    redis = await start_redis()
    server = await start_server(*service.flags, store=redis.url)
    redis.kill()
    assert "takes no moves" in failures_in(await findings_at(server.url))["store"]

    program = "import os.path; os.path.ismount = lambda _: False; import yourturn.__main__"
    on_heroku = await start_server(
        *service.flags, command=[sys.executable, "-c", program], env=os.environ | {"DYNO": "web.1"}
    )
    assert "Attach a volume" in failures_in(await findings_at(on_heroku.url))["store"]


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ((), "ok it takes moves"),
        (("--appendonly", "no"), "FAIL .* appendonly was no"),
        (("--rename-command", "CONFIG", ""), "note .* appendonly was hidden"),
    ],
)
async def test_a_redis_that_may_not_keep_moves(start_server, start_redis, service, flags, expected):
    redis = await start_redis(*flags)
    server = await start_server(*service.flags, store=redis.url)
    assert re.match(expected, (await findings_at(server.url))["store"])


async def test_a_flag_for_the_server_is_not_ignored_before_a_command():
    assert "--port is for the server" in await refusal_of("--port", str(free_port()), "doctor")
    before = ("--public-url", "https://games.example.org")
    assert "--public-url is for the server" in await refusal_of(*before, "rooms", "list")


async def test_no_server_and_no_address():
    findings = await findings_at(f"127.0.0.1:{free_port()}")
    assert "Check that the server runs" in findings["page"]
    assert "no server's address" in await refusal_of("doctor", "ftp://127.0.0.1")
