"""What a seat can ask of a match. Each but `Forfeit` is also a message on the wire, under its tag."""

from typing import Annotated

from msgspec import Meta, Struct

from bullring_rules.match import Reason

Hex32 = Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]
"""32 bytes, in lower-case hex."""


class SetSecret(Struct, frozen=True, tag="SET_SECRET", omit_defaults=True):
    code: str | None = None
    commitment: Hex32 | None = None


class Guess(Struct, frozen=True, tag="GUESS"):
    turn: int
    code: str


class GiveHint(Struct, frozen=True, tag="HINT"):
    turn: int
    bulls: int
    cows: int


class Reveal(Struct, frozen=True, tag="REVEAL", omit_defaults=True):
    code: str
    nonce: Hex32 | None = None


class Resign(Struct, frozen=True, tag="RESIGN", omit_defaults=True):
    """A seat that gives up owes no secret, and may show it here."""

    code: str | None = None
    nonce: Hex32 | None = None


class Forfeit(Struct, frozen=True):
    """The server's word that a seat's time is up, or with `both` that the other's is too."""

    reason: Reason
    both: bool = False


Command = SetSecret | Guess | GiveHint | Reveal | Resign | Forfeit
