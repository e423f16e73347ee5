"""Random legal and illegal moves, drops, resends and restarts, against a model that shares no code."""

import asyncio
import tempfile
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import Phase, settings, stateful
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from tests.server.peer import NONCE, frame, kinds, seal
from tests.server.venues import Ring

LIMIT = 3
RULES = {"length": 2, "symbols": "123", "max_guesses": LIMIT}
SECRETS = ["12", "13", "21", "23", "31", "32"]
GUESSES = [*SECRETS, "11", "33"]
seats = st.sampled_from([0, 1])
codes = st.sampled_from([*GUESSES, "1", "14", "123"])
moves = st.lists(st.tuples(seats, st.sampled_from(SECRETS), st.integers(0, 9)), min_size=3, max_size=8)


def hint_for(secret, guess):
    bulls = sum(a == b for a, b in zip(secret, guess, strict=True))
    return bulls, (Counter(secret) & Counter(guess)).total() - bulls


class Model:
    """One match with honest makers. Each dict is keyed by the seat of a board's maker."""

    def __init__(self, makers, is_sealed):
        self.makers, self.is_sealed = makers, is_sealed
        self.secrets, self.ending, self.owing = {}, None, set()
        self.guesses = {maker: [] for maker in makers}
        self.hinted = dict.fromkeys(makers, 0)

    @property
    def outcome(self):
        return None if self.owing else self.ending

    @property
    def round_is_in(self):
        return len({len(guesses) for guesses in self.guesses.values()}) == 1

    def legal(self, seat):
        """The kind of the move that is due from a seat, and its turn."""
        if self.ending:
            return ("REVEAL", None) if seat in self.owing else None
        if seat in self.makers and seat not in self.secrets:
            return "SET_SECRET", None
        if seat in self.makers and self.round_is_in and self.hinted[seat] < len(self.guesses[seat]):
            return "HINT", len(self.guesses[seat])
        if 1 - seat in self.secrets and len(self.guesses[1 - seat]) == min(self.hinted.values()):
            return "GUESS", len(self.guesses[1 - seat]) + 1
        return None

    def play(self, seat, kind, code):
        if kind == "SET_SECRET":
            self.secrets[seat] = code
        elif kind == "REVEAL":
            self.owing.remove(seat)
        elif kind == "HINT":
            self._hint([seat])
        else:
            self.guesses[1 - seat].append(code)
            if self.round_is_in and not self.is_sealed:
                self._hint(self.makers)

    def _hint(self, makers):
        for maker in makers:
            self.hinted[maker] += 1
        if len(set(self.hinted.values())) > 1:
            return
        solvers = [1 - maker for maker in self.makers if self.guesses[maker][-1] == self.secrets[maker]]
        if solvers:
            self._stop("solved", solvers[0] if len(solvers) == 1 else None)
        elif self.hinted[makers[0]] == LIMIT:
            self._stop("out-of-guesses", self.makers[0] if len(self.makers) == 1 else None)

    def _stop(self, reason, winner):
        self.ending, self.owing = (reason, winner), set(self.secrets if self.is_sealed else ())

    def resign(self, seat):
        if self.ending is None:
            self._stop("resigned", 1 - seat)
            self.owing.discard(seat)
        elif seat in self.owing:
            self.ending, self.owing = ("resigned", 1 - seat), set()

    def turns(self, maker):
        guesses = self.guesses[maker][: self.hinted[maker]]
        return [(guess, *hint_for(self.secrets[maker], guess)) for guess in guesses]

    def waiting_guess(self, maker, seat):
        if self.ending or self.hinted[maker] == len(self.guesses[maker]):
            return None
        return self.guesses[maker][-1] if self.round_is_in or seat == 1 - maker else ""


