"""The defaults on hosting platforms and in the image, behind stand-ins for the platforms' edges."""

import os
import re
import shlex
import tomllib
from pathlib import Path

import httpx
import pytest
import trustme
import yaml

from tests.support import forking
from tests.support.commands import json_of
from tests.support.players import Client
from tests.support.server import DEFAULT_STORE, YOURTURN
from tests.support.settings import settings_from
from tests.support.tunnels import edge
from tests.support.waiting import free_port
from yourturn.platforms import default_store, with_platform_defaults
from yourturn.settings import USUAL_PORT, Settings
from yourturn.web.addresses import own_site

ROOT = Path(__file__).parents[3]
VARIABLES = {
    "fly": {"FLY_APP_NAME": "games"},
    "render": {"RENDER": "true", "RENDER_EXTERNAL_HOSTNAME": "games.onrender.test"},
    "railway": {"RAILWAY_PROJECT_ID": "1", "RAILWAY_PUBLIC_DOMAIN": "games.railway.test"},
    "heroku": {"DYNO": "web.1"},
}
NAMING_HEADERS = ("x-forwarded-for", "cf-connecting-ip", "fly-client-ip", "x-real-ip")
DOCKERFILE = (ROOT / "Dockerfile").read_text().replace("\\\n", "")


@pytest.fixture
def on(monkeypatch):
    def enter(platform, **more):
        for name, value in (VARIABLES[platform] | more).items():
            monkeypatch.setenv(name, str(value))

    monkeypatch.delenv("REDIS_URL", raising=False)
    return enter


@pytest.fixture
def image(tmp_path):
    """The image's variables, with its folders under `tmp_path`."""
    words = shlex.split(re.search(r"^ENV (.*)", DOCKERFILE, re.MULTILINE)[1])
    variables = dict(word.split("=") for word in words if not word.startswith("PATH="))
    target, link = (
        tmp_path / path[1:] for path in re.search(r"ln \S+ (\S+) (\S+)", DOCKERFILE).groups()
    )
    target.mkdir()
    link.parent.mkdir(parents=True)
    link.symlink_to(target)
    return variables | {"XDG_DATA_HOME": f"{tmp_path}{variables['XDG_DATA_HOME']}"}


@pytest.mark.parametrize("platform", VARIABLES)
async def test_links_are_https_visitors_count_apart_and_metrics_are_private(
    on, platform, redis, start_server
):
    on(platform, REDIS_URL=redis.url)
    server = await start_server(store=DEFAULT_STORE)
    public = edge.Edge(server.port, getattr(edge, f"as_{platform}"))
    await public.start(source="127.0.0.9")
    forged = {**dict.fromkeys(NAMING_HEADERS, "203.0.113.1"), "x-forwarded-host": "forged.test"}
    for address in ("127.0.0.2", "127.0.0.3"):
        async with httpx.AsyncClient(
            base_url=public.url,
            transport=httpx.AsyncHTTPTransport(local_address=address, verify=False),
            headers={"host": "games.example.org", **forged},
        ) as http:
            assert (await http.get("/api/checkup")).json()["visitor"] == address
            made = (await http.post("/api/rooms", json={"game": "uno", "name": "Ana"})).json()
            assert made["url"] == f"https://games.example.org/r/{made['code']}"
            assert (await http.get("/metrics")).status_code == 404
    public.stop_accepting()
    assert (await server.http.get("/metrics")).is_success

    await server.restart()
    assert (await Client(made["code"], made["token"]).connect(server)).room["you"] == 0
    assert (await json_of("rooms", "show", made["code"]))["code"] == made["code"]


@pytest.mark.parametrize(
    ("platform", "words"),
    [
        ("fly", "Attach a volume at /data"),
        ("render", "Attach a disk at /var/data"),
        ("railway", "RAILWAY_RUN_UID=0"),
        ("heroku", "Key-Value Store"),
    ],
)
def test_the_image_refuses_a_disk_that_is_thrown_away_unless_the_store_is_named(
    on, image, monkeypatch, platform, words
):
    on(platform, **image)
    program = "import os.path; os.path.ismount = lambda _: False; import yourturn.__main__"
    status, (line,) = forking.run([YOURTURN[0], "-c", program, "--host=127.0.0.1", "--port=0"])
    assert status == 1
    assert words in line
    monkeypatch.setenv("YOURTURN_STORE", "mine.sqlite3")
    assert with_platform_defaults(Settings()).store == "mine.sqlite3"


