"""Commit and reveal: the only source of chance in a round."""

import hashlib
import hmac
from collections.abc import Sequence
from typing import TypeVar

BOT_ENTROPY = "0" * 32

T = TypeVar("T")


def commitment_to(secret: str) -> str:
    """The hash that is shown before anyone adds entropy. `secret` is in hex."""
    return hashlib.sha256(bytes.fromhex(secret)).hexdigest()


def link_before(link: str) -> str:
    """The value that comes before `link` in a device's hash chain."""
    return hashlib.sha256(link.encode()).hexdigest()[:32]


def digest_with(digest: str, link: str) -> str:
    """What stands for a round's links so far, once `link` has joined them. It starts empty."""
    return hashlib.sha256(f"{digest}:{link}".encode()).hexdigest()


class Dice:
    """A round's random stream, read from block `position` onwards."""

    def __init__(self, secret: str, entropy: Sequence[str], position: int = 0) -> None:
        self._key = bytes.fromhex(secret)
        self._prefix = ":".join(entropy).encode() + b":"
        self._keyed: hmac.HMAC | None = None
        self.position = position

    def __getstate__(self) -> dict[str, object]:
        """For `copy` and `pickle`, which cannot take an HMAC."""
        return {**vars(self), "_keyed": None}

    def below(self, bound: int) -> int:
        # Setting the key up costs more than a block does, so it is done once.
        keyed = self._keyed = self._keyed or hmac.new(self._key, self._prefix, "sha256")
        while True:
            block = keyed.copy()
            block.update(b"%d" % self.position)
            self.position += 1
            value = int.from_bytes(block.digest()[:8], "big")
            # Values in the last, partial run of `bound` would favour small results.
            if value < 2**64 - 2**64 % bound:
                return value % bound

    def roll(self) -> int:
        return self.below(6) + 1

    def shuffled(self, items: Sequence[T]) -> list[T]:
        result = list(items)
        for index in range(len(result) - 1, 0, -1):
            other = self.below(index + 1)
            result[index], result[other] = result[other], result[index]
        return result
