"""Cloudflare's update service on loopback, as cloudflared's own updater reads it."""

import hashlib
import io
import json
import tarfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Updater(ThreadingHTTPServer):
    """It has nothing until `publish`. `pages` maps each path to its body."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/"
        self.requests, self.pages = [], {}
        threading.Thread(target=self.serve_forever, args=(0.01,)).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def publish(self, program, name="cloudflared-linux-amd64", **changes):
        release = {
            "version": "2026.1.0",
            "url": f"{self.url}releases/{name}",
            "checksum": hashlib.sha256(program).hexdigest(),
            "compressed": name.endswith(".tgz"),
            "shouldUpdate": True,
            "error": "",
        }
        self.pages["/"] = json.dumps(release | changes).encode()
        self.pages[f"/assets/{name}"] = packed(program) if name.endswith(".tgz") else program


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        body = self.server.pages.get(self.path.partition("?")[0])
        # The files are on GitHub, which redirects to its storage.
        if self.path.startswith("/releases/"):
            self.send_response(302)
            self.send_header("Location", self.path.replace("releases", "assets"))
        else:
            self.send_response(503 if body is None else 200)
        self.end_headers()
        self.wfile.write(body or b"")

    def log_message(self, *_):
        pass


def packed(program):
    archive, entry = io.BytesIO(), tarfile.TarInfo("cloudflared")
    entry.size = len(program)
    with tarfile.open(fileobj=archive, mode="w:gz") as entries:
        entries.addfile(entry, io.BytesIO(program))
    return archive.getvalue()
