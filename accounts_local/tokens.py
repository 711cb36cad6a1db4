"""Secrets that a browser holds. The database keeps only their hashes."""

import hashlib
import re
import secrets

_SHAPE = re.compile(r"[\w-]{43}", re.ASCII)


def new_token() -> str:
    return secrets.token_urlsafe(32)


def is_token(text: str) -> bool:
    return _SHAPE.fullmatch(text) is not None


def digest(token: str) -> str:
    """A fast hash is enough: with so many random bits there is nothing to guess."""
    return hashlib.sha256(token.encode()).hexdigest()
