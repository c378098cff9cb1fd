"""Weeks 6 to 9 on any study, against routes that share no formula with the pages."""

import math
from dataclasses import replace
from fractions import Fraction

import mpmath
import numpy as np
import pytest
from any_study import on_any_study, run_page
from hypothesis import example
from scipy import optimize, stats

from benchmarks import studies
from figures_src.power import plot_power_functions, plot_two_errors

LIKELIHOOD, INTERVALS = "06-maximum-likelihood", "07-confidence-intervals"
TESTS, POWER = "08-tests-and-p-values", "09-errors-power-decisions"


def study_with(visits=(40, 45, 55, 60), used=(True, False), **settings):
    draft = studies.draw(1)
    return replace(
        draft,
        settings=draft.settings | settings,
        first_year=np.arange(len(used)) % 2 == 0,
        used=np.array(used),
        visits=np.array(visits, float),
    )


# Two visits at alpha = 1/2: the t interval runs from one to the other. The exact p is 1/2 too.
ON_THE_LINE = study_with((45, 60), (True, True), null_mean=45, null_rate=0.5, alpha=0.5)


@on_any_study(4)
@example(draft="kall")
@example(draft=study_with([0] * 5 + [600, 1500, 300]))
def test_the_optimisers_find_the_maximum(draft):
    page = run_page(LIKELIHOOD, draft)
    mean, sd = stats.norm.fit(page.minutes)
    assert (page.fit.x[0], np.exp(page.fit.x[1])) == pytest.approx((mean, sd), rel=1e-3)
    assert page.search.x == pytest.approx(page.study.survey.used.mean(), abs=1e-4)


@on_any_study(4)
@example(draft="kzero")
@example(draft=study_with(used=[False] * 8, level=0.9))
def test_each_interval_ends_where_its_test_starts_to_reject(draft):
    page = run_page(INTERVALS, draft)
    miss = pytest.approx(1 - page.study.level)
    for end in page.t_ends:
        assert stats.ttest_1samp(page.visits.minutes, end).pvalue == miss
    means = stats.norm(page.visits.mean, page.sigma / math.sqrt(page.visits.n))
    assert means.cdf(page.z_ends[0]) + means.sf(page.z_ends[1]) == miss

    k, n = page.k, page.n
    lower, upper = page.wilson_shown
    assert (lower == 0) == (k == 0)
    for end in [lower] * (k > 0) + [upper] * (k < n):
        assert stats.chisquare([k, n - k], [n * end, n * (1 - end)]).pvalue == miss
    assert page.method == ("z" if page.study.sigma_fits else "t")


@pytest.mark.parametrize("name", ["short", "eight"])
def test_coverage_counts_every_outcome(name):
    page = run_page(INTERVALS, name)
    n, rate = page.n, page.study.true_rate
    ends = [stats.binomtest(k, n).proportion_ci(page.level, "wilson") for k in range(n + 1)]
    covering = [k for k, (lower, upper) in enumerate(ends) if lower <= rate <= upper]
    chances = [math.comb(n, k) * rate**k * (1 - rate) ** (n - k) for k in covering]
    assert page.survey_wilson == pytest.approx(sum(chances))


@on_any_study(4)
@example(draft="short")
@example(draft=ON_THE_LINE)
@example(draft=study_with(used=(True, True), null_rate=0.1, alpha=0.01))
def test_verdicts_agree_with_exact_arithmetic_and_with_the_interval(draft):
    page = run_page(TESTS, draft)
    k, n = page.k, page.n
    yes, total = Fraction(str(page.null_rate)).as_integer_ratio()
    ways = [math.comb(n, j) * yes**j * (total - yes) ** (n - j) for j in range(n + 1)]
    exact = Fraction(sum(each for each in ways if each <= ways[k]), total**n)
    assert page.exact_p == pytest.approx(float(exact), rel=1e-9, abs=1e-300)
    assert (page.verdicts["Rate, exact test"] == "Reject") == (exact <= Fraction(str(page.alpha)))
    assert (page.verdicts["Mean, t test"] == "Reject") == (page.null_place != "inside")
    for end in page.t_ends:
        assert stats.ttest_1samp(page.visits.minutes, end).pvalue == pytest.approx(page.alpha)


def test_a_mean_on_the_plan_is_no_distance_from_it():
    page = run_page(TESTS, study_with([0.1, 0.2, 0.3, 0.4, 0.7, 0.1], null_mean=0.3))
    assert (page.z_shown, page.t_shown, page.position) == (0, 0, "exactly what the plan says")


@on_any_study(2)
def test_the_unit_of_time_changes_no_p_value(draft):
    timed = ("true_mean", "sigma", "null_mean", "alternative_mean")
    in_hours = replace(draft, settings=draft.settings | {s: draft.settings[s] / 60 for s in timed})
    in_hours.change_minutes(lambda minutes: minutes / 60)
    first, second = run_page(TESTS, draft), run_page(TESTS, in_hours)
    assert (second.z_p, second.t_p) == pytest.approx((first.z_p, first.t_p), rel=1e-6, abs=0)
    assert np.multiply(second.t_ends, 60) == pytest.approx(first.t_ends)
    assert second.null_place == first.null_place


@on_any_study(4)
@example(draft="highlevel")
@example(draft="realclass")
@example(draft=study_with(sigma=0.5, null_mean=45, alternative_mean=50))
def test_power_is_the_area_past_the_cut_off(draft):
    page = run_page(POWER, draft)

    def rates(n):
        """The cut-off and the rate of misses, with the means mirrored if need be."""
        se = page.sigma / math.sqrt(n)
        cutoff = optimize.brentq(lambda c: math.erfc(c / 2**0.5) / 2 - page.alpha, -1, 9) * se
        return cutoff, float(mpmath.ncdf(cutoff, abs(page.mu1 - page.mu0), se))

    cutoff, beta = rates(page.n)
    assert (abs(page.cutoff - page.mu0), page.power) == pytest.approx((cutoff, 1 - beta))
    assert page.usual_beta == pytest.approx(rates(page.planned)[1], rel=1e-6, abs=0)
    assert page.usual_beta <= 1 - page.target
    assert page.planned == 1 or rates(page.planned - 1)[1] > 1 - page.target


@pytest.mark.parametrize("name", ["realclass", "highlevel"])
def test_a_contradicted_sigma_decides_nothing(name):
    page = run_page(POWER, name)
    towards = "greater" if page.mu1 > page.mu0 else "less"
    p = stats.ttest_1samp(page.visits.minutes, page.mu0, alternative=towards).pvalue
    assert (page.one_p, page.one_rejects) == (pytest.approx(p), p <= page.alpha)


def test_the_axes_of_the_power_figures_show_no_negative_minutes():
    for figure in plot_two_errors(10, 8, 5, 1.8), plot_power_functions(10, 8, 20, 16, 0.05):
        assert figure.axes[-1].get_xlim()[0] == 0
