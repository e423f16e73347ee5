from collections import Counter
from random import Random

import pytest
from scipy import stats

from bullring_arena.statistics import Sample, paired_p, sign_p, t_critical, t_tails


@pytest.mark.parametrize("freedom", [1, 2, 5, 30, 999, 100_000, 9_999_999])
def test_students_t_agrees_with_scipy(freedom):
    assert t_critical(freedom) == pytest.approx(stats.t.ppf(0.975, freedom), rel=1e-6)
    for t in (0, 0.01, 0.7, -1.96, 3.5, 12):
        assert t_tails(t, freedom) == pytest.approx(2 * stats.t.sf(abs(t), freedom), rel=1e-5)


@pytest.mark.parametrize(
    ("wins", "losses"), [(1, 0), (0, 6), (3, 3), (4, 3), (40, 61), (5000, 4800), (0, 10**6)]
)
def test_the_sign_test_agrees_with_scipy(wins, losses):
    assert sign_p(wins, losses) == pytest.approx(stats.binomtest(wins, wins + losses).pvalue, rel=1e-6)


@pytest.mark.parametrize("size", [40, 300, 5000])
def test_the_interval_and_the_paired_test_agree_with_scipy(size):
    random = Random(size)
    ours, theirs = ([random.randint(3, 7) for _ in range(size)] for _ in range(2))
    sample, expected = Sample.of(Counter(ours)), stats.ttest_1samp(ours, 0).confidence_interval()
    assert (sample.mean - sample.margin, sample.mean + sample.margin) == pytest.approx(tuple(expected))
    differences = Counter(a - b for a, b in zip(ours, theirs, strict=True))
    assert paired_p(differences) == pytest.approx(stats.ttest_rel(ours, theirs).pvalue)


def test_a_few_games_that_agree_prove_nothing():
    assert paired_p(Counter([1])) == paired_p(Counter([0, 0])) == 1
    assert paired_p(Counter([1, 1, 1])) == pytest.approx(0.25)
    assert Sample.of(Counter([5])).margin is None
