"""Exact coverage, and the SciPy calls of Weeks 7 and 8, against R's tables."""

import doctest

import numpy as np
import pytest
from reference_tables import close, each_row, ends
from scipy import stats

from coursestats import coverage
from coursestats.coverage import exact_coverage, wald_ends, wilson_ends


def clopper_pearson_ends(n, level):
    k, tail = np.arange(1, n + 1), (1 - level) / 2
    lower = np.append(0, stats.beta.ppf(tail, k, n - k + 1))
    return lower, 1 - lower[::-1]


def jeffreys_ends(n, level):
    k = np.arange(n + 1)
    return stats.beta.interval(level, k + 0.5, n - k + 0.5)


METHODS = {
    "wald": wald_ends,
    "wilson": wilson_ends,
    "clopper_pearson": clopper_pearson_ends,
    "jeffreys": jeffreys_ends,
}


@each_row("proportion_coverage")
def test_coverage_matches_reference(row):
    for name, method in METHODS.items():
        lower, upper = method(int(row["n"]), row["level"])
        assert exact_coverage(lower, upper, row["p"]) == close(row[f"{name}_coverage"]), name


@each_row("proportion_intervals")
def test_ends_match_reference(row):
    k, n, level = int(row["k"]), int(row["n"]), row["level"]
    wilson = stats.binomtest(k, n).proportion_ci(level, method="wilson")
    assert tuple(wilson) == pytest.approx((row["wilson_lower"], row["wilson_upper"]), abs=1e-15)
    if n < 1e6:  # the ends for every count would fill the memory at a billion
        assert tuple(end[k] for end in wald_ends(n, level)) == ends(row, "wald")
        assert tuple(end[k] for end in wilson_ends(n, level)) == pytest.approx(wilson, rel=1e-8)


def test_intervals_are_closed_and_need_not_be_in_order():
    lower, upper = [0.5, 0.0, 0.25], [0.75, 0.25, 0.5]
    rates = np.array([[0.5, 0.25], [0.75, 0.9]])
    by_hand = [[1 / 4 + 1 / 4, 6 / 16 + 1 / 16], [1 / 16, 0]]
    assert exact_coverage(lower, upper, rates) == pytest.approx(np.array(by_hand))


@pytest.mark.parametrize("method", [wald_ends, wilson_ends])
def test_a_certain_outcome_is_always_covered(method):
    for n in range(1, 60):
        assert list(exact_coverage(*method(n, 0.95), np.array([0.0, 1.0]))) == [1, 1]


@pytest.mark.parametrize("n", [2, 40, 100_000])
def test_a_rate_near_the_smallest_float_does_not_overflow(n):
    rates = np.array([5e-324, 2e-308, 1e-307, 1e-305, 1e-199])
    assert exact_coverage(*wilson_ends(n, 0.95), rates) == pytest.approx(np.ones(5))
    # Wald's interval at a count of 0 is the point 0, which misses every positive rate.
    assert exact_coverage(*wald_ends(n, 0.95), rates) == pytest.approx(np.zeros(5))


def test_coverage_nears_the_level_in_a_large_sample():
    covered = exact_coverage(*wilson_ends(20_000, 0.9), np.linspace(0.1, 0.9, 300))
    assert covered == pytest.approx(np.full(300, 0.9), abs=0.003)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: exact_coverage([0, 0], [1], 0.5), r"n \+ 1 ends"),
        (lambda: exact_coverage([0, 0.6], [1, 0.4], 0.5), "k = 1 are no interval"),
        (lambda: exact_coverage([np.nan, 0], [1, 1], 0.5), "k = 0 are no interval"),
        (lambda: exact_coverage([0, 0], [1, 1], 35), "from 0 to 1"),
        (lambda: exact_coverage([0, 0], [1, 1], np.nan), "from 0 to 1"),
        (lambda: wald_ends(0, 0.95), "1 or more"),
        (lambda: wilson_ends(10, 95), "for 95%"),
    ],
)
def test_impossible_input_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_the_docstring_example_is_right():
    assert doctest.testmod(coverage) == (0, 1)