async def test_a_volume_holds_the_rooms_and_keeps_them_when_a_redis_is_added(
    on, start_server, tmp_path
):
    on("railway", RAILWAY_VOLUME_MOUNT_PATH=tmp_path)
    server = await start_server(store=DEFAULT_STORE)
    assert "ready at https://games.railway.test/" in server.output
    assert f"Rooms are stored in {tmp_path}/rooms.sqlite3" in server.output
    assert (await server.http.get("/api/checkup")).json()["store_lasts"]
    on("railway", REDIS_URL="redis://127.0.0.1:1")
    assert default_store() == f"sqlite:///{tmp_path}/rooms.sqlite3"


def test_away_from_a_platform_redis_url_is_someone_elses(monkeypatch):
    monkeypatch.setenv("REDIS_URL", "redis://127.0.0.1:1")
    assert with_platform_defaults(Settings()) == Settings()


async def test_herokus_self_signed_redis_is_used(on, start_redis, open_store, tmp_path):
    pem, port = tmp_path / "redis.pem", free_port()
    trustme.CA().issue_cert("other.test").private_key_and_cert_chain_pem.write_to_path(pem)
    await start_redis(
        *("--tls-port", str(port), "--tls-auth-clients", "no"),
        *("--tls-cert-file", pem, "--tls-key-file", pem),
    )
    on("heroku", REDIS_URL=f"rediss://127.0.0.1:{port}")
    store = await open_store(default_store())
    await store.set_value("greeting", b"hello", replace=True)
    assert await store.get_value("greeting") == b"hello"


def test_the_shipped_files_attach_a_disk_where_the_server_looks_for_one(on, monkeypatch):
    fly = tomllib.loads((ROOT / "fly.toml").read_text())
    assert fly["http_service"]["internal_port"] == USUAL_PORT
    assert fly["http_service"]["auto_stop_machines"] == "off"
    (render,) = yaml.safe_load((ROOT / "render.yaml").read_text())["services"]
    mounts = {"render": render["disk"]["mountPath"], "fly": fly["mounts"]["destination"]}
    for platform, folder in mounts.items():
        on(platform)
        monkeypatch.setattr(os.path, "ismount", folder.__eq__)
        assert default_store() == f"sqlite:///{folder}/rooms.sqlite3"


async def test_the_image_keeps_its_rooms_in_data_and_its_own_address_to_itself(
    start_server, image, tmp_path
):
    assert "VOLUME" not in re.findall(r"^[A-Z]+", DOCKERFILE, re.MULTILINE)
    assert "PORT=" not in DOCKERFILE
    server = await start_server(store=DEFAULT_STORE, env=os.environ | image)
    assert own_site(settings_from(image)).reach == "device"
    assert (tmp_path / "data/rooms.sqlite3").exists()
    assert "--env YOURTURN_PUBLIC_URL=" in server.output
    code = (await server.make_room())["code"]
    for host, reach in [("localhost:9000", "device"), ("192.168.1.20:9000", "network")]:
        room = (await server.http.get(f"/api/rooms/{code}", headers={"host": host})).json()
        assert (room["url"], room["reach"]) == (f"http://{host}/r/{code}", reach)


def test_under_compose_the_nodes_have_a_way_out_and_the_store_has_none():
    compose = yaml.safe_load((ROOT / "docker-compose.yml").read_text())
    closed = {name for name, network in compose["networks"].items() if network}
    services = compose["services"]
    with_a_way_out = {name for name in services if set(services[name]["networks"]) - closed}
    assert with_a_way_out == {"caddy", "node1", "node2"}


async def test_metrics_answer_through_no_proxy_unless_the_host_says_so(start_server):
    private = await start_server("--public-url", "https://games.example.org")
    proxied = [{"x-forwarded-for": "203.0.113.1"}, {"via": "1.1 x"}, {"host": "games.example.org"}]
    for headers in proxied:
        assert (await private.http.get("/metrics", headers=headers)).status_code == 404
    assert (await private.http.get("/metrics")).is_success
    private.kill()
    public = await start_server("--public-metrics")
    assert (await public.http.get("/metrics", headers=proxied[0])).is_success
