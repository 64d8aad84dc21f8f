"""An SSH server on loopback that plays localhost.run, for the real OpenSSH client."""

import asyncio
import contextlib
import shutil

import asyncssh

from tests.support.tunnels import edge

WELCOME = "Welcome to localhost.run!\nTo set up custom domains go to https://admin.invalid/\n"
QR_CODE = "\x1b[7m  \x1b[0m" * 30


class Login(asyncssh.SSHServer):
    def connection_made(self, connection):
        self._connection = connection

    def begin_auth(self, username):
        return username != "nokey"

    async def server_requested(self, host, port):
        assert port == 80
        connection = self._connection

        async def carry(reader, writer):
            with contextlib.suppress(asyncssh.Error), contextlib.closing(writer):
                answers, requests = await connection.open_connection(host, port, "127.0.0.1", 1)
                await asyncio.gather(edge.copy(reader, requests), edge.copy(answers, writer))

        forwarding = await asyncio.start_server(carry, "127.0.0.1", 0)
        connection.set_extra_info(forwarded_port=forwarding.sockets[0].getsockname()[1])
        # The connection closes it, as it would a listener of its own.
        return forwarding


@contextlib.asynccontextmanager
async def relay(stand_ins, rewrite="as_documented_relay", first_request_only=False):
    """Installs an `ssh` that leads here. `rewrite` names a function of `edge`."""
    folder = stand_ins.folder

    async def announce(session):
        """It changes the name when `rename` appears."""
        assert session.command == "--inject-http-proxy-headers"
        session.stdout.write(WELCOME)
        # Like a login shell, it ends with its input.
        while not (session.is_closing() or session.stdin.at_eof()):
            port = session.get_extra_info("forwarded_port")
            public = edge.Edge(port, getattr(edge, rewrite), first_request_only=first_request_only)
            await public.start()
            name = public.url.removeprefix("http://")
            session.stdout.write(
                f"{name} tunneled with tls termination, {public.url}\r\n{QR_CODE}\n"
            )
            while not (session.is_closing() or session.stdin.at_eof() or _take(folder / "rename")):
                await asyncio.sleep(0.02)
            public.stop_accepting()
        session.close()

    key = asyncssh.generate_private_key("ssh-ed25519")
    server = await asyncssh.listen(
        "127.0.0.1", 0, server_factory=Login, server_host_keys=[key], process_factory=announce
    )
    options = [
        *("-F", "none", "-p", str(server.get_port()), "-o", "IdentityAgent=none"),
        *("-o", "PubkeyAuthentication=no", "-o", f"UserKnownHostsFile={folder}/known_hosts"),
    ]
    stand_ins.install("ssh").configure(relay={"ssh": shutil.which("ssh"), "options": options})
    with contextlib.closing(server):
        yield


def _take(switch):
    is_on = switch.exists()
    if is_on:
        switch.unlink()
    return is_on
