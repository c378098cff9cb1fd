"""The ideal bootstrap interval and the permutation test, against R's table and plain counting."""

import doctest
from fractions import Fraction
from itertools import accumulate, combinations
from math import comb, inf, sqrt
from pathlib import Path

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from reference_tables import read_rows

from coursestats import lattice, load_study, resampling
from coursestats.resampling import bootstrap_proportion_interval, permutation_test

TESTS = Path(__file__).parents[1]
ROWS = read_rows("permutation_two_sample")
each_row = pytest.mark.parametrize("row", ROWS, ids=[row["case_id"] for row in ROWS])


def run(first, second, **options):
    return permutation_test(first, second, rng=np.random.default_rng(1), **options)


def groups(row):
    return [[float(value) for value in row[name].split()] for name in "xy"]


def answers(k, n):
    return np.arange(n) < k


@each_row
@pytest.mark.parametrize("table_cells", [resampling.MAX_TABLE_CELLS, 0], ids=["table", "no table"])
def test_exact_test_matches_reference(row, table_cells, monkeypatch):
    monkeypatch.setattr(resampling, "MAX_TABLE_CELLS", table_cells)
    result = run(*groups(row))
    assert result.exact
    assert result.difference == pytest.approx(float(row["mean_diff"]), rel=1e-12)
    assert result.p_value == pytest.approx(float(row["p_two_sided_abs"]), rel=1e-12)
    assert result.probabilities[result.extreme].sum() == pytest.approx(result.p_value)
    upper_tail = result.probabilities[result.null_differences >= result.difference].sum()
    assert upper_tail == pytest.approx(float(row["p_greater"]), rel=1e-12)
    assert (np.diff(result.null_differences) > 0).all()


@each_row
def test_simulation_is_within_its_error_of_reference(row, monkeypatch):
    monkeypatch.setattr(resampling, "_count_totals", lambda *_: None)
    monkeypatch.setattr(resampling, "BATCH_VALUES", 7000)
    result, p = run(*groups(row)), float(row["p_two_sided_abs"])
    assert (result.exact, result.shuffles) == (False, 9999)
    assert abs(result.p_value - p) <= 4 * sqrt(p * (1 - p) / 9999) + 1e-4


def test_the_original_study():
    study = load_study(TESTS / "frozen_study")
    trial = run(study.workshop.workshop, study.workshop.control)
    assert (trial.exact, trial.difference, round(trial.p_value, 5)) == (True, 7.3, 0.02642)
    assert round(run(answers(20, 40), answers(18, 60)).p_value, 4) == 0.0586


def test_a_rounded_threshold_does_not_drop_the_observed_case():
    # 2/35 is 0.05714..., so a count of the rates up to 0.057 would stop at 1/35.
    ways = [comb(12, k) * comb(58, 35 - k) for k in range(13)]
    result = run(answers(2, 35), answers(10, 35))
    assert result.p_value == pytest.approx(2 * sum(ways[:3]) / comb(70, 35), rel=1e-12)
    assert result.extreme.tolist() == [k <= 2 or k >= 10 for k in range(13)]


def test_swapping_the_groups_changes_only_the_sign():
    forward, backward = run([5, 9], [1, 2, 6]), run([1, 2, 6], [5, 9])
    assert (forward.difference, backward.difference) == (4, -4)
    assert forward.p_value == backward.p_value == 3 / 10


def test_values_with_every_decimal_are_counted_exactly():
    values = [1 / 3, 2 / 3, 1e-9 / 7, 1000 / 7, 1 / 3, 2 / 3, 0.1, 1000 / 7, 0.3]
    exact = [Fraction(str(value)) for value in values]
    gaps = [abs(sum(part) / 4 - (sum(exact) - sum(part)) / 5) for part in combinations(exact, 4)]
    result = run(values[:4], values[4:])
    assert result.exact
    assert result.p_value == sum(gap >= gaps[0] for gap in gaps) / len(gaps)


