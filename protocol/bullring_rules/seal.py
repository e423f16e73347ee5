"""Commitments: a maker's proof, opened at the end, that the secret never changed."""

import hashlib

from bullring_rules.match import Match


def commitment(match: Match, maker: int, code: str, nonce: str) -> str:
    """A hash that binds the match, the seat, the rules and the code. `nonce` is 32 secret bytes, in hex."""
    rules = match.terms.rules
    flags = bytes([maker, rules.length, rules.secret_repeats, rules.guess_repeats, rules.leading_zero])
    texts = b"".join(bytes([len(text)]) + text.encode("ascii") for text in (match.id, rules.symbols, code))
    return hashlib.sha256(b"bullring seal 1\0" + bytes.fromhex(nonce) + flags + texts).hexdigest()
