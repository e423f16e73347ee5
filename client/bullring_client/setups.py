"""The four ways to sit down to a game, each with the defaults that suit it."""

from msgspec.structs import replace

from bullring_client.bot import Bot
from bullring_client.saves import Kind, Setup
from bullring_client.settings import load_settings, remember
from bullring_protocol.address import Address
from bullring_protocol.limits import DEFAULT_PORT
from bullring_protocol.requests import Join, Wishes
from bullring_rules.errors import BullringError
from bullring_rules.match import Custody, Role


def player_name(given: str | None) -> str:
    """A name that is given is remembered for the next time."""
    if given:
        remember(name=given)
    return given or load_settings().player_name


def against_computer(
    name: str | None, role: Role, wishes: Wishes, strategy: str, seed: int | None = None
) -> Setup:
    # The computer does not mind a mended hint, and after a rematch it will have had both roles.
    wishes = Bot(strategy).fitted(replace(wishes, mend=wishes.mend is not False), Role.DUEL)
    return Setup(Kind.COMPUTER, Join(player_name(name), role, terms=wishes), strategy=strategy, seed=seed)


def hot_seat(role: Role, wishes: Wishes) -> Setup:
    if role is Role.DUEL and wishes.clock:
        raise BullringError("A duel at one keyboard can have no clock: both clocks would run at once.")
    first_role = Role.DUEL if role is Role.DUEL else Role.MAKER
    return Setup(Kind.HOT_SEAT, Join("Player 1", first_role, terms=wishes))


def hosting(
    name: str | None,
    role: Role | None,
    wishes: Wishes,
    *,
    private: bool = False,
    bind: str | None = None,
    port: int = DEFAULT_PORT,
) -> Setup:
    # One of the players runs the server, so by default the server is not trusted with a secret.
    wishes = replace(wishes, custody=wishes.custody or Custody.SEALED)
    return Setup(Kind.HOST, Join(player_name(name), role, terms=wishes, private=private), bind, port)


def joining(address: Address | None, join: Join) -> Setup:
    """With no address, the server is yet to be found."""
    if address is None:
        return Setup(Kind.GUEST, join)
    remember(server=address.short)
    return Setup(Kind.GUEST, join, address.host, address.port)
