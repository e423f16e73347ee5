"""A match played through `decide` and `apply` alone."""

from bullring_rules.commands import GiveHint, Guess, Reveal, SetSecret
from bullring_rules.decide import decide
from bullring_rules.events import apply
from bullring_rules.hints import score
from bullring_rules.match import Custody, Move, Role, Terms, due, new_match
from bullring_rules.seal import commitment

NONCE = "ab" * 32


class Table:
    """Seat 0 is the maker, unless it is a duel."""

    def __init__(self, *secrets, **terms):
        self.secrets = secrets
        role = Role.DUEL if len(secrets) == 2 else Role.MAKER
        self.match = new_match("0" * 32, Terms(**terms), ("Ann", "Bob"), role)
        for seat, secret in enumerate(secrets):
            carried = {
                Custody.REFEREE: SetSecret(secret),
                Custody.SEALED: SetSecret(commitment=commitment(self.match, seat, secret, NONCE)),
                Custody.IN_HEAD: SetSecret(),
            }
            self.send(seat, carried[self.match.terms.custody])

    def send(self, seat, command):
        events = decide(self.match, seat, command)
        for event in events:
            self.match = apply(self.match, event)
        return events

    def guess(self, code, seat=1):
        return self.send(seat, Guess(self.match.broken_by(seat).round, code))

    def answer(self):
        """Give every hint and reveal that is due, truthfully."""
        for _ in range(2):
            for seat, secret in enumerate(self.secrets):
                board = self.match.made_by(seat)
                if due(self.match, seat) is Move.HINT:
                    self.send(seat, GiveHint(board.round, *score(secret, board.guess)))
                elif due(self.match, seat) is Move.REVEAL:
                    self.send(seat, Reveal(secret, NONCE))

    def round(self, *codes):
        """One guess by seat 1, or in a duel by seat 0 and then seat 1."""
        for seat, code in enumerate(codes, 2 - len(codes)):
            self.guess(code, seat)
        self.answer()
        return self