def test_a_large_survey_is_exact():
    ways = [comb(700, k) * comb(19_300, 1000 - k) for k in range(701)]
    far = sum(count for k, count in enumerate(ways) if abs(k - 35) >= 12)
    result = run(answers(47, 1000), answers(653, 19_000))
    assert result.exact
    assert result.p_value == pytest.approx(far / comb(20_000, 1000), rel=1e-8)


def test_a_simulated_p_value_counts_the_observed_split():
    values = np.random.default_rng(2).random(200)
    result = run(values[:100] + 1000, values[100:], shuffles=199)
    assert (result.exact, result.p_value) == (False, 1 / 200)


def enumerated(first, second, effect=0):
    """The p-value by its definition, in fractions."""
    values = [Fraction(value) - effect for value in first] + [*map(Fraction, second)]
    whole, size = sum(values), len(first)
    totals = map(sum, combinations(values, size))
    gaps = [abs(total / size - (whole - total) / len(second)) for total in totals]
    return Fraction(sum(gap >= gaps[0] for gap in gaps), len(gaps))


def converted(values, scale, shift=0, dtype=float):
    return (np.array(values, dtype=float) * scale + shift * scale).astype(dtype)


seeded = settings(max_examples=60, derandomize=True, database=None, deadline=None)
small_group = st.lists(st.integers(0, 12), min_size=1, max_size=5)
scales = st.floats(1e-12, 1e12) | st.sampled_from([1 / 60, 1 / 3, 0.1, 2.54, 2**-30])
shifts = st.floats(-1000, 1000)
dtypes = st.sampled_from([np.float64, np.float32])


@seeded
@given(small_group, small_group, scales, shifts, dtypes)
@example([70, 50, 60, 70, 60], [10, 70, 40, 30, 20], 1 / 60, 0, np.float64)
@example([70, 50, 60, 70, 60], [10, 70, 40, 30, 20], 1 / 60, 0, np.float32)
@example([0, 200], [101, 101], 2**-30, 0, np.float64)
def test_the_unit_does_not_change_an_exact_p_value(first, second, scale, shift, dtype):
    result = run(*(converted(group, scale, shift, dtype) for group in (first, second)))
    assert result.exact
    assert result.p_value == float(enumerated(first, second))
    assert result.difference == pytest.approx(run(first, second).difference * scale, rel=1e-3)


@pytest.mark.parametrize(
    "change",
    [
        lambda x: x / 60 - 1,
        lambda x: (x / 100 + 273.15) - 273.15,
        lambda x: (x / 7 + 1e6) - 1e6,
        lambda x: (x / 60).astype(np.float32).tolist(),
        lambda x: x.astype(np.float32) / 60 + 20,
        lambda x: x * 1e300 / 7,
        lambda x: x / 10 + 1e15,
        lambda x: x + 2**62,
    ],
)
def test_other_ways_to_change_the_unit(change):
    first, second = np.array([70, 50, 60, 70, 60]), np.array([10, 70, 40, 30, 20])
    assert run(change(first), change(second)).p_value == 16 / 252


@settings(seeded, max_examples=20)
@given(st.integers(0, 99), st.sampled_from([(15, 300), (60, 3000)]), scales, shifts, dtypes)
def test_the_unit_changes_neither_the_method_nor_a_simulation(seed, case, scale, shift, dtype):
    size, top = case
    whole = np.random.default_rng(seed).integers(0, top, (2, size))
    before = run(*whole, shuffles=199)
    after = run(*converted(whole, scale, shift, dtype), shuffles=199)
    assert before.exact == after.exact == (size == 15)
    assert before.p_value == after.p_value
    assert np.array_equal(before.probabilities, after.probabilities)


@seeded
@given(
    st.lists(st.tuples(st.integers(1, 4), st.integers(0, 2)), min_size=4, max_size=8),
    st.integers(5, 12),
    st.sampled_from([1, 1 / 60, 2.54]),
)
def test_a_late_digit_counts_in_any_unit(digits, place, scale):
    values = [whole + Fraction(late, 10**place) for whole, late in digits]
    result = run(converted(values[:3], scale), converted(values[3:], scale))
    assert result.p_value == float(enumerated(values[:3], values[3:]))


