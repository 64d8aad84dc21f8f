import asyncio
import os
import re
import signal
import socket
from asyncio.proactor_events import BaseProactorEventLoop
from pathlib import Path
from unittest.mock import Mock

import pytest
import typer

from tests.support import forking
from tests.support.server import YOURTURN
from tests.support.settings import settings_from
from tests.support.waiting import free_port, until
from yourturn.cli import app
from yourturn.cli.listening import accept_past_errors
from yourturn.settings import Settings, variable_for, warn_of_misspelt_variables


def complaint(*flags):
    returncode, (line,) = forking.run([*YOURTURN, "--host", "127.0.0.1", *flags])
    assert returncode == 1
    return line


def test_a_busy_port_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        line = complaint("--port", str(port), "--store", f"sqlite:///{tmp_path}/rooms.db")
    assert f"Port {port} is already in use" in line


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--store", "sqlite:///{notes}/rooms.db"], "Cannot write to the store"),
        (["--store", "sqlite:///{notes}"], "not a database"),
        (["--store", "postgres://db"], "--store takes"),
        (["--store", "sqlite:///{notes.parent}"], "it is a folder"),
        (["--host", "127.0.0.1:9000"], "with no port"),
        (["--public-url", "example.org"], "https://"),
        (["--public-url", "https://example.org/api"], "which the server uses"),
        (["--trusted-proxies", "caddy, 10.0.0.1/8"], "takes IP addresses"),
        (["--store", "rediss://127.0.0.1:1?ssl_ca_certs={notes}.pem"], "notes.txt.pem"),
    ],
)
def test_a_flag_that_cannot_work_gets_one_line(tmp_path, flags, words):
    notes = tmp_path / "notes.txt"
    notes.write_text("Not a database, and not a folder either.")
    flags = [flag.format(notes=notes) for flag in flags]
    assert words in complaint("--port", str(free_port()), *flags)
    assert notes.read_text() == "Not a database, and not a folder either."


async def test_a_variable_does_a_flags_job_and_the_address_is_printed_as_a_qr_code(start_server):
    variables = {**os.environ, "YOURTURN_PUBLIC_URL": " https://example.org/games "}
    server = await start_server(env={**variables, "PYTHONUTF8": "1"}, fresh=True)
    made = await server.make_room()
    assert made["url"] == f"https://example.org/games/r/{made['code']}"
    assert "https://example.org/games/\n" in server.output
    assert "█" in server.output


async def test_the_qr_code_is_left_out_where_it_cannot_be_written(start_server):
    variables = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    server = await start_server("--public-url", "https://example.org", env=variables)
    assert server.output.endswith("Anyone with this address can play.\n")


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGHUP])
async def test_a_stop_leaves_the_store_in_one_file_that_can_be_copied(start_server, stop):
    server = await start_server(preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL))
    made = await server.make_room()
    server.process.send_signal(stop)
    assert await asyncio.to_thread(server.process.wait) == 0
    assert made["code"].encode() in server.database.read_bytes()
    assert list(server.database.parent.glob("*-wal")) == []
    assert f"Rooms are stored in {server.database}" in server.output


@pytest.mark.parametrize(
    ("variables", "port"),
    [
        ({}, 8000),
        ({"PORT": " 5000 "}, 5000),
        ({"PORT": "5000", "YOURTURN_PORT": "6000"}, 6000),
        ({"PORT": "5000", "YOURTURN_PORT": " "}, 5000),
        ({"port": "5000", "yourturn_port": "6000"}, 8000),
        ({"YOURTURN_PORT": "tcp://10.96.0.7:80"}, 8000),
    ],
)
def test_the_port_follows_the_conventions_of_platforms(variables, port):
    assert settings_from(variables).port == port


def test_the_command_takes_a_platforms_port_beside_the_variable_of_kubernetes(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        monkeypatch.setenv("PORT", str(port))
        monkeypatch.setenv("YOURTURN_PORT", "tcp://10.96.0.7:80")
        assert f"Port {port} is already in use" in complaint()
    monkeypatch.setenv("PORT", "eighty")
    assert "PORT cannot be 'eighty'" in complaint()


async def test_on_windows_a_failed_accept_does_not_close_the_listener():
    """Through the code of Windows' own loop, with a stand-in for the system call."""

    async def serve_with(accept):
        results = [OSError(64, "The specified network name is no longer available"), ("phone", ())]

        async def accept_ex(_listener):
            result = results.pop(0) if results else await asyncio.Future()
            if isinstance(result, OSError):
                raise result
            return result

        loop = Mock(call_soon=asyncio.get_running_loop().call_soon, _accept_futures={})
        loop.is_closed.return_value = loop._debug = False
        loop._proactor.accept = lambda one: asyncio.ensure_future(accept(accept_ex, one))
        with socket.create_server(("127.0.0.1", 0)) as listener:
            BaseProactorEventLoop._start_serving(loop, Mock(), listener)
            await until(lambda: loop._make_socket_transport.called or listener.fileno() == -1)
            for waiting in loop._accept_futures.values():
                waiting.cancel()
            return listener.fileno() != -1

    assert not await serve_with(lambda accept, listener: accept(listener))
    assert await serve_with(accept_past_errors)


async def test_under_nohup_with_a_plain_path_and_a_misspelt_variable(start_server, tmp_path):
    server = await start_server(
        store=str(tmp_path / "club.sqlite3"),
        env={**os.environ, "YOURTURN_PASSWORD": "hunter2"},
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN),
    )
    assert f"Rooms are stored in {tmp_path / 'club.sqlite3'}" in server.output
    assert "YOURTURN_PASSWORD is ignored. Did you mean YOURTURN_ROOM_PASSWORD?" in server.output
    assert "hunter2" not in server.output
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    ignored = int(re.search(r"SigIgn:\s*(\w+)", status)[1], 16)
    assert ignored >> (signal.SIGHUP - 1) & 1


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("YOURTURN_KEEPDAYS", "YOURTURN_KEEP_DAYS"),
        ("YOURTURN_ALLOW_ORIGINS", "YOURTURN_ALLOW_ORIGIN"),
        ("YOURTURN_TRUSTED_PROXY", "YOURTURN_TRUSTED_PROXIES"),
        ("yourturn_store", "YOURTURN_STORE"),
    ],
)
def test_a_misspelt_variable_is_named(caplog, name, meant):
    warn_of_misspelt_variables({name: "1"})
    assert caplog.messages == [f"{name} is ignored. Did you mean {meant}?"]


def test_real_variables_and_those_of_kubernetes_are_not_called_misspelt(caplog):
    flags = {option.name for option in typer.main.get_command(app).params} - {"show_version"}
    assert flags == set(Settings.model_fields)
    real = map(variable_for, flags)
    of_services = {
        "YOURTURN_SERVICE_HOST": "10.96.0.7",
        "YOURTURN_SERVICE_PORT": "80",
        "YOURTURN_PORT_80_TCP_PORT": "80",
        "YOURTURN_DB_PORT": "tcp://10.96.0.8:6379",
    }
    warn_of_misspelt_variables({**dict.fromkeys(real, "1"), **of_services})
    assert caplog.messages == []
