"""Servers that carry their websockets in each of the ways that the product can."""

import pytest

from tests.support.asgi_hosts import UvicornServer
from tests.support.server import Server, yourturn_with

# Python refuses to import a module whose entry is None, as if it were not installed.
SET_UP = {"picows": "pass", "asgi": "import sys; sys.modules['picows'] = None"}
# ASGI again, with the frames left to a server that we have not adjusted.
PLAIN_UVICORN = "uvicorn"

on_each_transport = pytest.mark.parametrize("transport", SET_UP)
under_the_command = pytest.mark.parametrize("server", SET_UP, indirect=True)
# ASGI shows an app no single frames, so with it these bounds are up to uvicorn.
with_picows = pytest.mark.parametrize("server", ["picows"], indirect=True)


def yourturn_on(transport, setting="pass"):
    """The command. It is made to use ASGI as a host would come to: by having no picows."""
    *python, program = yourturn_with(setting)
    return [*python, f"{SET_UP[transport]}; {program}"]


def server_on_each_transport(hosts=(*SET_UP, PLAIN_UVICORN)):
    """A `server` fixture for one module, whose tests then run once on each of `hosts`."""

    @pytest.fixture(scope="module", params=hosts)
    async def server(request, tmp_path_factory):
        folder = tmp_path_factory.mktemp(request.param)
        if request.param == PLAIN_UVICORN:
            host = UvicornServer(folder, "yourturn.asgi:app", YOURTURN_NO_RATE_LIMITS="1")
        else:
            host = Server(folder, "--no-rate-limits", command=yourturn_on(request.param))
        try:
            yield await host.start()
        finally:
            await host.close()
        assert ("picows cannot load" in host.output) == (request.param == "asgi")
        assert "Traceback" not in host.output, host.output

    return server