@pytest.mark.parametrize(
    ("low", "high", "far", "dtype"),
    [
        ("1", "1.00000000000001", "900", np.float64),
        ("1e-20", "2e-20", "1", np.float64),
        ("9000000000000000", "9000000000000001", "0", np.float64),
        ("1", "1.00001", "900", np.float32),
    ],
)
def test_typed_values_are_never_merged(low, high, far, dtype):
    first, second = [high, high, far], [low, low, far]
    result = run(np.array(first, dtype=dtype), np.array(second, dtype=dtype))
    assert result.p_value == float(enumerated(first, second)) < 1


@pytest.mark.parametrize("n", [100, 2500])
def test_a_p_value_equal_to_alpha_is_not_above_it(n):
    result = run(answers(1, n // 5), answers(0, 4 * n // 5))
    assert result.p_value == 0.2
    assert result.effect_interval(0.2).lower > 0 >= result.effect_interval(0.199).lower


@seeded
@given(small_group, small_group, st.sampled_from(["0.01", "0.05", "0.1", "0.5"]), st.booleans())
@example([4, 3, 1, 1, 2], [2, 1, 1, 0, 1], "0.05", False)
def test_the_interval_ends_where_the_verdict_changes(first, second, alpha, listed):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(resampling, "MAX_LISTED_SPLITS", 1000 * listed)
        ends = run(first, second).effect_interval(float(alpha))
    for end, side in zip(ends, (-1, 1), strict=True):
        if end == side * inf:
            assert enumerated(first, second, side * 10**6) > Fraction(alpha)
        else:
            at = Fraction(end).limit_denominator(1000)
            beyond = at + Fraction(side, 10**9)
            assert enumerated(first, second, beyond) <= Fraction(alpha)
            assert enumerated(first, second, at) > Fraction(alpha)


@pytest.mark.parametrize(
    ("size", "top", "unit"),
    [(12, 4, 30), (12, 500, 0.1), (600, 2, 30), (300, 9, 5), (6, 10**9, 1 / 7), (40, 10**9, 1 / 7)],
)
def test_the_interval_holds_zero_exactly_when_the_test_keeps_it(size, top, unit):
    values = np.random.default_rng(3).integers(0, top, 2 * size + 1) * unit
    result = run(values[size:], values[:size], shuffles=499)
    for alpha in (result.p_value * 0.999, min(result.p_value, 0.999)):
        lower, upper = result.effect_interval(alpha)
        assert lower <= result.difference <= upper
        assert (lower <= 0 <= upper) == (result.p_value > alpha)


@pytest.mark.parametrize("bad", [[], [1, np.nan], [np.inf], [[1, 2]], ["1"], 3])
def test_a_bad_group_is_named(bad):
    with pytest.raises(ValueError, match="second must be a list of one or more finite numbers"):
        run([1, 2], bad)


@pytest.mark.parametrize("level", ["0.8", "0.95", "0.99"])
@pytest.mark.parametrize(("k", "n"), [(38, 100), (0, 20), (20, 20), (1, 7), (41, 104), (1, 1)])
def test_the_ideal_interval_holds_the_binomial_quantiles(k, n, level):
    ways = (comb(n, j) * k**j * (n - k) ** (n - j) for j in range(n + 1))
    cdf = [Fraction(total, n**n) for total in accumulate(ways)]
    tail = (1 - Fraction(level)) / 2
    ends = tuple(sum(below < area for below in cdf) / n for area in (tail, 1 - tail))
    assert bootstrap_proportion_interval(k, n, float(level)) == ends


@pytest.mark.parametrize("arguments", [(5, 4, 0.95), (0, 0, 0.95), (3, 10, 95)])
def test_an_impossible_interval_is_refused(arguments):
    with pytest.raises(ValueError, match=r"trials|level"):
        bootstrap_proportion_interval(*arguments)


@pytest.mark.parametrize("module", [resampling, lattice])
def test_docstring_examples(module):
    failed, attempted = doctest.testmod(module)
    assert attempted and not failed
