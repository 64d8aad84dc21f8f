"""A stand-in push service on loopback, and the browsers' side of it.

It follows RFC 8291 and RFC 8292 by itself, and shares no code with the server's library.
"""

import asyncio
import base64
import contextlib
import json
import secrets
import time

from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from tests.support.waiting import until


def encoded(data):
    return base64.urlsafe_b64encode(data).rstrip(b"=").decode()


def decoded(text):
    return base64.urlsafe_b64decode(text + "==")


def point_at(data):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), data)


def derive(secret, salt, info, length):
    return HKDF(hashes.SHA256(), length, salt, info).derive(secret)


class Device:
    """One subscription. `answers` are given next, after which each is 201.

    An answer is a status, or (status, headers, body).
    """

    def __init__(self, origin, server_key):
        self.path = f"/push/{secrets.token_hex(8)}"
        self.server_key = server_key
        self.messages, self.headers, self.claims, self.answers = [], [], [], []
        self.requests = 0
        self.answering = asyncio.Event()
        self.answering.set()
        self._taken = 0
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        self._public = self._key.public_key().public_bytes(
            serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
        )
        keys = {"p256dh": encoded(self._public), "auth": encoded(self._auth)}
        self.subscription = {"endpoint": origin + self.path, "keys": keys}

    @property
    def kinds(self):
        return [message["kind"] for message in self.messages]

    async def next(self):
        await until(lambda: len(self.messages) > self._taken)
        self._taken += 1
        return self.messages[self._taken - 1]

    def decrypt(self, body):
        salt, sender, ciphertext = body[:16], body[21:86], body[86:]
        assert body[20] == len(sender)
        shared = self._key.exchange(ec.ECDH(), point_at(sender))
        secret = derive(shared, self._auth, b"WebPush: info\0" + self._public + sender, 32)
        key = derive(secret, salt, b"Content-Encoding: aes128gcm\0", 16)
        nonce = derive(secret, salt, b"Content-Encoding: nonce\0", 12)
        padded = AESGCM(key).decrypt(nonce, ciphertext, None).rstrip(b"\0")
        assert padded.endswith(b"\2")
        return json.loads(padded[:-1])


class PushService:
    def __init__(self):
        self.faults = []
        self._devices = {}

    async def start(self):
        self._listener = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.origin = f"http://127.0.0.1:{self._listener.sockets[0].getsockname()[1]}"
        # A server with this flag sends to no other service.
        self.flags = ("--push-services", self.origin)
        return self

    def close(self):
        self._listener.close()
        assert self.faults == []

    def device(self, server_key):
        device = Device(self.origin, server_key)
        self._devices[device.path] = device
        return device

    async def subscribe(self, server, code, token, language="en"):
        device = self.device((await server.http.get("/api/push")).json()["key"])
        response = await server.http.post(
            f"/api/rooms/{code}/subscriptions",
            json={**device.subscription, "language": language},
            headers={"Authorization": f"Bearer {token}"},
        )
        assert response.status_code == 201, response.text
        device.id = response.json()["id"]
        return device

    async def _serve(self, reader, writer):
        with contextlib.closing(writer), contextlib.suppress(OSError, EOFError):
            first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
            headers = {name.lower(): value for name, value in (one.split(": ", 1) for one in lines)}
            body = await reader.readexactly(int(headers.get("content-length", 0)))
            method, path, _ = first.split()
            try:
                answer = await self._receive(path, headers, body) if method == "POST" else 404
            except Exception as fault:
                self.faults.append((first, repr(fault)))
                answer = 400
            status, more, text = answer if isinstance(answer, tuple) else (answer, {}, b"")
            fields = {"Location": f"{self.origin}/elsewhere", "Connection": "close", **more}
            head = "".join(f"{name}: {value}\r\n" for name, value in fields.items())
            writer.write(f"HTTP/1.1 {status} -\r\n{head}\r\n".encode() + text)

    async def _receive(self, path, headers, body):
        device = self._devices[path]
        claims = self._verify(headers["authorization"], device.server_key)
        assert headers["content-encoding"] == "aes128gcm"
        assert int(headers["ttl"]) > 0
        assert len(body) <= 4096
        message = device.decrypt(body)
        device.requests += 1
        await device.answering.wait()
        if device.answers:
            return device.answers.pop(0)
        device.messages.append(message)
        device.headers.append(headers)
        device.claims.append(claims)
        return 201

    def _verify(self, authorization, server_key):
        token, key = authorization.removeprefix("vapid t=").split(", k=")
        assert key == server_key
        signed, _, signature = token.rpartition(".")
        halves = decoded(signature)[:32], decoded(signature)[32:]
        der = utils.encode_dss_signature(*map(int.from_bytes, halves))
        point_at(decoded(key)).verify(der, signed.encode(), ec.ECDSA(hashes.SHA256()))
        claims = json.loads(decoded(signed.split(".")[1]))
        assert claims["aud"] == self.origin
        assert time.time() < claims["exp"] <= time.time() + 24 * 3600
        assert claims["sub"].startswith(("mailto:", "https://"))
        assert "localhost" not in claims["sub"]
        return claims
