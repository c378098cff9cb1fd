"""The Beta distribution, the intervals and binobp, against R's tables and exact arithmetic."""

import dataclasses
import doctest
import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reference_tables import close, each_row, ends

import coursestats
from coursestats import Beta, Counts, Interval, binobp, wald_interval, z_interval


def scipy_tolerance(size):
    return 1e-5 if size >= 1e9 else 1e-8


@each_row("beta_posterior")
def test_posterior_matches_reference(row):
    prior = Beta(row["prior_a"], row["prior_b"])
    posterior = prior.update(row["k"], row["n"])
    assert (posterior.a, posterior.b) == close((row["post_a"], row["post_b"]))
    for name in ("mean", "variance", "sd", "mode", "median"):
        assert getattr(posterior, name) == close(row[name]), name
    for name in ("cdf", "sf"):
        assert getattr(posterior, name)(row["x"]) == close(row[f"{name}_at_x"] or 0), name
    slack = scipy_tolerance(posterior.size)
    assert posterior.logpdf(row["x"]) == pytest.approx(row["log_pdf_at_x"], rel=slack, abs=slack)
    assert posterior.pdf(row["x"]) == close(math.exp(row["log_pdf_at_x"]))
    assert prior.predictive(row["n"]).logpmf(row["k"]) == pytest.approx(
        row["log_marginal_likelihood"], rel=slack, abs=slack
    )


@each_row("beta_intervals")
def test_intervals_match_reference(row):
    belief, level = Beta(row["a"], row["b"]), row["level"]
    assert belief.interval(level) == ends(row, "equal_tailed")
    assert belief.normal_interval(level) == ends(row, "normal")
    assert belief.mass(belief.normal_interval(level)) == close(row["mass_in_normal"])
    if row["hdi_lower"] is None:
        with pytest.raises(ValueError, match="U-shaped" if row["hdr_gap_lower"] else "flat"):
            belief.hdi(level)
    else:
        assert belief.hdi(level) == ends(row, "hdi")


@each_row("beta_predictive")
def test_predictive_matches_reference(row):
    belief, j = Beta(row["a"], row["b"]), int(row["j"])
    predictive, slack = belief.predictive(row["m"]), scipy_tolerance(belief.size)
    assert predictive.pmf(j) == close(row["pmf"], slack)
    assert predictive.cdf(j) == close(row["prob_at_most_j"], slack)
    at_least = predictive.pmf(np.arange(j, row["m"] + 1)).sum()
    assert at_least == close(row["prob_at_least_j"], slack)
    assert (predictive.mean(), predictive.var()) == close((row["mean"], row["variance"]))


@each_row("proportion_intervals")
def test_proportion_intervals_match_reference(row):
    k, n, level = row["k"], row["n"], row["level"]
    assert wald_interval(k, n, level) == ends(row, "wald")
    assert Beta(0.5, 0.5).update(k, n).interval(level) == ends(row, "jeffreys")


def test_z_interval_uses_the_exact_quantile():
    margin = 1.959963984540054 * 15 / 6
    assert z_interval(49.8, 15, 36, 0.95) == close((49.8 - margin, 49.8 + margin))


def test_an_interval_includes_its_ends():
    assert [Interval(1, 3).contains(x) for x in (0.9, 1, 3, 3.1)] == [False, True, True, False]


def test_far_tails_keep_their_digits():
    paris = Beta(1, 1).update(241_945, 493_472)
    assert paris.sf(0.5) == close(1.146e-42, rel=1e-3)
    assert paris.mass((0.5, 1)) == close(1.146e-42, rel=1e-3)


def test_functions_take_arrays_and_points_outside_the_support():
    x = [-1, 0, 0.25, 1, 2]
    assert Beta(1, 2).pdf(x) == pytest.approx([0, 2, 1.5, 0, 0])
    assert Beta(1, 2).cdf(x) == pytest.approx([0, 0, 7 / 16, 1, 1])
    assert Beta(1, 2).sf(x) == pytest.approx([1, 1, 9 / 16, 0, 0])
    assert Beta(1, 2).ppf([0, 7 / 16, 1]) == pytest.approx([0, 0.25, 1])
    assert Beta(0.5, 0.5).pdf([0, 0.5, 1]) == pytest.approx([math.inf, 2 / math.pi, math.inf])


def test_results_are_plain_numbers_whatever_goes_in():
    belief = Beta(np.int64(3), 7).update(np.int64(38), np.float64(100))
    assert [type(value) for value in (belief.a, belief.b, belief.size)] == [int] * 3
    level, x = np.float64(0.9), np.float64(0.3)
    results = [belief.mean, belief.median, belief.pdf(x), belief.cdf(x), belief.mass((x, level))]
    results += [*belief.interval(level), *belief.hdi(level), *z_interval(x, x, 4, level)]
    assert {type(value) for value in results} == {float}


