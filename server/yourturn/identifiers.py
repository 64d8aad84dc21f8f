"""Room codes, tokens and round secrets: all the randomness that the engine is handed."""

import hashlib
import secrets
import unicodedata

from yourturn_engine.errors import refuse
from yourturn_engine.rooms.member import Key

# No pair that looks alike (0 O, 1 I L, 2 Z, 5 S, 8 B, U V). Nine of these 23 carry 40.7 bits.
CODE_LETTERS = "34679ACDEFGHJKMNPQRTWXY"
CODE_LENGTH = 9


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def read_code(typed: str) -> str:
    """A code in any letter case, with whatever spaces or punctuation came along with it."""
    plain = unicodedata.normalize("NFKC", typed).upper()
    code = "".join(str(unicodedata.digit(letter, letter)) for letter in plain if letter.isalnum())
    if len(code) != CODE_LENGTH or not set(code) <= set(CODE_LETTERS):
        raise refuse("room_not_found")
    return code


def new_token() -> str:
    return secrets.token_urlsafe(24)


def key_of(token: str) -> Key:
    # A token is random, so there is nothing for a slow hash to protect.
    return hashlib.sha256(token.encode()).hexdigest()[:32]


def new_secret() -> str:
    return secrets.token_hex(32)


def new_check() -> str:
    return f"{secrets.randbelow(10_000):04}"
