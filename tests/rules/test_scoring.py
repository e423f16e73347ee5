from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bullring_rules.errors import Refusal
from bullring_rules.hints import Turn, first_misfit, score

KNOWN = {
    "4271": "1234:12",
    "3298": "1235:11 1278:20 3298:40",
    "2950": "1234:01 5678:01 9012:03 3456:10 0958:21 9387:01 8765:01",
    "1234": "1235:30 1111:10",
    "1243": "8876:00",
    "0359": "0395:22",
    "3466": "1122:00 3344:11 3536:20 3466:40",
    "5114": "1234:11 1356:02 5215:20 5241:12 5411:22",
    "5162": "2233:01 4455:01 5216:13",
}
CASES = [(secret, *case.split(":")) for secret, cases in KNOWN.items() for case in cases.split()]
two_codes = st.integers(1, 10).flatmap(lambda n: st.tuples(*[st.text("0123A", min_size=n, max_size=n)] * 2))


@pytest.mark.parametrize(("secret", "guess", "hint"), CASES)
def test_known_hints(secret, guess, hint):
    assert score(secret, guess) == (int(hint[0]), int(hint[1]))


@given(two_codes)
def test_the_scorer_agrees_with_the_definition(codes):
    secret, guess = codes
    bulls = sum(secret[i] == guess[i] for i in range(len(secret)))
    assert score(secret, guess) == (bulls, (Counter(secret) & Counter(guess)).total() - bulls)


def test_a_longer_guess_is_not_scored_by_its_start():
    with pytest.raises(Refusal, match="5 symbols"):
        score("1234", "12345")


def test_the_first_false_hint_is_named():
    turns = (Turn("1234", 2, 1), Turn("0134", 0, 2), Turn("1245", 1, 2))
    assert first_misfit("4271", turns) == 1
    assert first_misfit("4271", turns[1:]) is None