class Table(RuleBasedStateMachine):
    def __init__(self, role, custody):
        super().__init__()
        self.terms = role, custody
        self.runner, self.folder = asyncio.Runner(), tempfile.TemporaryDirectory()
        self.run, self.ring = self.runner.run, Ring(Path(self.folder.name))
        self.made, self.finished = [], 0

    def teardown(self):
        self.run(self.ring.stop())
        self.runner.close()
        self.folder.cleanup()

    @initialize(moves=moves)
    def sit_down(self, moves):
        role, custody = self.terms
        self.run(self.ring.start())
        self.peers = list(self.run(self.ring.pair(role, rules=RULES, custody=custody)))
        self.watcher = self.run(self.ring.watch())
        self.model = Model([0, 1] if role == "duel" else [0], custody == "sealed")
        self.move(moves)

    def fields(self, seat, kind, turn, code):
        model = self.model
        if kind == "SET_SECRET" and model.is_sealed:
            return {"commitment": seal(self.peers[seat].match, seat, code)}
        if kind == "REVEAL":
            return {"code": model.secrets[seat], "nonce": NONCE}
        if kind == "HINT":
            bulls, cows = hint_for(model.secrets[seat], model.guesses[seat][-1])
            return {"turn": turn, "bulls": bulls, "cows": cows}
        return {"turn": turn, "code": code}

    @precondition(lambda self: not self.model.outcome)
    @rule(moves=moves)
    def move(self, moves):
        """Some guesses are right. Some moves are sent as the link or the server falls, and sent again."""
        for seat, code, luck in moves:
            if self.model.outcome:
                return
            seat = seat if self.model.legal(seat) else 1 - seat
            kind, turn = self.model.legal(seat)
            if kind == "GUESS" and luck in (1, 2, 3):
                code = self.model.secrets[1 - seat]
            fields = self.fields(seat, kind, turn, code)
            if luck >= 8:
                self.peers[seat].write(frame(kind, **fields))
                self.restart() if luck == 9 else self.drop(seat)
            self.run(self.peers[seat].do(kind, **fields))
            self.model.play(seat, kind, code)
            self.made.append((seat, kind, fields))
            self.everyone_sees_the_model()

    @precondition(lambda self: self.made and not self.model.ending)
    @rule(which=st.integers(0, 20))
    def resend(self, which):
        seat, kind, fields = self.made[which % len(self.made)]
        assert kinds(self.run(self.peers[seat].ask(kind, **fields))) == ["VIEW"]

    @rule(seat=seats, turn=st.integers(-1, LIMIT + 1), code=codes)
    def guess_at_random(self, seat, turn, code):
        model = self.model
        replies = kinds(self.run(self.peers[seat].ask("GUESS", turn=turn, code=code)))
        if model.legal(seat) == ("GUESS", turn) and code in GUESSES:
            assert "ERROR" not in replies
            model.play(seat, "GUESS", code)
        else:
            made = model.guesses.get(1 - seat, [])[: model.hinted.get(1 - seat) if model.ending else None]
            assert replies == ["VIEW" if (turn, code) in enumerate(made, 1) else "ERROR"]

    @rule(seat=seats, kind=st.sampled_from(["SET_SECRET", "HINT", "REVEAL", "JOIN", "NONSENSE"]))
    def blunder(self, seat, kind):
        if kind != "REVEAL" or seat not in self.model.owing:
            self.run(self.peers[seat].refused(kind, name="Eve", code="11", turn=9, bulls=0, cows=0))

    @precondition(lambda self: len(self.made) > 2)
    @rule(seat=seats)
    def resign(self, seat):
        self.run(self.peers[seat].do("RESIGN"))
        self.model.resign(seat)

    @precondition(lambda self: self.model.outcome)
    @rule(first=seats, restarts=st.booleans(), moves=moves)
    def rematch(self, first, restarts, moves):
        self.run(self.peers[first].do("REMATCH"))
        if restarts:
            self.restart()
        self.run(self.peers[1 - first].do("REMATCH"))
        self.model = Model(sorted(1 - maker for maker in self.model.makers), self.model.is_sealed)
        self.made, self.finished = [], self.finished + 1
        self.everyone_sees_the_model()
        self.move(moves)

    @rule(seat=seats)
    def drop(self, seat):
        self.peers[seat].close()
        self.peers[seat] = self.run(self.ring.resume(self.peers[seat]))

    @rule()
    def restart(self):
        self.run(self.ring.restart())
        self.peers = [self.run(self.ring.resume(peer)) for peer in self.peers]
        self.watcher = self.run(self.ring.watch())

    @invariant()
    def everyone_sees_the_model(self):
        model = self.model
        for peer in (*self.peers, self.watcher):
            assert self.run(peer.outcome()) == model.outcome
            assert peer.view["series"]["played"] == self.finished + bool(model.outcome)
            assert [board["maker"] for board in peer.match["boards"]] == model.makers
            for maker in model.makers:
                board = peer.board(maker)
                assert [tuple(turn.values()) for turn in board["turns"]] == model.turns(maker)
                assert (board["ready"], board["owed"]) == (maker in model.secrets, maker in model.owing)
                assert board["guess"] == model.waiting_guess(maker, peer.seat)
                may_know = model.outcome or peer.seat == maker
                assert board["secret"] in (None, model.secrets.get(maker) if may_know else None)
                if may_know and not model.is_sealed:
                    assert board["secret"] == model.secrets.get(maker)


@pytest.mark.parametrize("custody", ["referee", "sealed"])
@pytest.mark.parametrize("role", ["maker", "duel"])
def test_the_server_agrees_with_the_model(role, custody):
    # Shrinking would restart the server thousands of times, and outlast the test's time limit.
    quick = settings(max_examples=12, stateful_step_count=20, phases=[Phase.generate])
    stateful.run_state_machine_as_test(lambda: Table(role, custody), settings=quick)
