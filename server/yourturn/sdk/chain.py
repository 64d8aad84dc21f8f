"""A hash chain, of which each move reveals one link. See docs/fair-play.md."""

import secrets

from yourturn_engine.fair import link_before

LINKS = 2048


class Chain:
    def __init__(self) -> None:
        self._next: dict[str, str] = {}
        # The seed is hashed before its first use, so that it is itself no link.
        value = link_before(secrets.token_hex(16))
        for _ in range(LINKS):
            value, link = link_before(value), value
            self._next[value] = link
        self.head = value

    def after(self, value: str | None) -> str | None:
        """None if `value` is not of this chain, or is its last."""
        return self._next.get(value or "")