def test_a_belief_cannot_be_changed_in_place():
    with pytest.raises(dataclasses.FrozenInstanceError):
        Beta(3, 7).a = 4


@pytest.mark.parametrize(
    ("belief", "text"),
    [
        (Beta(41.0, 69), "Beta(41, 69)"),
        (Beta(0.700102, 1), "Beta(0.700102, 1)"),
        (Beta(0.1 + 0.2, 1e-7), "Beta(0.3, 0.0000001)"),
        (Beta(1e9, 1e9 + 0.5), "Beta(1000000000, 1000000000.5)"),
        (Beta.from_mean(0.99, 10), "Beta(9.9, 0.1)"),
    ],
)
def test_text_has_no_noise_and_no_exponent(belief, text):
    assert str(belief) == text


def test_from_mean_does_not_let_noise_change_the_shape():
    assert Beta.from_mean(0.9, 10) == Beta(9, 1)  # (1 - 0.9) * 10 is just under 1 in floats


shapes = st.floats(1.000001, 1e6) | st.floats(1.000001, 3)


@settings(derandomize=True, deadline=None, database=None)
@given(shapes, shapes, st.floats(0.01, 0.9999))
def test_hdi_holds_the_level_and_is_never_the_longer(a, b, level):
    belief = Beta(a, b)
    hdi = belief.hdi(level)
    assert belief.mass(hdi) == close(level, rel=1e-7)
    assert hdi.contains(belief.mode)
    assert hdi.width <= belief.interval(level).width * (1 + 1e-7)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Beta(0, 1), "shape a must be above 0"),
        (lambda: Beta(1, -2), "shape b must be above 0"),
        (lambda: Beta(math.nan, 1), "finite"),
        (lambda: Beta(1, math.inf), "finite"),
        (lambda: Beta(True, 1), "must be a number"),
        (lambda: Beta("3", 7), "must be a number"),
        (lambda: Beta(1, 1).update(11, 10), r"successes \(11\) cannot exceed the trials \(10\)"),
        (lambda: Beta(1, 1).update(-1, 10), "whole number"),
        (lambda: Beta(1, 1).update(0.38, 100), "whole number"),
        (lambda: Beta(1, 1).update(np.True_, 10), "must be a number"),
        (lambda: Beta(1, 1).update(1, math.nan), "finite"),
        (lambda: Beta(2, 2).interval(95), "for 95%, write 0.95"),
        (lambda: Beta(2, 2).normal_interval(1), "below 1"),
        (lambda: Beta(2, 2).hdi(0), "above 0"),
        (lambda: Beta(2, 2).ppf([0.5, 95]), "probability"),
        (lambda: Beta(2, 2).cdf(math.nan), "NaN"),
        (lambda: Beta(2, 2).mass((0.6, 0.4)), "lower end"),
        (lambda: Beta(2, 2).predictive(2.5), "whole number"),
        (lambda: Beta.from_mean(30, 10), "for 30%, write 0.3"),
        (lambda: Beta.from_mean(0.3, 0), "size must be above 0"),
        (lambda: Counts(0, 0).share, "trials is 0"),
        (lambda: wald_interval(0, 0, 0.95), "trials is 0"),
        (lambda: wald_interval(3, 10, 95), "for 95%"),
        (lambda: z_interval(50, 0, 36, 0.95), "sigma must be above 0"),
        (lambda: z_interval(50, 15, 0, 0.95), "n must be a whole number, 1 or more"),
        (lambda: z_interval(math.nan, 15, 36, 0.95), "mean must be a finite"),
        (lambda: binobp(16, 15), "cannot exceed"),
    ],
)
def test_impossible_input_is_refused_with_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_binobp_with_a_uniform_and_an_informed_prior():
    uniform, informed = binobp(5, 15), binobp(5, 15, a=1, b=4)
    assert (uniform.prior, uniform.posterior) == (Beta(1, 1), Beta(6, 11))
    assert (uniform.mean, uniform.variance, uniform.sd) == pytest.approx(
        (0.3529412, 0.0126874, 0.1126385), abs=5e-8
    )
    assert (informed.mean, informed.variance, informed.sd) == close((0.3, 0.01, 0.1))
    assert list(uniform.quantiles) == [0.005, 0.01, 0.025, 0.05, 0.5, 0.95, 0.975, 0.99, 0.995]
    printed = [line.split() for line in repr(uniform).splitlines()]
    assert ["Mean", "0.3529412"] in printed
    assert ["0.025", "0.1519837"] in printed


def test_binobp_never_prints_a_near_certainty_as_one():
    assert "Mean         0.999999999" in repr(binobp(10**9, 10**9))


@pytest.mark.parametrize("module", ["beta", "counts", "intervals", "summary"])
def test_docstring_examples(module):
    failed, attempted = doctest.testmod(getattr(coursestats, module))
    assert attempted and not failed


def test_a_quantile_too_small_for_a_float_is_zero():
    assert Beta(0.001, 0.001).interval(0.95).lower == 0
