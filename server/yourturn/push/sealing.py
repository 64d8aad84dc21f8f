"""Encrypts a message for one browser (RFC 8291), and signs it as this server (RFC 8292).

Importing this is slow, so it is left until someone subscribes.
"""

import time
from base64 import urlsafe_b64decode
from functools import lru_cache

import jwt
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec
from pydantic import AnyHttpUrl
from webpush import WebPush
from webpush.types import WebPushKeys, WebPushMessage, WebPushSubscription
from webpush.vapid import VAPID

from yourturn.push.services import origin_of
from yourturn_engine.rooms.subscriber import Subscription

AUTH_BYTES = 16
POINT_BYTES = 65
# Apple asks that a token be renewed no more often than this.
TOKEN_SECONDS = 3600
TOKENS_KEPT = 256


class _Vapid(VAPID):
    """The library's own takes only an email address as the subject, and a host gives us none."""

    def __init__(self, private_pem: bytes, public_pem: bytes) -> None:
        super().__init__(private_pem, public_pem)
        self._header_for = lru_cache(TOKENS_KEPT)(self._sign)

    def get_authorization_header(
        self, endpoint: AnyHttpUrl, subscriber: str, expiration: int
    ) -> str:
        period_start = int(time.time()) // TOKEN_SECONDS * TOKEN_SECONDS
        return self._header_for(origin_of(str(endpoint)), subscriber, period_start + expiration)

    def _sign(self, audience: str | None, subject: str, expires: int) -> str:
        claims = {"aud": audience, "exp": expires, "sub": subject}
        token = jwt.encode(claims, self.private_key, algorithm="ES256")
        return f"vapid t={token}, k={self.get_application_server_key(self.public_key)}"


class Sealer:
    def __init__(self, private_pem: bytes) -> None:
        public = serialization.load_pem_private_key(private_pem, None).public_key()
        public_pem = public.public_bytes(
            serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo
        )
        self._keys = private_pem, public_pem
        self._vapid = _Vapid(*self._keys)
        self.public_key = VAPID.get_application_server_key(public)

    def seal(self, subscription: Subscription, message: bytes) -> WebPushMessage:
        # A `WebPush` remembers its last subject, so threads cannot share one.
        push = WebPush(*self._keys, subscriber=subscription.contact)
        push.vapid = self._vapid
        keys = WebPushKeys(auth=subscription.auth, p256dh=subscription.p256dh)
        endpoint = AnyHttpUrl(subscription.endpoint)
        return push.get(message, WebPushSubscription(endpoint=endpoint, keys=keys))


def new_private_key() -> bytes:
    return VAPID.generate_keys()[0]


def are_usable_keys(p256dh: str, auth: str) -> bool:
    try:
        point, secret = (urlsafe_b64decode(f"{key}==") for key in (p256dh, auth))
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        return False
    return (len(point), len(secret)) == (POINT_BYTES, AUTH_BYTES)
