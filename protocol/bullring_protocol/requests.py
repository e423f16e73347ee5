"""The messages that a client sends. The five moves of the game are the commands of the rules."""

from msgspec import Struct
from msgspec.structs import asdict

from bullring_protocol.names import check_names
from bullring_rules.commands import GiveHint, Guess, Hex32, Resign, Reveal, SetSecret
from bullring_rules.match import Custody, Role, Terms
from bullring_rules.rules import Rules


class Wishes(Struct, frozen=True, omit_defaults=True):
    """The terms that a player asks for. None takes what the room has, or the default in a new room."""

    rules: Rules | None = None
    custody: Custody | None = None
    clock: int | None = None
    series: int | None = None
    coach: bool | None = None
    mend: bool | None = None

    def terms(self) -> Terms:
        return Terms(**{field: wish for field, wish in asdict(self).items() if wish is not None})

    def unmet_by(self, terms: Terms) -> str | None:
        """The first field in which `terms` differ from what is asked."""
        if self.rules and self.rules != terms.rules and not self.rules.same_game(terms.rules):
            return "rules"
        others = ("custody", "clock", "series", "coach", "mend")
        return next((f for f in others if getattr(self, f) not in (None, getattr(terms, f))), None)


class Hello(Struct, frozen=True, tag="HELLO"):
    version: int


class Ping(Struct, frozen=True, tag="PING"):
    pass


class ListRooms(Struct, frozen=True, tag="LIST"):
    pass


class Join(Struct, frozen=True, tag="JOIN", omit_defaults=True):
    name: str
    role: Role | None = None
    room: str | None = None
    code: str | None = None
    terms: Wishes = Wishes()
    private: bool = False
    keep_role: bool = False
    bot: str | None = None
    """What a bot says of its strategy; None for a person."""
    token: Hex32 | None = None
    """With a token of its own choosing, a client may resend JOIN and still hold only one seat."""

    def __post_init__(self) -> None:
        check_names(self.name, self.room, self.code, self.bot)


class Resume(Struct, frozen=True, tag="RESUME"):
    token: Hex32


class Watch(Struct, frozen=True, tag="WATCH", omit_defaults=True):
    room: str | None = None
    code: str | None = None

    def __post_init__(self) -> None:
        check_names(self.room, self.code)


class Rematch(Struct, frozen=True, tag="REMATCH"):
    pass


class Leave(Struct, frozen=True, tag="LEAVE"):
    pass


Play = SetSecret | Guess | GiveHint | Reveal | Resign
Request = Hello | Ping | ListRooms | Join | Resume | Watch | Rematch | Leave | Play


def tag_of(request: Request) -> str:
    """The request's `type` on the wire."""
    return str(request.__struct_config__.tag)
