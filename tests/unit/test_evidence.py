"""The likelihood interval and the Bayes factor, against R's tables and exact arithmetic."""

import doctest
import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reference_tables import each_row
from scipy import stats

from coursestats import Beta, evidence
from coursestats.evidence import likelihood_interval, log_bayes_factor, prior_conflicts


@each_row("proportion_intervals")
def test_likelihood_interval_matches_reference(row):
    expected = row["likelihood_ratio_lower"], row["likelihood_ratio_upper"]
    found = likelihood_interval(row["k"], row["n"], row["level"])
    assert found == pytest.approx(expected, rel=1e-8, abs=0)


@each_row("bayes_factor_binomial")
def test_log_bayes_factor_matches_reference(row):
    found = log_bayes_factor(row["k"], row["n"], row["p0"], Beta(row["a"], row["b"]))
    tolerance = 1e-5 if row["n"] >= 1e9 else 1e-8  # SciPy's beta.logpdf loses digits there
    assert found == pytest.approx(row["log_bf10"], rel=1e-8, abs=tolerance)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.integers(1, 500), st.integers(1, 500), st.floats(0.5, 0.999))
def test_both_ends_lie_on_the_chi_square_cut_off(k, failures, level):
    n = k + failures
    lower, upper = likelihood_interval(k, n, level)
    peak, *ends = stats.binom.logpmf(k, n, [k / n, lower, upper])
    assert lower < k / n < upper
    assert [2 * (peak - end) for end in ends] == pytest.approx([stats.chi2.ppf(level, 1)] * 2)


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (likelihood_interval, (5, 4, 0.95), "cannot exceed"),
        (likelihood_interval, (0, 0, 0.95), "1 or more"),
        (likelihood_interval, (1.5, 4, 0.95), "whole number"),
        (likelihood_interval, (1, 4, 95), "write 0.95"),
        (log_bayes_factor, (5, 4, 0.5, Beta(1, 1)), "cannot exceed"),
        (log_bayes_factor, (1, 4, 0, Beta(1, 1)), "null_rate must be above 0"),
        (log_bayes_factor, (1, 4, math.nan, Beta(1, 1)), "finite"),
    ],
)
def test_impossible_input_is_refused(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        function(*arguments)


def test_docstring_examples():
    failed, attempted = doctest.testmod(evidence)
    assert attempted and not failed


@pytest.mark.parametrize(
    ("k", "n", "prior", "conflicts"),
    [
        (0, 25, Beta(3, 7), True),  # a chance of 7·8·9 / (32·33·34) = 0.014
        (0, 15, Beta(3, 7), False),  # 7·8·9 / (22·23·24) = 0.042
        (38, 100, Beta(1000, 1), True),
        (0, 50_000, Beta(1, 1), False),  # in a tail, but as probable as any other count
        (500, 1000, Beta(0.5, 0.5), False),  # the least probable count, but in no tail
        (0, 0, Beta(90, 10), False),
    ],
)
def test_a_prior_conflicts_only_with_a_count_that_it_made_unlikely(k, n, prior, conflicts):
    assert prior_conflicts(k, n, prior) is conflicts
    assert prior_conflicts(n - k, n, Beta(prior.b, prior.a)) is conflicts
